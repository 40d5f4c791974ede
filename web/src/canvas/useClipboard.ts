import { useReactFlow } from "@xyflow/react";
import { useEffect, useEffectEvent, useRef } from "react";
import { useWorkspace } from "../room/context";
import { TEXT_FIELD } from "../ui/strayKeys";
import { useMiddle } from "./commands";
import type { XY } from "./geometry/rect";
import { isOnCanvas } from "./useShortcuts";

/** Takes the browser's copy, cut and paste events, which need no permission, unless they are meant for text. */
export function useClipboard(): void {
  const { clipboard } = useWorkspace().canvas;
  const flow = useReactFlow();
  const middle = useMiddle();
  /** On the screen, while the mouse is over the drawing. */
  const pointer = useRef<XY>(undefined);

  const onEvent = useEffectEvent((event: ClipboardEvent) => {
    const data = event.clipboardData;
    if (!data || !isForCanvas(event.type)) return;
    if (event.type === "paste") {
      event.preventDefault();
      const at = pointer.current ? flow.screenToFlowPosition(pointer.current) : middle();
      void clipboard.paste(data.getData("text/plain"), at);
    } else {
      void clipboard[event.type === "cut" ? "cut" : "copy"]((text) => {
        event.preventDefault();
        data.setData("text/plain", text);
      });
    }
  });

  useEffect(() => {
    const gone = new AbortController();
    const until = { signal: gone.signal };
    for (const type of ["copy", "cut", "paste"] as const)
      document.addEventListener(type, (event) => onEvent(event), until);
    const track = ({ target, clientX: x, clientY: y, pointerType }: PointerEvent) => {
      const over = pointerType !== "touch" && target instanceof Element && target.closest(".react-flow");
      pointer.current = over ? { x, y } : undefined;
    };
    document.addEventListener("pointermove", track, until);
    return () => gone.abort();
  }, []);
}

function isForCanvas(type: string): boolean {
  const focused = document.activeElement ?? document.body;
  if (focused.closest(TEXT_FIELD) || document.querySelector("dialog[open]")) return false;
  if (focused.closest(".react-flow")) return true;
  const copiesText = type !== "paste" && getSelection()?.isCollapsed === false;
  return !copiesText && isOnCanvas(focused);
}
