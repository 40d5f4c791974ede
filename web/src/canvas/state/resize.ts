// Resizing. A frame always fits its members, so a group is resized by arranging them anew.
import type { Op } from "../../api/types";
import type { Diagram } from "../../room/state/diagram";
import { op } from "../../room/state/ops";
import { type Axis, bounds, centre, LENGTH, type Rect, rectOf } from "../geometry/rect";
import { childrenOf, contentArea, frameAround, isNode, type Item } from "./membership";

export const LEAST_SIZE = { width: 48, height: 32 };
/** Members are not pushed closer together than this. */
const LEAST_GAP = 16;

/** Gives a node or a group the rectangle `wanted`, or the nearest that it can have. */
export function resize(diagram: Diagram, id: string, wanted: Rect): Op[] {
  const item = [...diagram.nodes, ...diagram.groups].find((it) => it.id === id);
  return item ? resizeItem(diagram, item, wanted).ops : [];
}

function resizeItem(diagram: Diagram, item: Item, wanted: Rect): { rect: Rect; ops: Op[] } {
  const from = rectOf(item);
  const members = isNode(item) ? [] : childrenOf(diagram, item.id);
  if (members.length === 0) {
    const least = isNode(item) ? LEAST_SIZE : frameAround({ ...from, ...LEAST_SIZE });
    const rect = rounded({
      ...from,
      ...atLeast(least, from, wanted, "x"),
      ...atLeast(least, from, wanted, "y"),
    });
    return { rect, ops: isSame(rect, from) ? [] : [setRect(item, rect)] };
  }

  let rects = members.map(rectOf);
  for (const axis of ["x", "y"] as const) {
    if (wanted[LENGTH[axis]] === from[LENGTH[axis]]) continue;
    rects = rearrange(rects, contentArea(wanted), axis, wanted[axis] !== from[axis]);
  }
  const placed = members.map((member, index) => {
    const [before, to] = [rectOf(member), rounded(rects[index] ?? rectOf(member))];
    const keepsSize = to.width === before.width && to.height === before.height;
    const { rect, ops } = keepsSize ? { rect: to, ops: [] } : resizeItem(diagram, member, to);
    return { rect, changed: !isSame(rect, before), ops: ops.length > 0 ? ops : [setRect(member, rect)] };
  });
  if (!placed.some(({ changed }) => changed)) return { rect: from, ops: [] };
  const rect = frameAround(bounds(placed.map((member) => member.rect)) ?? from);
  // The frame goes first, because moving it carries its members.
  return { rect, ops: [setRect(item, rect), ...placed.flatMap(({ ops }) => ops)] };
}

/** Fills `area` along one axis, by changing the gaps. Where there are none, as across a column, by stretching. */
function rearrange(rects: Rect[], area: Rect, axis: Axis, keepsEnd: boolean): Rect[] {
  const length = LENGTH[axis];
  const lastStart = Math.max(...rects.map((rect) => rect[axis]));
  const hasGaps = rects.some((rect) => rect[axis] + rect[length] <= lastStart);
  const scaled = (hasGaps ? spread : stretch)(rects, area[length], axis);
  const all = bounds(scaled) ?? area;
  const shift = area[axis] - all[axis] + (keepsEnd ? area[length] - all[length] : 0);
  return scaled.map((rect) => ({ ...rect, [axis]: rect[axis] + shift }));
}

/** Scales the distances between middles, so that what was in line stays in line. */
function spread(rects: Rect[], total: number, axis: Axis): Rect[] {
  const [length, across] = [LENGTH[axis], axis === "x" ? "y" : "x"] as const;
  let [filling, least] = [Infinity, 0];
  for (const a of rects) {
    for (const b of rects) {
      const halves = (a[length] + b[length]) / 2;
      const apart = b[axis] - a[axis] + (b[length] - a[length]) / 2;
      if (apart <= 0) continue;
      filling = Math.min(filling, (total - halves) / apart);
      const couldCollide =
        a[across] < b[across] + b[LENGTH[across]] && b[across] < a[across] + a[LENGTH[across]];
      if (couldCollide) least = Math.max(least, Math.min(1, (halves + LEAST_GAP) / apart));
    }
  }
  const scale = Math.max(filling, least);
  return rects.map((rect) => ({ ...rect, [axis]: centre(rect)[axis] * scale - rect[length] / 2 }));
}

function stretch(rects: Rect[], total: number, axis: Axis): Rect[] {
  const length = LENGTH[axis];
  const least = Math.min(1, LEAST_SIZE[length] / Math.min(...rects.map((rect) => rect[length])));
  const scale = Math.max(least, total / (bounds(rects)?.[length] ?? total));
  return rects.map((rect) => ({ ...rect, [axis]: rect[axis] * scale, [length]: rect[length] * scale }));
}

/** One axis of `wanted`. The side that was not dragged stays put. */
function atLeast(least: typeof LEAST_SIZE, from: Rect, wanted: Rect, axis: Axis): Partial<Rect> {
  const name = LENGTH[axis];
  const length = Math.max(wanted[name], Math.min(least[name], from[name]));
  const start = wanted[axis] === from[axis] ? from[axis] : wanted[axis] + wanted[name] - length;
  return { [axis]: start, [name]: length };
}

function setRect(item: Item, rect: Rect): Op {
  return (isNode(item) ? op.updateNode : op.updateGroup)(item.id, rect);
}

function rounded({ x, y, width, height }: Rect): Rect {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}

function isSame(a: Rect, b: Rect): boolean {
  return a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;
}
