import type { Edge, Group, Node, Preview } from "../../api/types";
import { count } from "../../lib/format";
import type { Diagram } from "../../room/state/diagram";
import { overlap, rectOf } from "../geometry/rect";
import { kindName } from "../kinds";

/** What drawing the plan would do to one node, edge or group. */
export interface Mark {
  effect: "added" | "changed" | "removed";
  /** A few words to show beside it. */
  caption?: string;
}

const ADDED: Mark = { effect: "added" };
const REMOVED: Mark = { effect: "removed", caption: "Will be removed" };

/** The diagram as the plan would leave it, with what it removes still in place, and each effect marked. */
export function overlay(
  diagram: Diagram,
  preview: Preview | undefined,
): { diagram: Diagram; marks: ReadonlyMap<string, Mark> } {
  const marks = new Map<string, Mark>();
  if (!preview) return { diagram, marks };

  function merge<Item extends Node | Edge | Group>(
    present: Item[],
    added: Item[],
    updated: Item[],
    describe?: (before: Item, after: Item) => string | undefined,
  ): Item[] {
    const updates = new Map(updated.map((item) => [item.id, item]));
    const kept = present.map((before) => {
      const after = updates.get(before.id);
      const caption = after && describe?.(before, after);
      if (caption) marks.set(before.id, { effect: "changed", caption });
      return after ?? before;
    });
    const taken = new Set(present.map(({ id }) => id));
    const ghosts = added.filter(({ id }) => !taken.has(id));
    for (const { id } of ghosts) marks.set(id, ADDED);
    return [...kept, ...ghosts];
  }

  const nodes = merge(diagram.nodes, preview.nodes, preview.updatedNodes, describeNode);
  const edges = merge(diagram.edges, preview.edges, preview.updatedEdges, describeEdge);
  const groups = merge(diagram.groups, preview.groups, preview.updatedGroups);
  for (const id of [...preview.removedNodeIds, ...preview.removedEdgeIds, ...preview.removedGroupIds])
    marks.set(id, REMOVED);
  return { diagram: { nodes: giveWay(nodes, marks), edges, groups }, marks };
}

/** Where the plan puts a node in the place of one that it removes, only the newcomer is shown, and it says so. */
function giveWay(nodes: Node[], marks: Map<string, Mark>): Node[] {
  const arriving = nodes.filter(({ id }) => marks.has(id) && marks.get(id) !== REMOVED);
  return nodes.filter((node) => {
    const heir =
      marks.get(node.id) === REMOVED && arriving.find((other) => overlap(rectOf(node), rectOf(other), 0));
    const mark = heir && marks.get(heir.id);
    if (!mark) return true;
    const caption = mark.caption ? `${mark.caption}; replaces ${node.label}` : `Replaces ${node.label}`;
    marks.set(heir.id, { ...mark, caption });
    return false;
  });
}

function describeNode(before: Node, after: Node): string | undefined {
  const retooled = before.technology !== after.technology;
  // An old "Name (Technology)" label loses its brackets with the technology, which is no rename.
  if (before.label !== after.label && !(retooled && before.label.startsWith(`${after.label} (`)))
    return `Renamed from ${before.label}`;
  if (retooled) return before.technology ? `Was ${before.technology}` : "New technology";
  if (before.kind !== after.kind) return `New kind: ${kindName(after.kind) || "not stated"}`;
  if (before.replicas !== after.replicas)
    return after.replicas === undefined ? "Replicas unknown" : `Now ${count(after.replicas, "replica")}`;
  if (before.responsibility !== after.responsibility) return "New responsibility";
  if (before.role !== after.role) return "New role";
  if (before.x !== after.x || before.y !== after.y || before.group !== after.group) return "Moves here";
  return undefined;
}

/** A new route alone is not worth pointing out. */
function describeEdge(before: Edge, after: Edge): string | undefined {
  if (before.source !== after.source || before.target !== after.target) return "Reconnected";
  if (before.delivery !== after.delivery || before.arrow !== after.arrow) return "Changed";
  return before.label !== after.label ? "Relabelled" : undefined;
}
