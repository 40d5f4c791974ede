import type { Rect } from "../canvas/geometry/rect";

interface Size {
  width: number;
  height: number;
}

/** A pane takes about a quarter of the window, within these bounds. See room.css. */
const PANE = { least: 340, most: 480 };
/** What the header and the canvas's own controls take from a fitted picture. */
const MARGINS = { width: 64, height: 248 };
/** At this zoom, the names of components can just be read. */
const READABLE_ZOOM = 0.45;

/** Whether a picture can still be read whole beside this many panes, or is no smaller for them. */
export function readableBeside(panes: number, picture: Rect | undefined, window: Size): boolean {
  if (!picture) return true;
  const taken = panes * Math.max(PANE.least, Math.min(window.width / 4, PANE.most));
  const across = (window.width - taken - MARGINS.width) / picture.width;
  const down = (window.height - MARGINS.height) / picture.height;
  return across >= Math.min(READABLE_ZOOM, down);
}
