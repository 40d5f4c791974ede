// Aligning and distributing a selection. Nothing changes its group.
import type { Op } from "../../api/types";
import type { Diagram } from "../../room/state/diagram";
import { type Axis, bounds, LENGTH, rectOf, type XY } from "../geometry/rect";
import { move } from "./edits";
import { type Item, outermost } from "./membership";

/** Lines up the point that is `share` of the way along each item: 0 for the start, 0.5 the middle, 1 the end. */
export function align(diagram: Diagram, ids: ReadonlySet<string>, axis: Axis, share: number): Op[] {
  const items = outermost(diagram, ids);
  const all = bounds(items.map(rectOf));
  if (!all) return [];
  const line = all[axis] + share * all[LENGTH[axis]];
  const places = items.map((item) => placed(item, axis, line - share * rectOf(item)[LENGTH[axis]]));
  return move(diagram, new Map(places));
}

/** Makes the gaps equal. The first and the last stay where they are. */
export function distribute(diagram: Diagram, ids: ReadonlySet<string>, axis: Axis): Op[] {
  const start = (item: Item) => rectOf(item)[axis];
  const length = (item: Item) => rectOf(item)[LENGTH[axis]];
  const items = outermost(diagram, ids).sort((a, b) => start(a) + length(a) / 2 - start(b) - length(b) / 2);
  const [first, last] = [items[0], items.at(-1)];
  if (!first || !last || items.length < 3) return [];
  const filled = items.reduce((sum, item) => sum + length(item), 0);
  const gap = (start(last) + length(last) - start(first) - filled) / (items.length - 1);
  const places = [];
  let next = start(first);
  for (const item of items) {
    places.push(placed(item, axis, next));
    next += length(item) + gap;
  }
  return move(diagram, new Map(places));
}

function placed(item: Item, axis: Axis, at: number): [string, XY] {
  const { x, y } = rectOf(item);
  return [item.id, { x, y, [axis]: Math.round(at) }];
}
