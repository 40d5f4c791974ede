import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { severityOf, tally } from "./state/findings";

/** How many findings are open, for the button that shows them. */
export function ReviewCount() {
  const model = useWorkspace().review;
  const findings = useModel(model, (state) => state.review?.findings);
  const unavailable = useModel(model, (state) => state.failure !== undefined);
  if (unavailable) {
    return (
      <span
        className="review-count"
        role="img"
        aria-label="unavailable"
        title="The review could not be loaded"
      >
        ?
      </span>
    );
  }
  if (!findings?.[0]) return null;
  const text = tally(findings);
  return (
    <span
      className="review-count"
      data-severity={severityOf(findings[0])}
      role="img"
      aria-label={text}
      title={text}
    >
      {findings.length}
    </span>
  );
}
