import { hasCode } from "../api/http";
import { deleteRoom, getRoom } from "../api/rooms";
import type { Change, Room } from "../api/types";
import { drafts } from "../lib/drafts";

// Rooms that were made for an import and not filled. When the network is why, they cannot be deleted
// at once, so they are noted and deleted when the list is next loaded.

const PLACE = "home/abandoned";

function noted(): string[] {
  return (drafts.get(PLACE) as string[] | undefined) ?? [];
}

export function abandon(roomId: string): void {
  drafts.set(PLACE, [...noted(), roomId]);
}

/** Of a room, or of the change that an import made. */
export function holdsNothing({ nodes, groups, sections, decisions }: Room | Change): boolean {
  return [nodes, groups, sections, decisions].every(({ length }) => length === 0);
}

/** Keeps a room that has something in it: the import was stored after all, or someone has drawn there. */
export async function deleteAbandoned(): Promise<void> {
  for (const id of noted()) {
    try {
      if (holdsNothing(await getRoom(id))) await deleteRoom(id);
    } catch (error) {
      if (!hasCode(error, "NOT_FOUND")) return;
    }
    const rest = noted().filter((other) => other !== id);
    drafts.set(PLACE, rest.length > 0 ? rest : undefined);
  }
}
