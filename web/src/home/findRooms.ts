import { listRooms } from "../api/rooms";
import type { RoomInfo } from "../api/types";

const MAX_PAGE_SIZE = 200;

/** Up to `wanted` rooms with `query` in their title, last edited first. */
export async function findRooms(query: string, wanted: number) {
  // A room that is edited between two pages may be on both.
  const rooms = new Map<string, RoomInfo>();
  let pageToken = "";
  // A page of a search may be short or empty without being the last.
  do {
    const pageSize = Math.min(wanted - rooms.size, MAX_PAGE_SIZE);
    const page = await listRooms({ query, order: "edited", pageSize, pageToken });
    for (const room of page.rooms) rooms.set(room.id, room);
    pageToken = page.nextPageToken;
  } while (pageToken && rooms.size < wanted);
  return { query, rooms: [...rooms.values()], more: pageToken !== "" };
}
