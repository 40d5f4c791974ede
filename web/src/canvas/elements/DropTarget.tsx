import { rectOf } from "../geometry/rect";
import { type Landing, sidesOf } from "../state/links";

/** Outlines the node or group that would take what is being dragged. */
export function DropTarget({ landing, withSides }: { landing?: Landing; withSides?: boolean }) {
  if (!landing) return null;
  const rect = rectOf(landing.item);
  const { x: left, y: top, width, height } = rect;
  return (
    <>
      <div className="drop-target" style={{ left, top, width, height }} />
      {withSides &&
        sidesOf(rect).map(([side, { x, y }]) => (
          <div
            key={side}
            className="drop-side"
            data-chosen={side === landing.side}
            style={{ left: x, top: y }}
          />
        ))}
    </>
  );
}
