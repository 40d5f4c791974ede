import { PenLine } from "lucide-react";
import { SharePlanButton } from "../../alternatives/SharePlanButton";
import type { Plan } from "../../api/types";
import { useModel } from "../../lib/model";
import { PlanFindings } from "../../review/PlanFindings";
import { useCanDraw, useWorkspace } from "../../room/context";
import { Failure } from "../../ui/Failure";
import { isBusy } from "../state/ConversationModel";
import { needsEdits, onlyWrites } from "../state/plan";
import { fateOf } from "../state/thread";
import { PlanContents } from "./PlanContents";
import { Warnings } from "./Warnings";

/** A finished plan, with Draw and Discard for as long as it is the one that awaits approval. */
export function PlanCard({ text, plan }: { text: string; plan: Plan }) {
  const { conversation, preview } = useWorkspace();
  const fate = useModel(conversation, ({ session }) => session && fateOf(session, plan.id));
  const waiting = fate === "Awaiting approval";
  const skipped = useModel(preview, (state) =>
    state.preview?.planId === plan.id ? state.preview.warnings : undefined,
  );
  const warnings = [...new Set([...plan.warnings, ...(skipped ?? [])])];
  const remark = text.replace(plan.summary, "").trim();

  return (
    <>
      {remark && <p className="prose">{remark}</p>}
      <article className="card" aria-label="Plan">
        <header className="row">
          <h3 className="eyebrow grow">Plan</h3>
          <span className={waiting ? "badge accent" : "badge"}>{fate}</span>
        </header>
        <Warnings warnings={warnings} open={waiting} />
        <PlanContents plan={plan} open={waiting}>
          <PlanFindings plan={plan} open={waiting} />
        </PlanContents>
        {waiting && <Actions plan={plan} />}
      </article>
    </>
  );
}

function Actions({ plan }: { plan: Plan }) {
  const { conversation, preview } = useWorkspace();
  const busy = useModel(conversation, isBusy);
  const failure = useModel(preview, (state) => state.failure);
  const canDraw = useCanDraw();
  const blocked = useModel(conversation, (state) => !state.allowEdits) && needsEdits(plan);
  return (
    <div className="card-actions stack">
      {failure !== undefined && <Failure error={failure} onRetry={() => void preview.reload()} />}
      {blocked && (
        <p className="callout warning" role="status">
          This plan changes what is already there.{" "}
          <button className="link" onClick={() => void conversation.setAllowEdits(true)}>
            Allow edits
          </button>{" "}
          to draw it, or discard it.
        </p>
      )}
      <div className="row">
        <button className="button" disabled={busy} onClick={() => void conversation.discard(plan.id)}>
          Discard
        </button>
        <button
          className="button primary grow"
          disabled={!canDraw || blocked}
          onClick={() => void preview.draw()}
        >
          {onlyWrites(plan) ? (
            "Update the document"
          ) : (
            <>
              <PenLine /> Draw this plan
            </>
          )}
        </button>
        <SharePlanButton planId={plan.id} />
      </div>
    </div>
  );
}
