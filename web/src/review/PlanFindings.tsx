import { CircleCheck } from "lucide-react";
import type { Plan } from "../api/types";
import { count } from "../lib/format";
import { FoldedFinding } from "./FoldedFinding";
import { findingKey, severityOf } from "./state/findings";

/** What a plan does to the review. With `open`, the errors that it adds are unfolded. */
export function PlanFindings({
  plan: { addedFindings, clearedFindings },
  open,
}: {
  plan: Plan;
  open: boolean;
}) {
  return (
    <>
      {addedFindings.length > 0 && (
        <div className="plan-findings stack" role="group" aria-label="Findings that it adds">
          <h4>Adds {count(addedFindings.length, "finding")}</h4>
          {addedFindings.map((finding) => (
            <FoldedFinding
              key={findingKey(finding)}
              finding={finding}
              open={open && severityOf(finding) === "error"}
            />
          ))}
        </div>
      )}
      {clearedFindings.length > 0 && (
        <div className="plan-findings stack" role="group" aria-label="Findings that it clears">
          <h4>Clears {count(clearedFindings.length, "finding")}</h4>
          {clearedFindings.map((finding) => (
            <div key={findingKey(finding)} className="row top cleared">
              <CircleCheck />
              <p className="grow prose">
                {finding.title}. <span className="muted">{finding.message}</span>
              </p>
            </div>
          ))}
        </div>
      )}
    </>
  );
}
