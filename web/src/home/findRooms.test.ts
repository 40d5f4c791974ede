import { expect, test } from "vitest";
import { ListRoomsResponseSchema } from "../api/types";
import { ok, serve } from "../testing";
import { findRooms } from "./findRooms";

const page = (ids: string[], nextPageToken = "") =>
  ok(ListRoomsResponseSchema, { rooms: ids.map((id) => ({ id })), nextPageToken });

test("a search reads on past short and empty pages, and lists a room once", async () => {
  const asked = serve(page(["a"], "1"), page([], "2"), page(["a", "b"], "3"), page(["c"], "4"));
  const { rooms, more } = await findRooms("shop", 3);
  expect([rooms.map(({ id }) => id), more]).toEqual([["a", "b", "c"], true]);
  expect(asked.at(-1)?.url).toBe("/v1/rooms?query=shop&order=edited&pageSize=1&pageToken=3");
});
