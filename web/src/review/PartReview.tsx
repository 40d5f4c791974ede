import { Unplug } from "lucide-react";
import type { Load } from "../api/types";
import { byteSize, rate } from "../lib/format";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { FindingActions } from "./FindingActions";
import { FoldedFinding } from "./FoldedFinding";
import { findingKey } from "./state/findings";

/** What the review says of one component or group, for its details. */
export function PartReview({ id }: { id: string }) {
  const workspace = useWorkspace();
  const review = useModel(workspace.review, (state) => state.review);
  const findings = review?.findings.filter(({ ids }) => ids.includes(id)) ?? [];
  const load = review?.loads.find((other) => other.id === id);
  return (
    <div className="part-review stack">
      {findings.map((finding) => (
        <FoldedFinding key={findingKey(finding)} finding={finding}>
          <FindingActions finding={finding} />
        </FoldedFinding>
      ))}
      {load && <LoadNote load={load} />}
      <button className="button small" onClick={() => workspace.suppose(id)}>
        <Unplug /> What if this fails?
      </button>
    </div>
  );
}

function LoadNote({ load }: { load: Load }) {
  return (
    <div role="group" aria-label="Load">
      <p>
        <strong>{rate(load.perSecond)}</strong> <span className="muted">from {load.arithmetic}</span>
      </p>
      {load.bytesPerDay > 0 && (
        <p title={load.growthArithmetic}>
          <strong>+{byteSize(load.bytesPerDay)} a day</strong>{" "}
          <span className="muted">or {byteSize(load.bytesPerYear)} a year</span>
        </p>
      )}
    </div>
  );
}
