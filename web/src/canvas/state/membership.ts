// Which group something is in, and which it goes to. The server fits each frame around its members.
import type { Group, Node, Op } from "../../api/types";
import { type Diagram, lineage, pick } from "../../room/state/diagram";
import { op } from "../../room/state/ops";
import { bounds, centre, holds, overlap, type Rect, rectOf, type XY } from "../geometry/rect";
import { look } from "../look";

/** What has a place on the canvas. */
export type Item = Node | Group;

export function isNode(item: Item): item is Node {
  return "shape" in item;
}

/** The id of the group around an item, or empty. */
export function parentOf(item: Item): string {
  return isNode(item) ? item.group : item.parent;
}

export function setParent(item: Item, id: string): Op {
  return isNode(item) ? op.updateNode(item.id, { group: id }) : op.updateGroup(item.id, { parent: id });
}

/** What is directly inside a group, or with an empty id, at the top level. */
export function childrenOf({ nodes, groups }: Diagram, id: string): Item[] {
  return [...groups, ...nodes].filter((item) => parentOf(item) === id);
}

/** The chosen groups and nodes that are not inside another chosen group. */
export function outermost(diagram: Diagram, ids: ReadonlySet<string>): Item[] {
  const { nodes, groups } = pick(diagram, ids);
  return [...groups, ...nodes].filter(
    (item) => !lineage(diagram.groups, parentOf(item)).some((id) => ids.has(id)),
  );
}

/** The chosen nodes and groups, everything inside those groups, and the links among them all. */
export function withContents(diagram: Diagram, ids: ReadonlySet<string>): Diagram {
  const groups = diagram.groups.filter(({ id }) => lineage(diagram.groups, id).some((it) => ids.has(it)));
  const groupIds = new Set(groups.map(({ id }) => id));
  const nodes = diagram.nodes.filter(({ id, group }) => ids.has(id) || groupIds.has(group));
  const ends = new Set([...groupIds, ...nodes.map(({ id }) => id)]);
  const edges = diagram.edges.filter(({ source, target }) => ends.has(source) && ends.has(target));
  return { nodes, edges, groups };
}

/** The nodes and groups that stay where they are while these move. */
export function stationary(diagram: Diagram, ids: ReadonlySet<string>): Diagram {
  const { nodes, groups } = withContents(diagram, ids);
  const moving = new Set<Item>([...nodes, ...groups]);
  const stays = (item: Item) => !moving.has(item);
  return { nodes: diagram.nodes.filter(stays), groups: diagram.groups.filter(stays), edges: [] };
}

/** The innermost group at a point. With `toHold`, only one that is at least that large. */
export function groupAt(groups: Group[], point: XY, toHold?: Rect): Group | undefined {
  const area = ({ width, height }: Rect) => width * height;
  const depth = (group: Group) => lineage(groups, group.id).length;
  return groups
    .filter((group) => holds(rectOf(group), point) && (!toHold || area(rectOf(group)) >= area(toHold)))
    .sort((a, b) => depth(b) - depth(a) || area(rectOf(a)) - area(rectOf(b)))[0];
}

/** The group that an item belongs to after a move. That changes only when its middle crosses a frame. */
export function parentAfterMove(groups: Group[], item: Item, to: XY): string {
  const [before, after] = [rectOf(item), { ...rectOf(item), ...to }];
  const under = (rect: Rect) => groupAt(groups, centre(rect), isNode(item) ? undefined : rect)?.id ?? "";
  const own = groups.find(({ id }) => id === parentOf(item));
  const found = under(after);
  if (own && !holds(rectOf(own), centre(after))) return found;
  const isInOwn = !own || lineage(groups, found).includes(own.id);
  return isInOwn && found !== under(before) ? found : parentOf(item);
}

/**
 * How `area` gets into a group without stretching a frame over anything else: as it is, else shifted
 * into the present frame. If neither will do, it goes to the next group out.
 */
export function enter(diagram: Diagram, id: string, area: Rect): { parent: string; shift: XY } {
  const frames = framesOf(diagram, id);
  for (const [index, group] of frames.entries()) {
    const shift = [{ x: 0, y: 0 }, shiftInto(contentArea(rectOf(group)), area)].find(
      ({ x, y }) => !coversOthers(diagram, frames.slice(index), { ...area, x: area.x + x, y: area.y + y }),
    );
    if (shift) return { parent: group.id, shift };
  }
  return { parent: "", shift: { x: 0, y: 0 } };
}

/** Whether `area` can be in a group, or at the top level, with no frame lying over what it does not hold. */
export function fitsIn(diagram: Diagram, id: string, area: Rect): boolean {
  const isOnFrame = diagram.groups.some((group) => group.parent === id && overlap(area, rectOf(group), 0));
  return !isOnFrame && !coversOthers(diagram, framesOf(diagram, id), area);
}

/** A group and those around it, innermost first. */
function framesOf({ groups }: Diagram, id: string): Group[] {
  return lineage(groups, id).flatMap((it) => groups.filter((group) => group.id === it));
}

const { padding, titleHeight } = look.group;

export function frameAround({ x, y, width, height }: Rect): Rect {
  return {
    x: x - padding,
    y: y - titleHeight,
    width: width + 2 * padding,
    height: height + padding + titleHeight,
  };
}

export function contentArea({ x, y, width, height }: Rect): Rect {
  return {
    x: x + padding,
    y: y + titleHeight,
    width: width - 2 * padding,
    height: height - padding - titleHeight,
  };
}

/** Whether one of these nested frames, innermost first, would grow over a neighbour to hold `area`. */
function coversOthers(diagram: Diagram, [group, ...outer]: Group[], area: Rect): boolean {
  if (!group) return false;
  const frame = rectOf(group);
  const grown = bounds([frame, frameAround(area)]) ?? frame;
  const isCovered = (other: Rect) => overlap(grown, other, 0) && !overlap(frame, other, 0);
  return childrenOf(diagram, group.parent).map(rectOf).some(isCovered) || coversOthers(diagram, outer, grown);
}

function shiftInto(outer: Rect, inner: Rect): XY {
  const along = (axis: "x" | "y", size: "width" | "height") =>
    Math.max(outer[axis], Math.min(inner[axis], outer[axis] + outer[size] - inner[size])) - inner[axis];
  return { x: along("x", "width"), y: along("y", "height") };
}
