import { BookOpenText, CircleCheck, Redo2, Undo2 } from "lucide-react";
import { useEffect, useTransition } from "react";
import type { DrawResult } from "../../api/types";
import { useModel } from "../../lib/model";
import { useWorkspace } from "../../room/context";
import { standing } from "../../room/state/HistoryModel";
import { Warnings } from "./Warnings";

/** What drawing a plan did, and the way to take it back. */
export function ResultCard({ text, result }: { text: string; result: DrawResult }) {
  const { room, panes } = useWorkspace();
  const entries = useModel(room.history, (state) => state.entries);
  const { undone, latest } = standing(entries, result.changeId);
  const [reversing, startReversing] = useTransition();
  useEffect(() => {
    // After a reload, only the history tells whether a later change has undone this one.
    if (result.roomVersion < (room.state.room?.version ?? 0n)) void room.history.loadRecent();
  }, [room, result.roomVersion]);

  // The text repeats the warnings, for clients that show nothing else.
  const done = result.warnings.reduce((rest, warning) => rest.replace(warning, ""), text).trim();
  const wrote = result.flowCount + result.sectionCount + result.decisions.length > 0;
  return (
    <article className={`card result ${undone ? "undone" : ""}`} aria-label="Result">
      <div className="row top">
        <CircleCheck />
        <p className={`prose grow ${undone ? "struck" : ""}`}>{done}</p>
      </div>
      <Warnings warnings={result.warnings} open={!undone} />
      {result.changeId && (
        <div className="row result-actions">
          {wrote && !undone && (
            <button className="button quiet small" onClick={() => panes.bringForward("document")}>
              <BookOpenText /> Open the document
            </button>
          )}
          <button
            className="button small"
            disabled={reversing}
            onClick={() => startReversing(() => (undone ? room.redo(latest) : room.undo(latest)))}
          >
            {undone ? <Redo2 /> : <Undo2 />} {undone ? "Redo" : "Undo"}
          </button>
        </div>
      )}
    </article>
  );
}
