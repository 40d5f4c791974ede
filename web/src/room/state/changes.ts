import { type Change, ChangeKind, Direction, type Room } from "../../api/types";

interface Delta<Item> {
  before?: Item;
  after?: Item;
  index: number;
}

/** The room after the next change in its log. Whatever the change leaves alone keeps its identity. */
export function applyChange(room: Room, change: Change): Room {
  const id = (item: { id: string }) => item.id;
  return {
    ...room,
    version: change.version,
    title: change.roomTitle || room.title,
    nodes: applyDeltas(room.nodes, change.nodes, id),
    edges: applyDeltas(room.edges, change.edges, id),
    groups: applyDeltas(room.groups, change.groups, id),
    flows: applyDeltas(room.flows, change.flows, id),
    decisions: applyDeltas(room.decisions, change.decisions, id),
    sections: applyDeltas(room.sections, change.sections, id),
    views: applyDeltas(room.views, change.views, id),
    direction: change.direction?.after ?? room.direction,
    records: applyDeltas(room.records, change.records, (record) => record.planId),
  };
}

/** Whether the change leaves the room as it is. */
export function isEmpty(change: Change): boolean {
  const { nodes, edges, groups, flows, decisions, sections, views, records, omissions, adoptions } = change;
  const lists = [nodes, edges, groups, flows, decisions, sections, views, records, omissions, adoptions];
  return !change.direction && lists.every(({ length }) => length === 0);
}

/** Whether the change was stored, and is not an undo that found nothing to take back. */
export function isReversible(change: Change | undefined): change is Change {
  return Boolean(change?.id && (change.kind !== ChangeKind.UNDO || change.undoes));
}

/** The change in a line, which for an undo says if it left something. */
export function headline({ summary, partial, undoes, redo, originalSummary }: Change): string {
  return partial && undoes ? `Partly ${redo ? "redid" : "undid"}: ${originalSummary}` : summary;
}

/** Removals and updates first, then insertions from the front, so each index is final. */
function applyDeltas<Item>(items: Item[], deltas: Delta<Item>[], keyOf: (item: Item) => string): Item[] {
  if (deltas.length === 0) return items;
  const replaced = new Map(deltas.flatMap(({ before, after }) => (before ? [[keyOf(before), after]] : [])));
  const result = items.flatMap((item) =>
    replaced.has(keyOf(item)) ? (replaced.get(keyOf(item)) ?? []) : item,
  );
  for (const { before, after, index } of deltas.toSorted((a, b) => a.index - b.index)) {
    if (after && !before) result.splice(index, 0, after);
  }
  return result;
}

/** What a change did to the saved views and the direction, which are no part of the design's difference. */
export function viewRemarks({ views, direction }: Change): string[] {
  const remarks = views.map(({ before, after }) => {
    if (!after) return `Deleted the view “${before?.title ?? ""}”`;
    if (!before) return `Saved the view “${after.title}”`;
    return before.title === after.title
      ? `Updated the view “${after.title}”`
      : `Renamed the view “${before.title}” to “${after.title}”`;
  });
  if (!direction) return remarks;
  return [
    ...remarks,
    `The layout now runs ${direction.after === Direction.DOWN ? "top-down" : "left to right"}`,
  ];
}
