import { BookOpenText, CircleCheck, Redo2, Undo2 } from "lucide-react";
import { useEffect, useTransition } from "react";
import type { DrawResult } from "../../api/types";
import { count } from "../../lib/format";
import { useModel } from "../../lib/model";
import { useWorkspace } from "../../room/context";
import { standing } from "../../room/state/HistoryModel";
import { TextList } from "../../ui/TextList";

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

  const unsaid = result.warnings.filter((warning) => !text.includes(warning));
  const written = Object.entries({
    flow: result.flowCount,
    section: result.sectionCount,
    decision: result.decisions.length,
  })
    .filter(([, amount]) => amount > 0)
    .map(([noun, amount]) => count(amount, noun));
  return (
    <article className={`card result ${undone ? "undone" : ""}`} aria-label="Result">
      <div className="row top">
        <CircleCheck />
        <p className={`prose grow ${undone ? "struck" : ""}`}>{text}</p>
        {result.changeId && (
          <button
            className="button small"
            disabled={reversing}
            onClick={() => startReversing(() => (undone ? room.redo(latest) : room.undo(latest)))}
          >
            {undone ? <Redo2 /> : <Undo2 />} {undone ? "Redo" : "Undo"}
          </button>
        )}
      </div>
      {unsaid.length > 0 && (
        <div className="callout warning">
          <TextList items={unsaid} />
        </div>
      )}
      {written.length > 0 && !undone && (
        <button
          className="row written"
          title="Open the document"
          onClick={() => panes.bringForward("document")}
        >
          <BookOpenText /> <span className="link">{written.join(" · ")}</span>
        </button>
      )}
    </article>
  );
}
