// What a change or a waiting write does to a room, so that its undo can be shown before the server answers.
import type { Room } from "../../api/types";
import { same } from "../../lib/same";

export const LISTS = ["nodes", "edges", "groups", "flows", "decisions", "sections", "views"] as const;

interface Item {
  id: string;
}

interface Delta {
  before?: Item;
  after?: Item;
  index: number;
}

/** A `Change` is one. */
export type Effect = Record<(typeof LISTS)[number], Delta[]>;

function byList<Value>(make: (list: keyof Effect) => Value): Record<keyof Effect, Value> {
  return Object.fromEntries(LISTS.map((list) => [list, make(list)])) as Record<keyof Effect, Value>;
}

/** An item counts as changed if it is another object. */
export function effectBetween(earlier: Room, later: Room): Effect {
  return byList((list) => {
    const deltas = new Map<string, Delta>();
    earlier[list].forEach((before, index) => deltas.set(before.id, { before, index }));
    later[list].forEach((after, index) => deltas.set(after.id, { ...deltas.get(after.id), after, index }));
    return [...deltas.values()].filter(({ before, after }) => before !== after);
  });
}

export function inverse(effect: Effect): Effect {
  return byList((list) =>
    effect[list].map(({ before, after, index }) => ({ before: after, after: before, index })),
  );
}

/** Applying it twice changes nothing more. As in the server's undo, a value that was changed since stays. */
export function applyEffect(room: Room, effect: Effect): Room {
  const result = { ...room, ...byList((list) => applyDeltas(room[list], effect[list])) } as Room;
  const ends = new Set([...result.nodes, ...result.groups].map(({ id }) => id));
  return { ...result, edges: result.edges.filter((edge) => ends.has(edge.source) && ends.has(edge.target)) };
}

function applyDeltas(items: Item[], deltas: Delta[]): Item[] {
  if (deltas.length === 0) return items;
  const changed = new Map(deltas.map((delta) => [delta.before?.id, delta]));
  const result = items.flatMap((item) => {
    const { before, after } = changed.get(item.id) ?? {};
    if (!before) return item;
    return after ? update(item, before, after) : [];
  });
  const present = new Set(items.map(({ id }) => id));
  for (const { before, after, index } of deltas.toSorted((a, b) => a.index - b.index)) {
    if (after && !before && !present.has(after.id)) result.splice(index, 0, after);
  }
  return result;
}

function update(item: Item, before: Item, after: Item): Item {
  const fields = Object.keys({ ...before, ...after }) as (keyof Item)[];
  const untouched = fields.filter((field) => same(item[field], before[field]));
  return { ...item, ...Object.fromEntries(untouched.map((field) => [field, after[field]])) };
}
