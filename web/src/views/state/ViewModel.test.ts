import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { expect, test, vi } from "vitest";
import {
  ChangeSchema,
  Direction,
  Kind,
  MemberRole,
  RoomSchema,
  ViewRoomResponseSchema,
} from "../../api/types";
import { CanvasModel } from "../../canvas/state/CanvasModel";
import { notices } from "../../lib/notices";
import { viewRemarks } from "../../room/state/changes";
import { RoomModel } from "../../room/state/RoomModel";
import { edge, flow, group, node, ok, refusal, serve } from "../../testing";
import { project } from "./picture";
import { toView, WHOLE } from "./spec";
import { isChanging, ViewModel } from "./ViewModel";

const api = node("api", { group: "shop" });
const OVERVIEW = {
  room: { nodes: [node("shop"), node("bank")], edges: [edge("shop", "bank", { id: "api-pay" })] },
  bundles: [
    { id: "shop", members: ["api", "db"] },
    { id: "bank", members: ["pay"] },
    { id: "api-pay", members: ["api-pay", "db-pay"] },
  ],
};
const picture = (fields: MessageInitShape<typeof ViewRoomResponseSchema> = OVERVIEW) =>
  ok(ViewRoomResponseSchema, fields);

async function opened(search: string, ...answers: Parameters<typeof serve>) {
  const stored = ok(RoomSchema, {
    version: 1n,
    role: MemberRole.EDITOR,
    nodes: [api, node("db", { group: "shop" }), node("pay", { group: "bank" })],
    edges: [edge("api", "pay"), edge("db", "pay")],
    groups: [group("shop"), group("bank")],
    views: [toView("v", "Top", { ...WHOLE, subject: { case: "overview" } })],
  });
  const asked = serve(stored, ...answers);
  const visited = [search];
  const room = new RoomModel("r");
  const views = new ViewModel(room, {
    read: () => visited.at(-1) ?? "",
    write: (next, how) => void visited.splice(visited.length - Number(how === "replace"), 1, next),
  });
  views.follow();
  await room.refresh();
  const settled = () => vi.waitUntil(() => !isChanging(views.state) || views.state.failure !== undefined);
  await settled();
  const change = (fields: MessageInitShape<typeof ChangeSchema>) =>
    room.receive(create(ChangeSchema, fields));
  return { room, views, asked, visited, settled, change };
}

test("a burst of changes asks about the first and the last, and the picture stays meanwhile", async () => {
  const { views, asked, change } = await opened(
    "?view=overview",
    picture(),
    picture(),
    picture({ room: {} }),
  );
  for (const version of [2n, 3n, 4n]) change({ version });
  expect(views.state.picture?.diagram.nodes).toHaveLength(2);
  await vi.waitUntil(() => views.state.picture?.diagram.nodes.length === 0);
  expect(asked.slice(1).map(({ url }) => url.at(-1))).toEqual(["1", "2", "4"]);
});

test("a picture that arrives after the view was left is not shown", async () => {
  const { views } = await opened("", picture());
  views.focus({ case: "overview" });
  const arrival = views.pictures.get(views.state.spec, 1n);
  views.showAll();
  await arrival;
  await new Promise((resolve) => setTimeout(resolve));
  expect(views.state.picture).toBeUndefined();
});

test("expanding a group of the overview keeps the others collapsed", async () => {
  const { views, visited } = await opened("?view=overview", picture());
  views.toggleGroup("shop");
  expect(visited).toEqual(["?view=overview", "?collapse=bank"]);
});

test("what is looked for is uncovered with the least change", async () => {
  const boxed = await opened("?view=overview&hide=cache", picture());
  boxed.views.uncover("shop");
  boxed.views.uncover("db");
  expect(boxed.visited.slice(1)).toEqual(["?hide=cache&collapse=bank"]);
  const outside = await opened("?view=around:api", picture({ room: { nodes: [api] } }));
  outside.views.uncover("db");
  expect(outside.visited.at(-1)).toBe("");
});

test("when its subject is deleted, a view gives way to the whole room", async () => {
  const { views, visited, change } = await opened("?view=around:api", picture());
  change({ version: 2n, nodes: [{ before: api }] });
  expect([views.state.spec, views.state.picture, visited]).toEqual([WHOLE, undefined, [""]]);
});

test("an open saved view follows another person's update, as the room follows their direction", async () => {
  const { room, views, change } = await opened("?view=v", picture());
  const after = toView("v", "Quiet", { ...WHOLE, hidden: [Kind.CACHE] });
  const theirs = create(ChangeSchema, {
    version: 2n,
    views: [{ before: views.state.saved, after }],
    direction: { after: Direction.DOWN },
  });
  change(theirs);
  expect(views.state).toMatchObject({ saved: { title: "Quiet" }, spec: { hidden: [Kind.CACHE] } });
  expect(room.state.room?.direction).toBe(Direction.DOWN);
  expect(viewRemarks(theirs)).toEqual(["Renamed the view “Top” to “Quiet”", "The layout now runs top-down"]);
});

test("a saved view that someone deletes is named, and what it showed stays", async () => {
  const { views, visited, change } = await opened("?view=v", picture(), picture());
  change({ version: 2n, views: [{ before: views.state.saved }] });
  expect(notices.state.shown.at(-1)?.text).toBe("The view “Top” was deleted.");
  expect([views.state.saved, visited]).toEqual([undefined, ["?view=overview"]]);
});

test("kinds that the user hid carry into the next view, but not a saved view's, and not into a flow", async () => {
  const { views, visited, change } = await opened("?view=v");
  const after = toView("v", "Quiet", { ...WHOLE, hidden: [Kind.CACHE] });
  change({ version: 2n, views: [{ before: views.state.saved, after }], flows: [{ after: flow("Pay") }] });
  views.toggleKind(Kind.QUEUE);
  views.focus({ case: "overview" });
  expect(visited.at(-1)).toBe("?view=overview&hide=queue");
  views.focus({ case: "flow", id: "Pay" });
  expect(views.state.spec).toEqual({ ...WHOLE, subject: { case: "flow", id: "Pay" } });
});

test("a link may hide a kind by another word for it", async () => {
  const { views } = await opened("?hide=telemetry", picture());
  expect(views.state.spec.hidden).toEqual([Kind.OBSERVABILITY]);
});

test("a failure is kept until a retry succeeds", async () => {
  const { views, settled } = await opened("?view=overview", refusal(500, "INTERNAL"), picture());
  expect(views.state.failure).toBeDefined();
  views.retry();
  await settled();
  expect([views.state.failure, views.state.picture?.bundles.size]).toEqual([undefined, 3]);
});

test("nothing that is done in a view stores a position, or reaches one link of a bundle", async () => {
  const { room, views, asked } = await opened("?view=overview", picture());
  const canvas = new CanvasModel(room, views, () => undefined);
  canvas.select(["api"]);
  canvas.move([{ id: "api", position: { x: 9, y: 9 }, dragging: true }]);
  canvas.drop();
  canvas.add("note", { x: 0, y: 0 });
  canvas.groupSelection();
  await canvas.tidy();
  canvas.select(views.state.picture?.diagram.edges.map(({ id }) => id) ?? []);
  canvas.removeSelection();
  expect(asked).toHaveLength(2);
  expect(room.state.diagram).toBe(room.state.room);
});

test("a highlight moves onto the boxes and bundles that hold its parts", async () => {
  const { views } = await opened("?view=overview", picture());
  const step = (number: number) => [{ number, reply: false }];
  const steps = new Map([
    ["db-pay", step(2)],
    ["api-pay", step(1)],
  ]);
  expect(project({ ids: new Set(["api", "db-pay", "hidden"]), steps }, views.state.picture)).toEqual({
    ids: new Set(["shop", "bundle api-pay"]),
    steps: new Map([["bundle api-pay", [...step(1), ...step(2)]]]),
  });
});
