import { useReactFlow } from "@xyflow/react";
import { useEffect, useEffectEvent } from "react";
import { useWorkspace } from "../../room/context";
import { TEXT_FIELD } from "../../ui/strayKeys";
import { distance, type XY } from "../geometry/rect";
import { groupAt } from "../state/membership";

const LONG_PRESS_MS = 500;
/** A finger that moves further than this is swiping. */
const SLOP = 8;

/** Opens the menu on a right click or a long press, for what is under it. iOS sends no event for the latter. */
export function useMenuGestures(): void {
  const { canvas, room, views } = useWorkspace();
  const flow = useReactFlow();

  const open = useEffectEvent((target: Element, at: XY) => {
    const { groups } = views.state.picture?.diagram ?? room.state.past ?? room.state.diagram;
    const drawn = target.closest(".react-flow__node:not(.added), .edge:not(.added)")?.getAttribute("data-id");
    const id =
      drawn ??
      target.closest("[data-label-of]")?.getAttribute("data-label-of") ??
      groupAt(groups, flow.screenToFlowPosition(at))?.id;
    const onSelection = target.closest(".react-flow__nodesselection, .resize-handles, .link-end");
    if (!onSelection && !(id && canvas.state.selection.has(id))) canvas.select(id ? [id] : []);
    canvas.showMenu(at);
  });

  useEffect(() => {
    const gone = new AbortController();
    const until = { capture: true, signal: gone.signal };
    let press: { at: XY; timer: ReturnType<typeof setTimeout> } | undefined;
    let opened = false;
    const release = () => {
      clearTimeout(press?.timer);
      press = undefined;
    };
    const onDown = (event: PointerEvent) => {
      const [target, at] = [onDrawing(event), { x: event.clientX, y: event.clientY }];
      release();
      opened = false;
      if (!target || event.pointerType === "mouse" || !event.isPrimary) return;
      const hold = () => {
        opened = true;
        open(target, at);
      };
      press = { at, timer: setTimeout(hold, LONG_PRESS_MS) };
    };
    const onMove = ({ clientX: x, clientY: y }: PointerEvent) => {
      if (press && distance(press.at, { x, y }) > SLOP) release();
    };
    const onMenu = (event: MouseEvent) => {
      const target = onDrawing(event);
      if (!target) return;
      event.preventDefault();
      release();
      open(target, { x: event.clientX, y: event.clientY });
    };
    // Lifting the finger would click whatever is under it.
    const onTouchEnd = (event: TouchEvent) => {
      if (opened && event.cancelable) event.preventDefault();
    };
    window.addEventListener("pointerdown", onDown, until);
    window.addEventListener("pointermove", onMove, until);
    window.addEventListener("pointerup", release, until);
    window.addEventListener("pointercancel", release, until);
    window.addEventListener("touchend", onTouchEnd, until);
    window.addEventListener("contextmenu", onMenu, until);
    return () => {
      release();
      gone.abort();
    };
  }, []);
}

/** The event's target, if that is part of the drawing. A text field keeps the browser's own menu. */
function onDrawing({ target }: Event): Element | undefined {
  const drawn =
    target instanceof Element && target.closest(".canvas .react-flow") && !target.closest(`a, ${TEXT_FIELD}`);
  return drawn ? target : undefined;
}
