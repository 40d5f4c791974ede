import { Stage } from "../api/types";
import { PlanContents } from "./cards/PlanContents";
import type { Progress } from "./state/ConversationModel";

const STAGES: Record<Stage, string> = {
  [Stage.UNSPECIFIED]: "Working on it",
  [Stage.ANALYZING]: "Reading your request",
  [Stage.PLANNING]: "Drafting the plan",
  [Stage.REPAIRING]: "Checking the plan",
  [Stage.DRAWING]: "Drawing on the canvas",
};

/** The running turn: its stage, and the plan as far as it has been written. */
export function TurnProgress({ stage, plan }: Progress) {
  const begun = plan && (plan.summary !== "" || plan.components.length > 0);
  return (
    <div className="reply">
      <p className="stage" role="status">
        <span className="spinner" /> {STAGES[stage ?? (begun ? Stage.PLANNING : Stage.UNSPECIFIED)]}…
      </p>
      {begun && (
        <article className="card drafting" aria-label="Plan in progress" aria-busy>
          <PlanContents plan={plan} open />
        </article>
      )}
    </div>
  );
}
