import { navigate } from "wouter/use-browser-location";
import { adoptRoom } from "../../api/alternatives";
import { getRoom } from "../../api/rooms";
import type { RoomModel } from "../../room/state/RoomModel";
import type { UpdateModel } from "../../room/state/UpdateModel";

/** The address at which a room opens with a preview of adopting another. */
export function adoptionAddress(roomId: string, fromId: string): string {
  return `/rooms/${roomId}?adopt=${fromId}`;
}

export function comparisonAddress(roomId: string, otherId: string): string {
  return `/rooms/${roomId}/compare/${otherId}`;
}

/** The id of the room that the page was opened to adopt. It leaves the address, so that Back does not ask again. */
export function takeAdoptionRequest(): string | undefined {
  const id = new URLSearchParams(location.search).get("adopt");
  if (id) navigate(location.pathname, { replace: true });
  return id ?? undefined;
}

/** Previews the other room as it is now. What is done there afterwards is not adopted unseen. */
export async function previewAdoption(room: RoomModel, updates: UpdateModel, fromId: string): Promise<void> {
  const job = { name: "the alternative", failure: "The alternative could not be adopted." };
  await updates.work(job, async () => {
    const from = await getRoom(fromId);
    const dryRun = () => adoptRoom(room.id, from, { dryRun: true, skipDecision: true });
    updates.offer(await updates.workOut({ kind: "room", room: from, job, dryRun }));
  });
}

/** The id of the other room, if this is the decision to adopt it or to turn it down. */
export function alternativeOf(decisionId: string): string | undefined {
  return /^adopt-([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/.exec(decisionId)?.[1];
}
