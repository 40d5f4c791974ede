import { useViewportStore, ViewportPortal } from "@xyflow/react";
import type { Spotlight } from "../../document/state/spotlight";
import { StepNumber } from "../../document/StepList";
import type { SceneEdge } from "../state/scene";

/** Zoomed out further than this, the numbers stop shrinking. */
const LEAST_SCALE = 0.85;

/** The numbers of the highlighted flow's steps, on their links. The document lists them for screen readers. */
export function StepLayer({ edges, steps }: { edges: SceneEdge[]; steps: Spotlight["steps"] }) {
  const scale = useViewportStore(({ transform }) => Math.max(1, LEAST_SCALE / transform[2]));
  return (
    <ViewportPortal>
      {edges
        .filter(({ edge }) => steps.has(edge.id))
        .map(({ edge, labelAt }) => (
          <div
            key={edge.id}
            className={edge.labelBox ? "edge-steps over-label" : "edge-steps"}
            data-edge={edge.id}
            style={{ left: labelAt.x, top: edge.labelBox?.y ?? labelAt.y, scale }}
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
