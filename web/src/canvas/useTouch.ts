import { useEffect, useState } from "react";

/** Whether the user last pointed with a finger. A laptop may have both a mouse and a touch screen. */
export function useTouch(): boolean {
  const [touch, setTouch] = useState(() => matchMedia("(pointer: coarse)").matches);
  useEffect(() => {
    const gone = new AbortController();
    const notice = (event: PointerEvent) => setTouch(event.pointerType === "touch");
    for (const type of ["pointerdown", "pointermove"] as const)
      window.addEventListener(type, notice, { capture: true, signal: gone.signal });
    return () => gone.abort();
  }, []);
  return touch;
}
