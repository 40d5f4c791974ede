import { create } from "@bufbuild/protobuf";
import { expect, test, vi } from "vitest";
import { ChangeSchema, RoomSchema, ViewRoomResponseSchema } from "../../api/types";
import { RoomModel } from "../../room/state/RoomModel";
import { node, ok, refusal, serve } from "../../testing";
import { PictureCache } from "../../views/state/PictureCache";
import { toView, WHOLE } from "../../views/state/spec";
import { PresentModel } from "./PresentModel";

const IDS = ["a", "b", "c", "d"];
const VIEWS = IDS.map((id) => toView(`view-${id}`, id, { ...WHOLE, subject: { case: "around", id } }));
const picture = () => ok(ViewRoomResponseSchema, {});

async function started(...answers: Parameters<typeof serve>) {
  const asked = serve(
    ok(RoomSchema, { version: 1n, nodes: IDS.map((id) => node(id)), views: VIEWS }),
    ...answers,
  );
  const room = new RoomModel("r");
  await room.refresh();
  const present = new PresentModel(room, new PictureCache("r"));
  present.follow();
  present.start();
  await vi.waitUntil(() => asked.length === 4);
  return { room, present, asked };
}

test("the next views are fetched ahead, once, and a slide stays until its successor can be drawn", async () => {
  let arrive: (answer: Response) => void = () => undefined;
  const { present, asked } = await started(
    picture(),
    picture(),
    picture(),
    new Promise((resolve) => (arrive = resolve)),
  );
  present.step(1);
  await vi.waitUntil(() => present.state.shown?.slide.title === "b");
  present.goTo(Infinity);
  await vi.waitUntil(() => asked.length === 5);
  expect([present.state.index, present.state.shown?.slide.title]).toEqual([3, "b"]);
  arrive(picture());
  await vi.waitUntil(() => present.state.shown?.slide.title === "d");
  expect(asked).toHaveLength(5);
});

test("it stays on its slide when an earlier one is deleted", async () => {
  const { room, present } = await started(picture(), picture(), picture());
  present.goTo(2);
  room.receive(create(ChangeSchema, { version: 2n, views: [{ before: VIEWS[0] }] }));
  expect(present.state.slides[present.state.index]?.title).toBe("c");
});

test("a view that fails says so, and is asked for again", async () => {
  const { present } = await started(refusal(500, "INTERNAL"), picture(), picture(), picture());
  expect(present.state.shown?.failure).toBeDefined();
  present.goTo(0);
  await vi.waitUntil(() => present.state.shown?.picture);
  expect(present.state.shown?.failure).toBeUndefined();
});
