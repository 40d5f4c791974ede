import { type Edge, type Group, type Node, Shape } from "../../api/types";
import type { Diagram } from "../../room/state/diagram";
import { shapeLook } from "../look";

export interface XY {
  x: number;
  y: number;
}

export interface Rect extends XY {
  width: number;
  height: number;
}

export type Axis = keyof XY;

/** The name of a rectangle's length along each axis. */
export const LENGTH = { x: "width", y: "height" } as const;

/** Where a node or group is. Until the server has sized it, it has its shape's least size. */
export function rectOf(item: Node | Group): Rect {
  const { minWidth, minHeight } = shapeLook(shapeOf(item));
  return { x: item.x ?? 0, y: item.y ?? 0, width: item.width ?? minWidth, height: item.height ?? minHeight };
}

/** The points of these edges' routes, as rectangles of no size. */
export function routePoints(edges: Edge[]): Rect[] {
  return edges.flatMap(({ points }) => points.map(({ x, y }) => ({ x, y, width: 0, height: 0 })));
}

export function shapeOf(item: Node | Group): Shape {
  return "shape" in item ? item.shape : Shape.RECTANGLE;
}

export function centre({ x, y, width, height }: Rect): XY {
  return { x: x + width / 2, y: y + height / 2 };
}

export function distance(a: XY, b: XY): number {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

/** The point `length` along the way from `from` to `to`. */
export function towards(from: XY, to: XY, length: number): XY {
  const share = length / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export function holds({ x, y, width, height }: Rect, point: XY): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

export function overlap(a: Rect, b: Rect, gap: number): boolean {
  return (
    a.x < b.x + b.width + gap &&
    b.x < a.x + a.width + gap &&
    a.y < b.y + b.height + gap &&
    b.y < a.y + a.height + gap
  );
}

/** The smallest rectangle around all of these, if there are any. */
export function bounds(rects: Rect[]): Rect | undefined {
  if (rects.length === 0) return undefined;
  return rects.reduce((all, rect) => {
    const [x, y] = [Math.min(all.x, rect.x), Math.min(all.y, rect.y)];
    const right = Math.max(all.x + all.width, rect.x + rect.width);
    const bottom = Math.max(all.y + all.height, rect.y + rect.height);
    return { x, y, width: right - x, height: bottom - y };
  });
}

/** The smallest rectangle around everything in a diagram, if it holds anything. */
export function extent({ nodes, groups, edges }: Diagram): Rect | undefined {
  const labels = edges.flatMap(({ labelBox }) => labelBox ?? []);
  return bounds([...[...nodes, ...groups].map(rectOf), ...routePoints(edges), ...labels]);
}
