import type { Edge, Group, Node, Preview } from "../../api/types";
import type { Diagram } from "../../room/state/diagram";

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
  return { diagram: { nodes, edges, groups }, marks };
}

function describeNode(before: Node, after: Node): string | undefined {
  if (before.label !== after.label) return `Renamed from ${before.label}`;
  if (before.role !== after.role) return "New role";
  if (before.x !== after.x || before.y !== after.y || before.group !== after.group) return "Moves here";
  return undefined;
}

/** A new route alone is not worth pointing out. */
function describeEdge(before: Edge, after: Edge): string | undefined {
  return before.source !== after.source || before.target !== after.target ? "Reconnected" : undefined;
}
