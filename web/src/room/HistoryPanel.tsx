import { FileDiff, Undo2, X } from "lucide-react";
import { useEffect, useState } from "react";
import { useInfo } from "../account/context";
import { useName } from "../account/people";
import { type Change, ChangeKind } from "../api/types";
import { allWarnings } from "../import/state/send";
import { ago, count } from "../lib/format";
import { useModel } from "../lib/model";
import { Failure } from "../ui/Failure";
import { IconButton } from "../ui/IconButton";
import { ChangeDialog } from "./ChangeDialog";
import { useEditable, useWorkspace } from "./context";
import { headline, isReversible } from "./state/changes";
import { describeStanding, type Standing } from "./state/standing";
import { useIsReversing } from "./useStanding";

const PAGE = 50n;

function pageBefore(version: bigint): bigint {
  return version > PAGE ? version - PAGE : 0n;
}

/** The room's changes. Any of them can be looked at, compared with the one before, or undone. */
export function HistoryPanel({ onClose }: { onClose: () => void }) {
  const { room } = useWorkspace();
  const { history } = room;
  const { entries, standings, loading, failure } = useModel(history, (state) => state);
  const [after, setAfter] = useState(() => pageBefore(room.state.room?.version ?? 0n));
  useEffect(() => void history.cover(after), [history, after]);
  const shown = entries.filter(({ version }) => version > after);
  const whole = !loading && failure === undefined;
  return (
    <section className="history" aria-label="History">
      <header className="pane-header row">
        <h2 className="grow">History</h2>
        <IconButton icon={X} label="Close history" onClick={onClose} />
      </header>
      <div className="history-body">
        {failure !== undefined && <Failure error={failure} onRetry={() => void history.fill()} />}
        <ol>
          {shown.map((entry) => {
            const standing = standings.get(entry.id);
            return standing && <HistoryRow key={entry.id} entry={entry} standing={standing} />;
          })}
        </ol>
        {loading && (
          <p className="empty" role="status">
            Loading…
          </p>
        )}
        {whole && shown.length === 0 && (
          <p className="empty">Every change to the room will be listed here.</p>
        )}
        {whole && after > 0n && (
          <button className="button small more" onClick={() => setAfter(pageBefore(after))}>
            Show older changes
          </button>
        )}
      </div>
    </section>
  );
}

function HistoryRow({ entry, standing }: { entry: Change; standing: Standing }) {
  const { room } = useWorkspace();
  const { signIn } = useInfo();
  const author = useName(entry.author);
  const editable = useEditable();
  const viewed = useModel(room, (state) => state.past?.version === entry.version);
  const reversing = useIsReversing(standing.latest);
  const [comparing, setComparing] = useState(false);
  const warnings = allWarnings(entry).length;
  const facts = [
    `Version ${entry.version}`,
    signIn && author,
    entry.kind === ChangeKind.PLAN && "from a plan",
    ago(entry.createdAt),
    warnings > 0 && count(warnings, "warning"),
    describeStanding(standing),
  ];
  const view = () =>
    entry.version === room.state.room?.version ? room.viewLatest() : void room.viewVersion(entry.version);
  return (
    <li className="row" aria-current={viewed}>
      <button className="list-row grow" title="See the room after this change" onClick={view}>
        <span className={standing.undone && !standing.partial ? "struck" : undefined}>{headline(entry)}</span>
        <span className="muted">{facts.filter(Boolean).join(" · ")}</span>
      </button>
      <IconButton
        icon={FileDiff}
        label={`What changed in version ${entry.version}`}
        onClick={() => setComparing(true)}
      />
      {comparing && <ChangeDialog entry={entry} onClose={() => setComparing(false)} />}
      {editable && !standing.undone && isReversible(entry) && (
        <IconButton
          icon={Undo2}
          label={`Undo: ${headline(entry)}`}
          disabled={reversing}
          onClick={() => void room.undo(standing.latest)}
        />
      )}
    </li>
  );
}
