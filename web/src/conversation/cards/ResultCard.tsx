import { BookOpenText, CircleCheck, CircleDashed, Redo2, Undo2 } from "lucide-react";
import type { DrawResult } from "../../api/types";
import { useModel } from "../../lib/model";
import { useWorkspace } from "../../room/context";
import { describeStanding, type Standing } from "../../room/state/standing";
import { useIsReversing, useStanding } from "../../room/useStanding";
import { Failure } from "../../ui/Failure";
import { Warnings } from "./Warnings";

/** What drawing a plan did, what has become of it, and the way to take it back. */
export function ResultCard({ text, result }: { text: string; result: DrawResult }) {
  const { room, panes } = useWorkspace();
  const standing = useStanding(result.changeId, result.roomVersion);
  const failure = useModel(room.history, (state) => state.failure);
  const unknown = result.changeId !== "" && !standing;
  const gone = standing !== undefined && standing.undone && !standing.partial;
  const fate = standing && describeStanding(standing);

  // The text repeats the warnings, for clients that show nothing else.
  const done = result.warnings.reduce((rest, warning) => rest.replace(warning, ""), text).trim();
  const wrote = result.flowCount + result.sectionCount + result.decisions.length > 0;
  return (
    <article className={`card result ${fate || unknown ? "undone" : ""}`} aria-label="Result">
      <div className="row top">
        {fate || unknown ? <CircleDashed /> : <CircleCheck />}
        <p className={`prose grow ${gone ? "struck" : ""}`}>{done}</p>
      </div>
      <Warnings warnings={result.warnings} open={!gone} />
      {unknown && failure !== undefined && (
        <Failure error={failure} onRetry={() => void room.history.fill()} />
      )}
      {result.changeId && (
        <div className="row result-actions">
          {fate && <span className="muted grow">{fate.charAt(0).toUpperCase() + fate.slice(1)}</span>}
          {wrote && !standing?.undone && (
            <button className="button quiet small" onClick={() => panes.bringForward("document")}>
              <BookOpenText /> Open the document
            </button>
          )}
          {standing?.restoredAway === undefined && <ReverseButton standing={standing} />}
        </div>
      )}
    </article>
  );
}

function ReverseButton({ standing }: { standing: Standing | undefined }) {
  const { room } = useWorkspace();
  const { undone, latest } = standing ?? {};
  const reversing = useIsReversing(latest);
  return (
    <button
      className="button small"
      disabled={!standing || reversing}
      onClick={() => void (undone ? room.redo(latest) : room.undo(latest))}
    >
      {undone ? <Redo2 /> : <Undo2 />} {undone ? "Redo" : "Undo"}
    </button>
  );
}
