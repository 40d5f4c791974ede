import { Trash2 } from "lucide-react";
import { useCallback, useState } from "react";
import { listSessions } from "../api/sessions";
import { Phase } from "../api/types";
import { ago } from "../lib/format";
import { useModel } from "../lib/model";
import { notices } from "../lib/notices";
import { useLoad } from "../lib/useLoad";
import { useWorkspace } from "../room/context";
import { ConfirmDialog } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { IconButton } from "../ui/IconButton";
import { conversationTitle } from "./state/thread";

/** The user's conversations in this room. */
export function SessionList({ onOpen }: { onOpen: (id: string) => void }) {
  const { conversation } = useWorkspace();
  const openId = useModel(conversation, (state) => state.session?.id);
  const {
    value: sessions,
    error,
    reload,
  } = useLoad(useCallback(() => listSessions(conversation.roomId), [conversation]));
  const [doomed, setDoomed] = useState<string>();
  const remove = (id: string) => {
    conversation
      .delete(id)
      .then(reload, (cause: unknown) => notices.fail("The conversation was not deleted.", cause));
  };

  if (error) return <Failure error={error} onRetry={reload} />;
  if (!sessions)
    return (
      <p className="empty" role="status">
        Loading…
      </p>
    );
  if (sessions.length === 0) return <p className="empty">You have no conversations in this room yet.</p>;
  return (
    <>
      <ul>
        {sessions.map(({ id, title, phase, updatedAt }) => (
          <li key={id} className="row" aria-current={id === openId}>
            <button className="list-row grow" onClick={() => onOpen(id)}>
              <span>{conversationTitle({ title })}</span>
              <span className="muted">
                {ago(updatedAt)}
                {phase === Phase.PLANNED && " · a plan is waiting"}
              </span>
            </button>
            <IconButton
              icon={Trash2}
              label={`Delete ${conversationTitle({ title })}`}
              onClick={() => setDoomed(id)}
            />
          </li>
        ))}
      </ul>
      {doomed && (
        <ConfirmDialog
          title="Delete this conversation?"
          action="Delete"
          onConfirm={() => remove(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          Its messages will be gone for good. What it drew stays on the canvas.
        </ConfirmDialog>
      )}
    </>
  );
}
