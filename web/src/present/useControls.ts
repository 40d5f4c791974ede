import { type PointerEvent, useEffect, useEffectEvent, useRef } from "react";
import { useWorkspace } from "../room/context";

/** A clicker sends the page keys or the arrows. */
const FORWARD = ["ArrowRight", "ArrowDown", "PageDown", " ", "Enter"];
const BACK = ["ArrowLeft", "ArrowUp", "PageUp", "Backspace"];
const SWIPE_PX = 40;
const TAP_PX = 10;

/** Steps through the slides from the keyboard. `others` are further keys, letters in upper case. */
export function useSlideKeys(others: Record<string, () => void>): void {
  const { present } = useWorkspace();
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const { key, shiftKey, target } = event;
    const presses = (key === " " || key === "Enter") && target instanceof HTMLButtonElement;
    if (event.altKey || event.ctrlKey || event.metaKey || presses) return;
    const other = others[key.length === 1 ? key.toUpperCase() : key];
    if (other) other();
    else if (BACK.includes(key) || (key === " " && shiftKey)) present.step(-1);
    else if (FORWARD.includes(key)) present.step(1);
    else if (key === "Home") present.goTo(0);
    else if (key === "End") present.goTo(Infinity);
    // A clicker's start button sends F5, which would reload the page.
    else if (key !== "F5") return;
    event.preventDefault();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}

/** A swipe turns the slide, unless it `pans` it. So does a tap or a click: back on the left quarter, and on elsewhere. */
export function useSwipe(turn: (by: 1 | -1) => void, pans: boolean) {
  const start = useRef<{ x: number; y: number }>(undefined);
  return {
    onPointerDown: ({ isPrimary, button, target, clientX, clientY }: PointerEvent) => {
      const turns = isPrimary && button === 0 && !(target as Element).closest("button, a");
      start.current = turns ? { x: clientX, y: clientY } : undefined;
    },
    onPointerUp: ({ clientX, clientY }: PointerEvent) => {
      if (!start.current) return;
      const [dx, dy] = [clientX - start.current.x, clientY - start.current.y];
      start.current = undefined;
      if (!pans && Math.abs(dx) > Math.max(SWIPE_PX, Math.abs(dy))) turn(dx < 0 ? 1 : -1);
      else if (Math.hypot(dx, dy) < TAP_PX) turn(clientX < innerWidth / 4 ? -1 : 1);
    },
  };
}

/** Takes the whole screen if the browser allows it. There the browser keeps Escape for itself, so leaving calls `onLeave`. */
export function useFullscreen(onLeave: () => void): void {
  const left = useEffectEvent(onLeave);
  useEffect(() => {
    if (!document.fullscreenEnabled || document.fullscreenElement) return;
    const entered = document.documentElement.requestFullscreen().catch(() => undefined);
    const onChange = () => {
      if (!document.fullscreenElement) left();
    };
    document.addEventListener("fullscreenchange", onChange);
    return () => {
      document.removeEventListener("fullscreenchange", onChange);
      void entered.then(async () => {
        // Another presentation may have begun meanwhile.
        if (document.fullscreenElement && !document.querySelector(".presentation"))
          await document.exitFullscreen();
      });
    };
  }, []);
}
