// What each gesture on the canvas asks of the server.
import { Direction, type Group, Kind, type Node, type Op, Role, Shape } from "../../api/types";
import { type Diagram, lineage, pick } from "../../room/state/diagram";
import { op } from "../../room/state/ops";
import { bounds, centre, holds, overlap, rectOf, type XY } from "../geometry/rect";
import { look, shapeLook, usualShape } from "../look";

const CLEARANCE = 24;

/** Adds a component or a note centred on `at`, or as near it as there is room, across the room's direction. */
export function addNode(
  diagram: Diagram,
  id: string,
  kind: "component" | "note",
  at: XY,
  direction?: Direction,
): Op[] {
  const shape = kind === "note" ? Shape.TEXT : Shape.RECTANGLE;
  const { minWidth: width, minHeight: height, defaultKicker } = shapeLook(shape);
  const rect = { x: Math.round(at.x - width / 2), y: Math.round(at.y - height / 2), width, height };
  const across = direction === Direction.DOWN ? "x" : "y";
  while (diagram.nodes.some((node) => overlap(rect, rectOf(node), CLEARANCE))) rect[across] += CLEARANCE;
  const text = kind === "note" ? { label: "Note" } : { label: "New component", kicker: defaultKicker };
  const group = groupAt(diagram, centre(rect))?.id;
  return [op.addNode({ id, ...text, shape, role: Role.COMPUTE, group, x: rect.x, y: rect.y })];
}

/** Moves nodes and groups. What is inside a moving group is carried along by it. */
export function move(diagram: Diagram, positions: ReadonlyMap<string, XY>): Op[] {
  const { nodes, groups } = outermost(diagram, new Set(positions.keys()));
  const moved = (item: Node | Group) => {
    const to = positions.get(item.id);
    return to && (to.x !== item.x || to.y !== item.y) ? [{ id: item.id, to }] : [];
  };
  return [
    ...groups.flatMap(moved).map(({ id, to }) => op.updateGroup(id, to)),
    ...nodes.flatMap(moved).map(({ id, to }) => op.updateNode(id, to)),
  ];
}

/** Ends a move. A node that was dropped inside another group's frame joins that group. */
export function drop(diagram: Diagram, positions: ReadonlyMap<string, XY>): Op[] {
  const joins = outermost(diagram, new Set(positions.keys())).nodes.flatMap((node) => {
    const group = groupAt(diagram, centre({ ...rectOf(node), ...positions.get(node.id) }));
    const joined =
      group && group.id !== node.group && !lineage(diagram.groups, group.id).some((id) => positions.has(id));
    return joined ? op.updateNode(node.id, { group: group.id }) : [];
  });
  return [...move(diagram, positions), ...joins];
}

/** Edges go first, since removing a node takes its edges with it. A group's members stay. */
export function remove(diagram: Diagram, ids: ReadonlySet<string>): Op[] {
  const { nodes, edges, groups } = pick(diagram, ids);
  return [
    ...edges.map(({ id }) => op.removeEdge(id)),
    ...nodes.map(({ id }) => op.removeNode(id)),
    ...groups.map(({ id }) => op.removeGroup(id)),
  ];
}

/** Puts a new group around a selection, inside the innermost group that holds all of it. */
export function enclose(diagram: Diagram, id: string, ids: ReadonlySet<string>): Op[] {
  const { nodes, groups } = outermost(diagram, ids);
  const inner = bounds([...nodes, ...groups].map(rectOf));
  if (!inner) return [];
  const homes = [...nodes.map((node) => node.group), ...groups.map((group) => group.parent)];
  const lineages = homes.map((home) => lineage(diagram.groups, home));
  const parent = lineages[0]?.find((candidate) => lineages.every((ids) => ids.includes(candidate)));
  const { padding, titleHeight } = look.group;
  const frame = {
    x: inner.x - padding,
    y: inner.y - titleHeight,
    width: inner.width + 2 * padding,
    height: inner.height + padding + titleHeight,
  };
  return [
    op.addGroup({ id, label: "New group", parent, ...frame }),
    ...nodes.map((node) => op.updateNode(node.id, { group: id })),
    ...groups.map((group) => op.updateGroup(group.id, { parent: id })),
  ];
}

/** The shape and kicker follow the new role, unless they were chosen or the kicker names a kind or technology. */
export function changeRole(node: Node, role: Role): Op {
  const shape = node.shape === usualShape(node.role) ? usualShape(role) : node.shape;
  const typed = node.kind !== Kind.UNSPECIFIED || node.technology !== "";
  const follows = !typed && node.kicker === shapeLook(node.shape).defaultKicker;
  const kicker = follows ? shapeLook(shape).defaultKicker : undefined;
  return op.updateNode(node.id, { role, shape, kicker });
}

/** Sets the replicas from what was typed, where blank means unknown. Unset if it is not a count. */
export function changeReplicas({ id }: Node, typed: string): Op | undefined {
  if (typed === "") return op.updateNode(id, { clearReplicas: true });
  return /^[1-9]\d{0,8}$/.test(typed) ? op.updateNode(id, { replicas: Number(typed) }) : undefined;
}

/** The node at a point, if any. */
export function nodeAt(diagram: Diagram, point: XY): Node | undefined {
  return diagram.nodes.findLast((node) => holds(rectOf(node), point));
}

function groupAt({ groups }: Diagram, point: XY): Group | undefined {
  const depth = (group: Group) => lineage(groups, group.id).length;
  return groups.filter((group) => holds(rectOf(group), point)).sort((a, b) => depth(b) - depth(a))[0];
}

/** The chosen nodes and groups that are not inside another chosen group. */
function outermost(diagram: Diagram, ids: ReadonlySet<string>): Pick<Diagram, "nodes" | "groups"> {
  const { nodes, groups } = pick(diagram, ids);
  const free = (home: string) => !lineage(diagram.groups, home).some((id) => ids.has(id));
  return {
    nodes: nodes.filter((node) => free(node.group)),
    groups: groups.filter((group) => free(group.parent)),
  };
}
