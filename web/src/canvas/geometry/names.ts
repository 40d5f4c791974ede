import { look } from "../look";
import { bounds, overlap, type Rect, type XY } from "./rect";

/** A group's frame, or the box that it is collapsed to. */
export interface Area extends Rect {
  id: string;
  label: string;
  collapsed: boolean;
}

/** A name's size on the screen, in pixels. Its width is an estimate that errs on the wide side. */
const NAME = { height: 22, letter: 7.8, padding: 16, widest: 190 };
/** A group that is narrower than this on the screen is too small to tell from its name. */
const LEAST_WIDTH = 14;
const INSET = 6;

/**
 * Where each group's name goes when it is drawn `scale` times its size. Larger groups choose first, and a name
 * that would cover another wherever it went is left out.
 */
export function placeNames(areas: Area[], scale: number): Area[] {
  const placed: Area[] = [];
  const all = bounds(areas);
  for (const area of areas.toSorted((a, b) => b.width * b.height - a.width * a.height || a.x - b.x)) {
    if (!all || area.width < LEAST_WIDTH * scale) continue;
    const widest = Math.max(NAME.widest * scale, area.width);
    const width = Math.min((area.label.length * NAME.letter + NAME.padding) * scale, widest);
    const height = NAME.height * scale;
    // A name that is wider than its group reaches inwards, since a fitted picture ends at the screen's edge.
    const inside = (x: number) => Math.max(all.x, Math.min(x, all.x + all.width - width));
    const free = spots(area, width, height)
      .map(({ x, y }) => ({ ...area, x: area.collapsed ? x : inside(x), y, width, height }))
      .find((name) => !placed.some((other) => overlap(name, other, 0)));
    if (free) placed.push(free);
  }
  return placed;
}

/** The best first: over a frame's title, where it hides no member, or in the middle of a box. */
function spots(area: Area, width: number, height: number): XY[] {
  const middle = { x: area.x + (area.width - width) / 2, y: area.y + (area.height - height) / 2 };
  if (area.collapsed) return [0, -1.05, 1.05].map((rows) => ({ ...middle, y: middle.y + rows * height }));
  const columns = [Math.min(area.x + INSET, middle.x), area.x + area.width - width];
  const rows = [
    area.y + Math.min(INSET, look.group.titleHeight - height),
    middle.y,
    area.y + area.height - height,
  ];
  return rows.flatMap((y) => columns.map((x) => ({ x, y })));
}
