import "./alternatives.css";
import "../review/review.css";
import { ArrowLeft, ArrowLeftRight } from "lucide-react";
import { useCallback, useState } from "react";
import { Link } from "wouter";
import { hasCode } from "../api/http";
import { count } from "../lib/format";
import { explain } from "../lib/notices";
import { useLoad } from "../lib/useLoad";
import { ChangeList } from "../room/ChangeList";
import { mayEdit, roomTitle } from "../room/state/diagram";
import { LoadingPage, MessagePage } from "../ui/pages";
import { ThemeMenu } from "../ui/ThemeMenu";
import { ComparedFindings } from "./ComparedFindings";
import { ComparedLoads } from "./ComparedLoads";
import { ComparedRoom } from "./ComparedRoom";
import { KeepDialog } from "./KeepDialog";
import { adoptionAddress, comparisonAddress } from "./state/adoption";
import { type Comparison, loadComparison } from "./state/comparison";

/** Two rooms side by side. The first is the one that adopts the second, or turns it down. */
export function ComparePage({ roomId, otherId }: { roomId: string; otherId: string }) {
  const { value, error, reload } = useLoad(
    useCallback(() => loadComparison(roomId, otherId), [roomId, otherId]),
  );
  if (value) return <Compared comparison={value} />;
  if (error === undefined) return <LoadingPage />;
  if (hasCode(error, "NOT_FOUND", "INVALID_ARGUMENT")) {
    return (
      <MessagePage
        title="One of these rooms is not here"
        text="It has been deleted, or it is not shared with you."
      >
        <Link href={`/rooms/${roomId}`} className="button primary">
          Back to the room
        </Link>
      </MessagePage>
    );
  }
  return (
    <MessagePage title="The comparison did not load" text={explain(error)}>
      <button className="button primary" onClick={reload}>
        Try again
      </button>
    </MessagePage>
  );
}

function Compared({ comparison: { sides, difference } }: { comparison: Comparison }) {
  const [first, second] = sides;
  const [marked, setMarked] = useState(true);
  const [keeping, setKeeping] = useState(false);
  const { changes } = difference;
  const differ = first.room.id !== second.room.id;
  const decides = differ && mayEdit(first.room);
  return (
    <div className="compare">
      <title>{`${roomTitle(first.room)} and ${roomTitle(second.room)} · Charrette`}</title>
      <header className="row">
        <Link href={`/rooms/${first.room.id}`} className="icon-button" aria-label="Back to the room">
          <ArrowLeft />
        </Link>
        <h1 className="grow">Compare</h1>
        <label className="switch">
          <input
            type="checkbox"
            role="switch"
            checked={marked}
            onChange={(event) => setMarked(event.target.checked)}
          />
          Mark differences
        </label>
        <Link href={comparisonAddress(second.room.id, first.room.id)} replace className="button quiet">
          <ArrowLeftRight /> <span className="wide-label">Swap sides</span>
        </Link>
        <div className="wide-only">
          <ThemeMenu />
        </div>
      </header>
      <main>
        <div className="pair">
          <ComparedRoom side={first}>
            {decides && (
              <button className="button" onClick={() => setKeeping(true)}>
                Keep this…
              </button>
            )}
          </ComparedRoom>
          <ComparedRoom side={second} against={marked && changes.length > 0 ? first.room : undefined}>
            {differ && (
              <Link
                href={adoptionAddress(first.room.id, second.room.id)}
                className="button primary"
                title={`Previews it in “${roomTitle(first.room)}”`}
              >
                {decides ? "Adopt this…" : "Preview adopting it"}
              </Link>
            )}
          </ComparedRoom>
        </div>
        <section aria-labelledby="differences">
          <h2 id="differences">Differences</h2>
          <p className="muted prose">
            {changes.length === 0
              ? "The two designs are the same, apart from where things are drawn."
              : `“${roomTitle(second.room)}” has ${count(changes.length, "difference")} from “${roomTitle(first.room)}”.`}
          </p>
          <ChangeList changes={changes} />
        </section>
        <section aria-labelledby="findings">
          <h2 id="findings">Findings</h2>
          <ComparedFindings sides={sides} />
        </section>
        <section aria-labelledby="loads">
          <h2 id="loads">Load</h2>
          <ComparedLoads sides={sides} />
        </section>
      </main>
      {keeping && <KeepDialog room={first.room} other={second.room} onClose={() => setKeeping(false)} />}
    </div>
  );
}
