import { useViewportStore } from "@xyflow/react";
import type { CSSProperties, PointerEvent } from "react";
import { useWorkspace } from "../../room/context";
import type { Rect, XY } from "../geometry/rect";
import { useHandleDrag } from "./useHandleDrag";

const HANDLES = ["top", "right", "bottom", "left", "top left", "top right", "bottom right", "bottom left"];
/** On the screen. Anything narrower would be lost among its handles. */
const LEAST_WIDTH = 36;

/** The corners and sides by which the selected node or group is resized. */
export function ResizeHandles({ id, rect }: { id: string; rect: Rect }) {
  const { canvas } = useWorkspace();
  const zoom = useViewportStore(({ transform }) => transform[2]);
  const follow = useHandleDrag();
  if (rect.width * zoom < LEAST_WIDTH && !canvas.state.resizing) return null;
  const grab = (event: PointerEvent, sides: string) =>
    follow(event, {
      move: (to, from) => canvas.resize(id, dragged(rect, sides, { x: to.x - from.x, y: to.y - from.y })),
      end: () => canvas.drop(),
      cancel: () => canvas.resize(id, undefined),
    });
  const { x: left, y: top, width, height } = rect;
  return (
    <div
      className="resize-handles nopan nokey"
      style={{ left, top, width, height, "--px": `${1 / zoom}px` } as CSSProperties}
    >
      {HANDLES.map((sides) => (
        <div key={sides} data-sides={sides} onPointerDown={(event) => grab(event, sides)} />
      ))}
    </div>
  );
}

function dragged({ x, y, width, height }: Rect, sides: string, by: XY): Rect {
  const moved = (side: string, length: number) => (sides.includes(side) ? Math.round(length) : 0);
  const [left, top] = [moved("left", by.x), moved("top", by.y)];
  return {
    x: x + left,
    y: y + top,
    width: width - left + moved("right", by.x),
    height: height - top + moved("bottom", by.y),
  };
}
