import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { expect, test, vi } from "vitest";
import { ChangeSchema, ReviewSchema, RoomSchema } from "../../api/types";
import { RoomModel } from "../../room/state/RoomModel";
import { edge, node, ok, refusal, serve } from "../../testing";
import { findingKey } from "./findings";
import { ReviewModel } from "./ReviewModel";

const [api, db, link] = [node("api"), node("db"), edge("api", "db")];
const answer = (version: bigint, fields: MessageInitShape<typeof ReviewSchema> = {}) =>
  ok(ReviewSchema, { ...fields, version });

/** A room at version 1 whose first review has arrived. */
async function reviewed(first = answer(1n)) {
  serve(ok(RoomSchema, { version: 1n, nodes: [api, db], edges: [link] }), first);
  const room = new RoomModel("r");
  await room.refresh();
  const model = new ReviewModel(room);
  model.follow();
  await vi.waitUntil(() => model.state.review);
  const change = (fields: MessageInitShape<typeof ChangeSchema>) =>
    room.receive(create(ChangeSchema, { ...fields, version: (room.state.room?.version ?? 0n) + 1n }));
  const rename = (label: string) => change({ nodes: [{ before: api, after: { ...api, label } }] });
  return { room, model, change, rename };
}

function held() {
  let release: (response: Response) => void = () => undefined;
  const response = new Promise<Response>((resolve) => (release = resolve));
  return { response, release };
}

test("a move asks for no review, and a move into a group does", async () => {
  const { change } = await reviewed();
  const asked = serve(answer(3n));
  change({
    nodes: [{ before: api, after: { ...api, x: 500 } }],
    edges: [{ before: link, after: { ...link, points: [] } }],
  });
  expect(asked).toEqual([]);
  change({ nodes: [{ before: api, after: { ...api, x: 500, group: "dmz" } }] });
  expect(asked).toHaveLength(1);
});

test("changes that arrive during a request share the next one", async () => {
  const { model, rename } = await reviewed();
  const slow = held();
  const asked = serve(slow.response, answer(5n));
  ["a", "b", "c", "d"].forEach(rename);
  expect(model.state.review?.version).toBe(1n);
  slow.release(answer(2n));
  await vi.waitUntil(() => model.state.review?.version === 5n);
  expect(asked.map(({ url }) => url)).toEqual([
    "/v1/rooms/r/review?version=2",
    "/v1/rooms/r/review?version=5",
  ]);
});

test("the answer about one failure is never shown for another", async () => {
  const { model } = await reviewed();
  const [first, second] = [held(), held()];
  const asked = serve(first.response, second.response);
  model.suppose("api");
  model.suppose("db");
  first.release(answer(1n, { stopped: ["api"] }));
  await vi.waitUntil(() => asked.length === 2);
  expect(model.state.outage).toBeUndefined();
  second.release(answer(1n, { stopped: ["db"] }));
  await vi.waitFor(() => expect(model.state.outage?.stopped).toEqual(["db"]));
});

test("leaving a what-if asks nothing, and returning to it asks again", async () => {
  const { model } = await reviewed();
  const asked = serve(answer(1n), answer(1n));
  model.suppose("db");
  await vi.waitUntil(() => model.state.outage);
  model.suppose(undefined);
  expect(asked).toHaveLength(1);
  model.suppose("db");
  await vi.waitUntil(() => model.state.outage);
});

test("a what-if and a highlight end with what they are about", async () => {
  const { model, change, rename } = await reviewed(answer(1n, { findings: [{ rule: "unconnected" }] }));
  serve(answer(2n), answer(2n), answer(3n));
  model.choose(model.state.review?.findings.map(findingKey)[0]);
  expect(model.state.chosen).toBeDefined();
  rename("API");
  await vi.waitUntil(() => model.state.chosen === undefined);
  model.suppose("db");
  await vi.waitUntil(() => model.state.outage);
  change({ nodes: [{ before: db }] });
  expect(model.state).toMatchObject({ failed: undefined, outage: undefined });
});

test("an answer about the room as it is now is not shown for an earlier version", async () => {
  const { room, model, rename } = await reviewed();
  const [now, then] = [held(), held()];
  const asked = serve(now.response, ok(RoomSchema, { version: 0n }), then.response);
  rename("API");
  await room.viewVersion(0n);
  now.release(answer(2n));
  await vi.waitUntil(() => asked.length === 3);
  expect(model.state.review).toBeUndefined();
  then.release(answer(0n));
  await vi.waitUntil(() => model.state.review?.version === 0n);
});

test("a failed request takes the outdated review away, until a retry succeeds", async () => {
  const { model, rename } = await reviewed();
  serve(refusal(500, "INTERNAL"), answer(2n));
  rename("API");
  await vi.waitUntil(() => model.state.failure);
  expect(model.state.review).toBeUndefined();
  model.retry();
  await vi.waitUntil(() => model.state.review);
  expect(model.state.failure).toBeUndefined();
});
