import { navigate } from "wouter/use-browser-location";
import { adoptRoom } from "../../api/alternatives";
import { getRoom } from "../../api/rooms";
import { stored } from "../../lib/storage";
import type { RoomModel } from "../../room/state/RoomModel";
import type { UpdateModel } from "../../room/state/UpdateModel";

/** The address at which a room opens with a preview of adopting another. */
export function adoptionAddress(roomId: string, fromId: string): string {
  return `/rooms/${roomId}?adopt=${fromId}`;
}

export function comparisonAddress(roomId: string, otherId: string): string {
  return `/rooms/${roomId}/compare/${otherId}`;
}

/**
 * Previews the adoption that the address asks for, or that this tab had open before a reload. The request leaves
 * the address, so that Back does not ask again.
 */
export async function resumeAdoption(
  room: RoomModel,
  updates: UpdateModel,
  closed: AbortSignal,
): Promise<void> {
  const pending = stored("sessionStorage", `adoption.${room.id}`);
  const asked = new URLSearchParams(location.search).get("adopt");
  const fromId = asked ?? pending.get();
  if (!fromId) return;
  if (asked) navigate(location.pathname, { replace: true });
  const stop = updates.store.subscribe(({ update }) =>
    pending.set(update?.source.kind === "room" ? fromId : ""),
  );
  closed.addEventListener("abort", stop);
  await previewAdoption(room, updates, fromId);
}

/** Previews the other room as it is now. What is done there afterwards is not adopted unseen. */
async function previewAdoption(room: RoomModel, updates: UpdateModel, fromId: string): Promise<void> {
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
