import { centre, type Rect } from "../../canvas/geometry/rect";

interface Size {
  width: number;
  height: number;
}

/** Text is read from across a room at this zoom, on a screen 1,280 pixels wide. */
const READABLE = { zoom: 1, width: 1280 };
/** A phone is held close. */
const LEAST_READABLE = 0.7;
/** A view of two components does not fill the wall with them. */
const CLOSEST = 1.75;

/** The viewport that shows `all`. If that is too small to read, it closes in on `lit`, and stays over the picture. */
export function camera(stage: Size, all: Rect, lit?: Rect) {
  const margin = Math.min(stage.width, stage.height) * 0.05;
  const inner = { width: stage.width - 2 * margin, height: stage.height - 2 * margin };
  const fit = ({ width, height }: Rect) => Math.min(inner.width / width, inner.height / height);
  const readable = Math.max(LEAST_READABLE, (READABLE.zoom * stage.width) / READABLE.width);
  const whole = Math.min(fit(all), CLOSEST * readable);
  // A picture that nearly fits is better kept still.
  const zoom = lit && whole < 0.8 * readable ? Math.min(fit(lit), readable) : whole;

  const offset = (axis: "x" | "y", side: keyof Size) => {
    const slack = Math.max(0, all[side] - inner[side] / zoom) / 2;
    const middle = centre(all)[axis];
    const aim = Math.max(middle - slack, Math.min(centre(lit ?? all)[axis], middle + slack));
    return stage[side] / 2 - aim * zoom;
  };
  return { x: offset("x", "width"), y: offset("y", "height"), zoom };
}

/** Whether the user has left the slide's `own` zoom. Going further out than the `whole` picture counts as that. */
export function isZoomed(zoom: number, own: number, whole: number): boolean {
  return Math.abs(Math.max(zoom, whole) / own - 1) > 0.02;
}
