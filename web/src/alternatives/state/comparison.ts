import { compareRooms } from "../../api/alternatives";
import { getRoom, reviewRoom } from "../../api/rooms";
import type { Difference, Finding, Load, Review, Room } from "../../api/types";

export interface Side {
  room: Room;
  review: Review;
}

export interface Comparison {
  sides: [Side, Side];
  /** From the first side to the second. */
  difference: Difference;
}

/** Everything in it is of the same two versions, whatever is edited meanwhile. */
export async function loadComparison(firstId: string, secondId: string): Promise<Comparison> {
  const [first, second] = await Promise.all([getRoom(firstId), getRoom(secondId)]);
  const side = async (room: Room) => ({ room, review: await reviewRoom(room.id, room.version) });
  const [one, other, difference] = await Promise.all([
    side(first),
    side(second),
    compareRooms(second, first),
  ]);
  return { sides: [one, other], difference };
}

/** The findings of `side` that `other` has too, and the rest. */
export function splitFindings(side: Side, other: Side): { own: Finding[]; shared: Finding[] } {
  const counterpart = counterparts(side.room, other.room);
  const key = (rule: string, ids: (string | undefined)[]) => JSON.stringify([rule, ids.toSorted()]);
  const theirs = new Set(other.review.findings.map(({ rule, ids }) => key(rule, ids)));
  const isShared = ({ rule, ids }: Finding) => theirs.has(key(rule, ids.map(counterpart)));
  const { findings } = side.review;
  return { own: findings.filter((finding) => !isShared(finding)), shared: findings.filter(isShared) };
}

export interface LoadRow {
  key: string;
  name: string;
  loads: [Load | undefined, Load | undefined];
}

/** A row for each component that has a load on either side. */
export function pairLoads([first, second]: [Side, Side]): LoadRow[] {
  const counterpart = counterparts(second.room, first.room);
  const unpaired = new Map(first.review.loads.map((load) => [load.id, load]));
  const nameIn = ({ room }: Side, id: string) => parts(room).find((part) => part.id === id)?.label ?? id;
  const rows = second.review.loads.map((load): LoadRow => {
    const twin = unpaired.get(counterpart(load.id) ?? "");
    if (twin) unpaired.delete(twin.id);
    return { key: `second ${load.id}`, name: nameIn(second, load.id), loads: [twin, load] };
  });
  for (const load of unpaired.values())
    rows.push({ key: `first ${load.id}`, name: nameIn(first, load.id), loads: [load, undefined] });
  return rows;
}

/** For a part of `room`, the id of the same in `other`. A copy keeps its ids, and unrelated rooms share only names. */
function counterparts(room: Room, other: Room): (id: string) => string | undefined {
  const labelsOf = (it: Room) => new Map(parts(it).map(({ id, label }) => [id, label.toLowerCase()]));
  const [labels, theirs] = [labelsOf(room), labelsOf(other)];
  const named = new Map([...theirs].map(([id, label]) => [label, id]));
  return (id) => {
    const label = labels.get(id) ?? "";
    if (theirs.get(id) === label) return id;
    return named.get(label) ?? (theirs.has(id) ? id : undefined);
  };
}

function parts({ nodes, groups }: Room) {
  return [...nodes, ...groups];
}
