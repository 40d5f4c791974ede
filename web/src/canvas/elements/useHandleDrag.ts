import { useReactFlow } from "@xyflow/react";
import { type PointerEvent as ReactPointerEvent, useEffect, useRef } from "react";
import { distance, type XY } from "../geometry/rect";

/** Points are in the room's coordinates. */
export interface Drag {
  move: (to: XY, from: XY) => void;
  end: (to: XY) => void;
  /** After Escape, or if the handle goes away. */
  cancel: () => void;
}

/** Less than this, on the screen, is an unsteady click. */
const THRESHOLD = 3;

/** Returns the function that follows a drag from a handle's `pointerdown`. */
export function useHandleDrag(): (event: ReactPointerEvent, drag: Drag) => void {
  const flow = useReactFlow();
  const cancel = useRef<() => void>(undefined);
  useEffect(() => () => cancel.current?.(), []);

  return (down, drag) => {
    if (down.button !== 0) return;
    cancel.current?.();
    down.currentTarget.setPointerCapture(down.pointerId);
    const start = { x: down.clientX, y: down.clientY };
    const from = flow.screenToFlowPosition(start);
    const over = new AbortController();
    const until = { signal: over.signal, capture: true };
    let to: XY | undefined;
    const stop = (dropped: boolean) => {
      over.abort();
      cancel.current = undefined;
      if (to && dropped) drag.end(to);
      else if (to) drag.cancel();
    };
    const onMove = ({ clientX: x, clientY: y, pointerId }: PointerEvent) => {
      if (pointerId !== down.pointerId || (!to && distance(start, { x, y }) < THRESHOLD)) return;
      to = flow.screenToFlowPosition({ x, y });
      drag.move(to, from);
    };
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      stop(false);
    };
    cancel.current = () => stop(false);
    window.addEventListener("pointermove", onMove, until);
    window.addEventListener("pointerup", () => stop(true), until);
    window.addEventListener("pointercancel", () => stop(false), until);
    window.addEventListener("keydown", onKey, until);
  };
}
