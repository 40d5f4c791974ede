// What each gesture on the canvas asks of the server.
import { Direction, Kind, type Node, type Op, Role, Shape } from "../../api/types";
import { type Diagram, lineage, pick } from "../../room/state/diagram";
import { op } from "../../room/state/ops";
import { bounds, centre, overlap, type Rect, rectOf, type XY } from "../geometry/rect";
import { shapeLook, usualShape } from "../look";
import {
  enter,
  fitsIn,
  frameAround,
  groupAt,
  isNode,
  type Item,
  outermost,
  parentAfterMove,
  parentOf,
  setParent,
  stationary,
  withContents,
} from "./membership";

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
  const wanted = { x: Math.round(at.x - width / 2), y: Math.round(at.y - height / 2), width, height };
  const place = freePlace(diagram, wanted, direction === Direction.DOWN ? "x" : "y");
  const text = kind === "note" ? { label: "Note" } : { label: "New component", kicker: defaultKicker };
  return [op.addNode({ id, ...text, shape, role: Role.COMPUTE, ...place })];
}

/** The first place from `wanted` on that covers nothing. It stays in the group there if the frame can grow. */
function freePlace(diagram: Diagram, wanted: Rect, across: "x" | "y"): XY & { group: string } {
  const chosen = groupAt(diagram.groups, centre(wanted));
  for (const rect = { ...wanted }; ; rect[across] += CLEARANCE) {
    if (diagram.nodes.some((node) => overlap(rect, rectOf(node), CLEARANCE))) continue;
    const beside = chosen && overlap(rect, rectOf(chosen), CLEARANCE) ? [chosen.id] : [];
    const under = groupAt(diagram.groups, centre(rect))?.id ?? "";
    const group = [...beside, under].find((id) => fitsIn(diagram, id, rect));
    if (group !== undefined) return { x: rect.x, y: rect.y, group };
  }
}

/** Moves nodes and groups. What is inside a moving group is carried along by it. */
export function move(diagram: Diagram, positions: ReadonlyMap<string, XY>): Op[] {
  return moves(diagram, positions).map(({ item, to }) =>
    (isNode(item) ? op.updateNode : op.updateGroup)(item.id, to),
  );
}

/** Ends a move. What was dropped in a frame joins that group, and what was dragged out of one leaves it. */
export function drop(diagram: Diagram, positions: ReadonlyMap<string, XY>): Op[] {
  const rest = stationary(diagram, new Set(positions.keys()));
  const arrivals = moves(diagram, positions).map((it) => ({
    ...it,
    wanted: parentAfterMove(rest.groups, it.item, it.to),
  }));
  const settled = new Map<string, XY>();
  const regrouped: Op[] = [];
  for (const wanted of new Set(arrivals.map((it) => it.wanted))) {
    const moved = arrivals.filter((it) => it.wanted === wanted);
    const area = bounds(moved.map(({ item, to }) => ({ ...rectOf(item), ...to })));
    if (!area) continue;
    const { parent, shift } = enter(rest, wanted, area);
    for (const { item, to } of moved) {
      settled.set(item.id, { x: to.x + shift.x, y: to.y + shift.y });
      if (parent !== parentOf(item)) regrouped.push(setParent(item, parent));
    }
  }
  return [...move(diagram, settled), ...regrouped];
}

function moves(diagram: Diagram, positions: ReadonlyMap<string, XY>): { item: Item; to: XY }[] {
  return outermost(diagram, new Set(positions.keys())).flatMap((item) => {
    const to = positions.get(item.id);
    return to && (to.x !== item.x || to.y !== item.y) ? [{ item, to }] : [];
  });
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

export function removeWithContents(diagram: Diagram, ids: ReadonlySet<string>): Op[] {
  const { nodes, groups } = withContents(diagram, ids);
  return remove(diagram, new Set([...ids, ...[...nodes, ...groups].map(({ id }) => id)]));
}

export function ungroup(diagram: Diagram, ids: ReadonlySet<string>): Op[] {
  return pick(diagram, ids).groups.map(({ id }) => op.removeGroup(id));
}

/** Puts a new group around a selection, inside the innermost group that holds all of it. */
export function enclose(diagram: Diagram, id: string, ids: ReadonlySet<string>): Op[] {
  const items = outermost(diagram, ids);
  const inner = bounds(items.map(rectOf));
  if (!inner) return [];
  const lineages = items.map((item) => lineage(diagram.groups, parentOf(item)));
  const parent = lineages[0]?.find((candidate) => lineages.every((ids) => ids.includes(candidate)));
  return [
    op.addGroup({ id, label: "New group", parent, ...frameAround(inner) }),
    ...items.map((item) => setParent(item, id)),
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
