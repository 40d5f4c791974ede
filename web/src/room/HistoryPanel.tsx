import { FileDiff, Undo2, X } from "lucide-react";
import { useEffect, useState } from "react";
import { useInfo } from "../account/context";
import { ChangeKind } from "../api/types";
import { ago } from "../lib/format";
import { useModel } from "../lib/model";
import { IconButton } from "../ui/IconButton";
import { ChangeDialog } from "./ChangeDialog";
import { useEditable, useWorkspace } from "./context";
import { type Entry, standing } from "./state/HistoryModel";

/** The room's changes. Any of them can be looked at, compared with the one before, or undone. */
export function HistoryPanel({ onClose }: { onClose: () => void }) {
  const { history } = useWorkspace().room;
  const { entries, loading, nextPage } = useModel(history, (state) => state);
  useEffect(() => void history.loadRecent(), [history]);
  return (
    <section className="history" aria-label="History">
      <header className="pane-header row">
        <h2 className="grow">History</h2>
        <IconButton icon={X} label="Close history" onClick={onClose} />
      </header>
      <div className="history-body">
        <ol>
          {entries.map((entry) => (
            <HistoryRow
              key={entry.id}
              entry={entry}
              newest={entry === entries[0]}
              {...standing(entries, entry.id)}
            />
          ))}
        </ol>
        {loading && (
          <p className="empty" role="status">
            Loading…
          </p>
        )}
        {!loading && entries.length === 0 && (
          <p className="empty">Every change to the room will be listed here.</p>
        )}
        {!loading && nextPage && (
          <button className="button small more" onClick={() => void history.loadMore()}>
            Show older changes
          </button>
        )}
      </div>
    </section>
  );
}

function HistoryRow({
  entry,
  newest,
  undone,
  latest,
}: {
  entry: Entry;
  newest: boolean;
  undone: boolean;
  latest: string;
}) {
  const { room } = useWorkspace();
  const { signIn } = useInfo();
  const editable = useEditable();
  const viewed = useModel(room, (state) => state.past?.version === entry.version);
  const [comparing, setComparing] = useState(false);
  const facts = [
    signIn && entry.author,
    entry.kind === ChangeKind.PLAN && "from a plan",
    ago(entry.createdAt),
    undone && "undone",
  ];
  return (
    <li className="row" aria-current={viewed}>
      <button
        className="list-row grow"
        title="See the room after this change"
        onClick={() => (newest ? room.viewLatest() : void room.viewVersion(entry.version))}
      >
        <span className={undone ? "struck" : undefined}>{entry.summary}</span>
        <span className="muted">{facts.filter(Boolean).join(" · ")}</span>
      </button>
      <IconButton
        icon={FileDiff}
        label={`What changed in version ${entry.version}`}
        onClick={() => setComparing(true)}
      />
      {comparing && <ChangeDialog entry={entry} onClose={() => setComparing(false)} />}
      {editable && !undone && (
        <IconButton icon={Undo2} label={`Undo: ${entry.summary}`} onClick={() => void room.undo(latest)} />
      )}
    </li>
  );
}
