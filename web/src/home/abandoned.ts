import { hasCode } from "../api/http";
import { deleteRoom, getRoom } from "../api/rooms";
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

/** Keeps a room that has something in it: the import was stored after all, or someone has drawn there. */
export async function deleteAbandoned(): Promise<void> {
  for (const id of noted()) {
    try {
      if ((await getRoom(id)).version === 0n) await deleteRoom(id);
    } catch (error) {
      if (!hasCode(error, "NOT_FOUND")) return;
    }
    const rest = noted().filter((other) => other !== id);
    drafts.set(PLACE, rest.length > 0 ? rest : undefined);
  }
}
