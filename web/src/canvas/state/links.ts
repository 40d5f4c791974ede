// Where the end of a link lands when it is let go.
import { type Edge, type Op, Side } from "../../api/types";
import { type Diagram, lineage } from "../../room/state/diagram";
import { op } from "../../room/state/ops";
import { centre, distance, holds, type Rect, rectOf, type XY } from "../geometry/rect";
import { groupAt, type Item, parentOf } from "./membership";

export type End = "source" | "target";

export interface Landing {
  item: Item;
  /** Left to the server if unset. */
  side?: Side;
}

/** An end that is let go this near the middle of a side takes that side. */
const SIDE_REACH = 14;

/**
 * The node at a point, or else the innermost group, for a link whose other end is `fixed`. A group is
 * not linked to what it holds, and a loop needs a side, so that a slip of the hand draws nothing.
 */
export function landingAt(diagram: Diagram, point: XY, fixed: string): Landing | undefined {
  const { nodes, groups } = diagram;
  const item =
    nodes.findLast((node) => holds(rectOf(node), point) || sideAt(rectOf(node), point)) ??
    groups.findLast((group) => sideAt(rectOf(group), point)) ??
    groupAt(groups, point);
  const other = [...nodes, ...groups].find(({ id }) => id === fixed);
  if (!item || !other) return undefined;
  const isInside = (inner: Item, outer: Item) => lineage(groups, parentOf(inner)).includes(outer.id);
  const side = sideAt(rectOf(item), point);
  if (isInside(item, other) || isInside(other, item) || (item === other && !side)) return undefined;
  return { item, side };
}

/** Moves one end of a link. It keeps its id, and so its label and its steps in flows. */
export function reconnect(edge: Edge, end: End, { item: { id }, side }: Landing): Op[] {
  const sideField = `${end}Side` as const;
  if (id === edge[end] && (!side || side === edge[sideField])) return [];
  return [op.updateEdge(edge.id, { [end]: id, [sideField]: side })];
}

export function reverse({ id, source, target }: Edge): Op {
  return op.updateEdge(id, { source: target, target: source });
}

/** The middle of each side. */
export function sidesOf(rect: Rect): [Side, XY][] {
  const { x, y } = centre(rect);
  return [
    [Side.TOP, { x, y: rect.y }],
    [Side.RIGHT, { x: rect.x + rect.width, y }],
    [Side.BOTTOM, { x, y: rect.y + rect.height }],
    [Side.LEFT, { x: rect.x, y }],
  ];
}

function sideAt(rect: Rect, point: XY): Side | undefined {
  return sidesOf(rect).find(([, middle]) => distance(middle, point) <= SIDE_REACH)?.[0];
}
