import { count } from "../lib/format";
import { useThreads } from "./hooks";
import { isOpen } from "./state/threads";

/** How many threads are open, for the button that shows them. */
export function CommentCount() {
  const open = useThreads().filter(isOpen).length;
  if (open === 0) return null;
  return (
    <span className="review-count" role="img" aria-label={count(open, "open thread")}>
      {open}
    </span>
  );
}
