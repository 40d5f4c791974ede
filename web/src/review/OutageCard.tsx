import { Unplug, X } from "lucide-react";
import { useEffect, useRef } from "react";
import type { Review } from "../api/types";
import { count, rate } from "../lib/format";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { Failure } from "../ui/Failure";
import { IconButton } from "../ui/IconButton";
import { useLabels } from "./hooks";

/** Names the part that is supposed to fail, and the flows that would suffer. */
export function OutageCard({ failed }: { failed: string }) {
  const { review } = useWorkspace();
  const outage = useModel(review, (state) => state.outage);
  const failure = useModel(review, (state) => state.failure);
  const label = useLabels().get(failed);
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    // The details panel, which may have had the focus, has closed.
    if (document.activeElement === document.body) card.current?.focus();
  }, [failed]);
  return (
    <section ref={card} className="outage floating" aria-label="What if" tabIndex={-1}>
      <header className="row">
        <Unplug />
        <h2 className="grow">If {label} fails</h2>
        <IconButton
          icon={X}
          label="Leave the what-if"
          shortcut="Escape"
          onClick={() => review.suppose(undefined)}
        />
      </header>
      <div role="status">
        {outage && <Consequences outage={outage} />}
        {!outage && failure === undefined && <p className="muted appear-late">Working it out…</p>}
      </div>
      {failure !== undefined && <Failure error={failure} onRetry={() => review.retry()} />}
    </section>
  );
}

function Consequences({ outage: { brokenFlows, delayedFlows, dependents } }: { outage: Review }) {
  const flows = useModel(useWorkspace().room, (state) => (state.past ?? state.room)?.flows) ?? [];
  const named = (ids: string[]) =>
    flows
      .filter(({ id }) => ids.includes(id))
      .map(({ title, perSecond }) => (perSecond ? `${title} (${rate(perSecond)})` : title))
      .join(", ") || "None";
  const waiting = dependents.length > 0 ? count(dependents.length, "component") : "None";
  return (
    <>
      <dl>
        {flows.length > 0 && (
          <>
            <dt>Flows that stop</dt>
            <dd className={brokenFlows.length > 0 ? "destructive" : undefined}>{named(brokenFlows)}</dd>
            <dt>Flows delayed</dt>
            <dd>{named(delayedFlows)}</dd>
          </>
        )}
        <dt>Dependents</dt>
        <dd>{waiting}</dd>
      </dl>
      {flows.length === 0 && <p className="muted">Add flows in the document to see which would stop.</p>}
    </>
  );
}
