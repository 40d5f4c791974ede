import { MessageCircle, MessageCirclePlus } from "lucide-react";
import { count } from "../lib/format";
import { useWorkspace } from "../room/context";
import { useThreads } from "./hooks";
import { openCounts } from "./state/threads";

/** Opens the threads on a part of the room, ready for another. */
export function CommentButton({ id, name }: { id: string; name: string }) {
  const workspace = useWorkspace();
  const size = openCounts(useThreads()).get(id);
  const label = size ? `${count(size, "comment")} on ${name}` : `Comment on ${name}`;
  return (
    <button
      className="icon-button comment-button"
      aria-label={label}
      title={label}
      onClick={() => workspace.discuss(id, !size)}
    >
      {size ? <MessageCircle /> : <MessageCirclePlus />}
      {size}
    </button>
  );
}
