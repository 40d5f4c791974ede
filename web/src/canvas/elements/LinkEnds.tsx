import { useViewportStore } from "@xyflow/react";
import { type PointerEvent, useState } from "react";
import { useWorkspace } from "../../room/context";
import type { XY } from "../geometry/rect";
import { type End, landingAt, reconnect } from "../state/links";
import type { SceneEdge } from "../state/scene";
import { DropTarget } from "./DropTarget";
import { useHandleDrag } from "./useHandleDrag";

const OTHER = { source: "target", target: "source" } as const;

/** The dots by which the selected link's ends are moved. */
export function LinkEnds({ link: { edge, ends } }: { link: SceneEdge }) {
  const { room, canvas } = useWorkspace();
  const zoom = useViewportStore(({ transform }) => transform[2]);
  const follow = useHandleDrag();
  const [held, setHeld] = useState<{ end: End; at: XY }>();
  const landing = (end: End, at: XY) => landingAt(room.state.diagram, at, edge[OTHER[end]]);
  const grab = (event: PointerEvent, end: End) =>
    follow(event, {
      move: (at) => setHeld({ end, at }),
      end: (at) => {
        const landed = landing(end, at);
        setHeld(undefined);
        if (landed) canvas.arrange(() => reconnect(edge, end, landed));
      },
      cancel: () => setHeld(undefined),
    });
  const fixed = held && ends[OTHER[held.end]];
  return (
    <>
      {held && fixed && (
        <>
          <DropTarget landing={landing(held.end, held.at)} withSides />
          <svg className="loose-link" aria-hidden>
            <line x1={fixed.x} y1={fixed.y} x2={held.at.x} y2={held.at.y} />
          </svg>
        </>
      )}
      {(["source", "target"] as const).map((end) => {
        const { x: left, y: top } = held?.end === end ? held.at : ends[end];
        return (
          <div
            key={end}
            className="link-end nopan nokey"
            data-end={end}
            style={{ left, top, scale: 1 / zoom }}
            onPointerDown={(event) => grab(event, end)}
          />
        );
      })}
    </>
  );
}
