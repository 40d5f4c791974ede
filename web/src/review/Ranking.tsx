import { Unplug } from "lucide-react";
import { useState } from "react";
import type { Impact, Review } from "../api/types";
import { count, rate } from "../lib/format";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { useLabels } from "./hooks";

const FIRST_SHOWN = 10;

/** The components whose failure would do the most harm. Choosing one supposes that it fails. */
export function Ranking({ review: { ranking } }: { review: Review }) {
  const workspace = useWorkspace();
  const labels = useLabels();
  const failed = useModel(workspace.review, (state) => state.failed);
  const [whole, setWhole] = useState(false);
  if (ranking.length === 0) return <p className="muted">No component waits on another yet.</p>;
  return (
    <>
      <p className="muted">The most critical first. Choose one to see what happens if it fails.</p>
      <ol className="ranking" aria-label="Ranking">
        {ranking.slice(0, whole ? undefined : FIRST_SHOWN).map((impact) => (
          <li key={impact.id} aria-current={impact.id === failed}>
            <button
              className="list-row"
              title="What if this fails?"
              aria-pressed={impact.id === failed}
              onClick={() => workspace.suppose(impact.id === failed ? undefined : impact.id)}
            >
              <strong>{labels.get(impact.id)}</strong>
              <span className="muted">{describe(impact)}</span>
              <Unplug />
            </button>
          </li>
        ))}
      </ol>
      {!whole && ranking.length > FIRST_SHOWN && (
        <button className="button small" onClick={() => setWhole(true)}>
          Show all {ranking.length}
        </button>
      )}
    </>
  );
}

function describe({ brokenFlowCount, brokenPerSecond, delayedFlowCount, dependentCount }: Impact): string {
  const lost = brokenPerSecond > 0 ? ` (${rate(brokenPerSecond)})` : "";
  const facts = [
    brokenFlowCount > 0 && `Stops ${count(brokenFlowCount, "flow")}${lost}`,
    delayedFlowCount > 0 && `Delays ${count(delayedFlowCount, "flow")}`,
    dependentCount > 0 && count(dependentCount, "dependent"),
  ];
  return facts.filter(Boolean).join(" · ");
}
