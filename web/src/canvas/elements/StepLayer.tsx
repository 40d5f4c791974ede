import { useViewportStore, ViewportPortal } from "@xyflow/react";
import type { Spotlight } from "../../document/state/spotlight";
import { StepNumber } from "../../document/StepList";
import type { SceneEdge } from "../state/scene";

/** Zoomed out further than this, the numbers stop shrinking. */
const LEAST_SCALE = 0.85;

interface Props {
  edges: SceneEdge[];
  steps: Spotlight["steps"];
  /** Whether the links' labels are hidden, so that the numbers can take their place. */
  unlabelled?: boolean;
}

/** The numbers of the highlighted flow's steps, on their links. The document lists them for screen readers. */
export function StepLayer({ edges, steps, unlabelled }: Props) {
  const scale = useViewportStore(({ transform }) => Math.max(1, LEAST_SCALE / transform[2]));
  return (
    <ViewportPortal>
      {edges
        .filter(({ edge }) => steps.has(edge.id))
        .map(({ edge, labelAt }) => ({ edge, labelAt, label: unlabelled ? undefined : edge.labelBox }))
        .map(({ edge, labelAt, label }) => (
          <div
            key={edge.id}
            className={label ? "edge-steps over-label" : "edge-steps"}
            data-edge={edge.id}
            style={{ left: labelAt.x, top: label?.y ?? labelAt.y, scale }}
            aria-hidden
          >
            {steps.get(edge.id)?.map((step) => (
              <StepNumber key={step.number} {...step} />
            ))}
          </div>
        ))}
    </ViewportPortal>
  );
}
