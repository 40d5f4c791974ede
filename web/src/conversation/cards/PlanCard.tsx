import { PenLine } from "lucide-react";
import type { Plan } from "../../api/types";
import { useModel } from "../../lib/model";
import { useWorkspace } from "../../room/context";
import { TextList } from "../../ui/TextList";
import { isBusy } from "../state/ConversationModel";
import { PlanContents } from "./PlanContents";

/** A finished plan, with Draw for as long as it is the one that awaits approval. */
export function PlanCard({ text, plan }: { text: string; plan: Plan }) {
  const { conversation, preview } = useWorkspace();
  const busy = useModel(conversation, isBusy);
  const waiting = useModel(conversation, ({ session }) => session?.undrawnPlan?.id === plan.id);
  const drawn = useModel(conversation, ({ session }) =>
    session?.messages.some(({ detail }) => detail.case === "result" && detail.value.planId === plan.id),
  );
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
          {waiting ? (
            <span className="badge accent">Awaiting approval</span>
          ) : (
            <span className="badge">{drawn ? "Drawn" : "Replaced"}</span>
          )}
        </header>
        <PlanContents plan={plan} open={waiting} />
        {waiting && warnings.length > 0 && (
          <div className="callout warning">
            <TextList items={warnings} />
          </div>
        )}
        {waiting && (
          <div className="card-actions">
            <button className="button primary grow" disabled={busy} onClick={() => void conversation.draw()}>
              <PenLine /> Draw this plan
            </button>
          </div>
        )}
      </article>
    </>
  );
}
