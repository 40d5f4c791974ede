import { look } from "../look";
import { overlap, type Rect } from "./rect";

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

/**
 * Where each group's name goes when it is drawn `scale` times its size: over its title, or else lower in its
 * frame. Larger groups choose first, and a name that would cover another is left out.
 */
export function placeNames(areas: Area[], scale: number): Area[] {
  const placed: Area[] = [];
  for (const area of areas.toSorted((a, b) => b.width * b.height - a.width * a.height)) {
    if (area.width < LEAST_WIDTH * scale) continue;
    const widest = Math.max(NAME.widest * scale, area.width);
    const width = Math.min((area.label.length * NAME.letter + NAME.padding) * scale, widest);
    const height = NAME.height * scale;
    const middle = { x: area.x + (area.width - width) / 2, y: area.y + (area.height - height) / 2 };
    const title = {
      x: Math.min(area.x + 6, middle.x),
      y: area.y + Math.min(6, look.group.titleHeight - height),
    };
    const spots = area.collapsed ? [middle] : [title, middle, { ...title, y: area.y + area.height - height }];
    const free = spots
      .map((spot) => ({ ...area, ...spot, width, height }))
      .find((name) => !placed.some((other) => overlap(name, other, 0)));
    if (free) placed.push(free);
  }
  return placed;
}
