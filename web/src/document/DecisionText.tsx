import type { Decision } from "../api/types";
import { TextList } from "../ui/TextList";

interface Props {
  decision: Pick<Decision, "choice" | "rationale" | "alternatives">;
  /** The names of the components that it is about. */
  about: string[];
}

/** What was chosen and why, alike in a plan and in the document. */
export function DecisionText({ decision: { choice, rationale, alternatives }, about }: Props) {
  return (
    <>
      {choice && <p className="choice prose">{choice}</p>}
      {rationale && <p className="prose">{rationale}</p>}
      {alternatives.length > 0 && (
        <div className="muted alternatives">
          Instead of:
          <TextList items={alternatives} />
        </div>
      )}
      {about.length > 0 && <p className="muted">About: {about.join(" · ")}</p>}
    </>
  );
}
