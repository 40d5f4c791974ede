import { create } from "@bufbuild/protobuf";
import { type Change, type Node, type Preview, PreviewSchema } from "../../api/types";

/**
 * Whether an update would keep nothing that its source had drawn. The files are then another design in the same
 * format, such as a second Mermaid chart, and not a newer state of the first.
 */
export function isAnotherDesign(nodes: Node[], update: Change): boolean {
  const source = update.nodes.find(({ before }) => !before)?.after?.origin?.source;
  const earlier = nodes.filter(({ origin }) => origin && origin.source === source);
  const lost = new Set(update.nodes.filter(({ after }) => !after?.origin).map(({ before }) => before?.id));
  return earlier.length > 0 && earlier.every(({ id }) => lost.has(id));
}

/** A change's effects on the canvas, in the form that a plan's preview has. */
export function previewOf(id: string, change: Change): Preview {
  const [nodes, edges, groups] = [effects(change.nodes), effects(change.edges), effects(change.groups)];
  return create(PreviewSchema, {
    planId: id,
    nodes: nodes.added,
    edges: edges.added,
    groups: groups.added,
    updatedNodes: nodes.updated,
    updatedEdges: edges.updated,
    updatedGroups: groups.updated,
    removedNodeIds: nodes.removed,
    removedEdgeIds: edges.removed,
    removedGroupIds: groups.removed,
  });
}

function effects<Item extends { id: string }>(deltas: { before?: Item; after?: Item }[]) {
  return {
    added: deltas.flatMap(({ before, after }) => (after && !before ? [after] : [])),
    updated: deltas.flatMap(({ before, after }) => (after && before ? [after] : [])),
    removed: deltas.flatMap(({ before, after }) => (before && !after ? [before.id] : [])),
  };
}
