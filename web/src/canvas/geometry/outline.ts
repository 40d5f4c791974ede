// The outlines of shapes, as `shared/render` draws them: a rectangle with a piece cut from each corner.
import { type Group, type Node, Shape } from "../../api/types";
import { look } from "../look";
import { centre, distance, type Rect, rectOf, shapeOf, towards, type XY } from "./rect";

export interface Outline extends Rect {
  shape: Shape;
}

export function outlineOf(item: Node | Group): Outline {
  return { ...rectOf(item), shape: shapeOf(item) };
}

/** The width and height of the piece cut from each corner. */
export function corner({ shape, width, height }: Outline): XY {
  const [x, y] = [width / 2, height / 2];
  const round = (radius: number) => ({ x: Math.min(radius, x, y), y: Math.min(radius, x, y) });
  switch (shape) {
    case Shape.TEXT:
      return round(look.note.cornerRadius);
    case Shape.PILL:
      return round(y);
    case Shape.CYLINDER:
      return { x, y: Math.min(look.node.cylinderCap, y / 2) };
    case Shape.HEXAGON:
      return { x: Math.min(look.node.hexagonPoint, x / 2), y };
    case Shape.DIAMOND:
    case Shape.CIRCLE:
      return { x, y };
    default:
      return round(look.node.cornerRadius);
  }
}

export function hasStraightCorners({ shape }: Outline): boolean {
  return shape === Shape.HEXAGON || shape === Shape.DIAMOND;
}

/** An outline with straight corners as an SVG polygon, measured from its own top left corner. */
export function polygonPoints(outline: Outline): string {
  const { width, height } = outline;
  const { x, y } = corner(outline);
  return `${x},0 ${width - x},0 ${width},${y} ${width - x},${height} ${x},${height} 0,${y}`;
}

function contains(outline: Outline, point: XY): boolean {
  const [middle, cut] = [centre(outline), corner(outline)];
  // How far into a corner the point is, from 0 where the corner starts to 1 at the border.
  const x = Math.max(0, 1 + (Math.abs(point.x - middle.x) - outline.width / 2) / cut.x);
  const y = Math.max(0, 1 + (Math.abs(point.y - middle.y) - outline.height / 2) / cut.y);
  return (hasStraightCorners(outline) ? x + y : Math.hypot(x, y)) <= 1;
}

/** Where the line from `from` through `end` meets the outline, or `end` if it does not. */
export function meet(outline: Outline, from: XY, end: XY): XY {
  const middle = centre(outline);
  const holdsAt = (length: number) => contains(outline, towards(from, end, length));
  let outside = 0;
  let inside =
    ((middle.x - from.x) * (end.x - from.x) + (middle.y - from.y) * (end.y - from.y)) / distance(from, end);
  if (!(inside > 0) || holdsAt(outside) || !holdsAt(inside)) return end;
  while (inside - outside > 0.1) {
    const half = (outside + inside) / 2;
    if (holdsAt(half)) inside = half;
    else outside = half;
  }
  return towards(from, end, inside);
}
