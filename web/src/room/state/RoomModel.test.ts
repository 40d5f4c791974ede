import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { ChangeKind, ChangeSchema, RoomSchema } from "../../api/types";
import { notices } from "../../lib/notices";
import { decision, node, ok, refusal, section, serve } from "../../testing";
import { op } from "./ops";
import { RoomModel } from "./RoomModel";

const rename = [op.updateNode("a", { label: "API" })];
const renamed = { id: "c2", version: 2n, nodes: [{ before: node("a"), after: node("a", { label: "API" }) }] };
const labels = (model: RoomModel) => model.state.diagram.nodes.map(({ label }) => label);

async function openRoom(): Promise<RoomModel> {
  serve(ok(RoomSchema, { version: 1n, nodes: [node("a")] }));
  const model = new RoomModel("r");
  await model.refresh();
  return model;
}

test("an edit shows at once, and is rolled back if the server refuses it", async () => {
  const model = await openRoom();
  serve(refusal(400, "INVALID_ARGUMENT"));
  const edit = model.edit(rename);
  expect(labels(model)).toEqual(["API"]);
  expect(await edit).toBe(false);
  expect(labels(model)).toEqual(["a"]);
  expect(model.state).toMatchObject({ rolledBack: new Set(["a"]), undoable: [] });
});

test("a change that comes by stream and by response is applied once", async () => {
  const model = await openRoom();
  const added = { id: "c2", version: 2n, nodes: [{ after: node("b"), index: 1 }] };
  serve(ok(ChangeSchema, added));
  const edit = model.edit([op.addNode({ id: "b", label: "b" })]);
  model.receive(create(ChangeSchema, added));
  expect(labels(model)).toEqual(["a", "b"]);
  await edit;
  expect(labels(model)).toEqual(["a", "b"]);
});

test("a response that skips a version makes the room load again", async () => {
  const model = await openRoom();
  serve(
    ok(ChangeSchema, { ...renamed, version: 3n }),
    ok(RoomSchema, { version: 3n, nodes: [node("API"), node("theirs")] }),
  );
  await model.edit(rename);
  expect(labels(model)).toEqual(["API", "theirs"]);
});

test("a retry carries the same request id", async () => {
  const model = await openRoom();
  const asked = serve(refusal(503, "UNAVAILABLE"), ok(ChangeSchema, renamed));
  expect(await model.edit(rename)).toBe(true);
  expect(asked[0]?.body).toContain("requestId");
  expect(asked[1]).toEqual(asked[0]);
});

test("undo waits for the edit before it, and redo undoes the undo", async () => {
  const model = await openRoom();
  const asked = serve(
    ok(ChangeSchema, renamed),
    ok(ChangeSchema, { id: "c3", version: 3n, undoes: "c2" }),
    ok(ChangeSchema, { id: "c4", version: 4n, undoes: "c3" }),
  );
  await Promise.all([model.edit(rename), model.undo()]);
  expect(model.history.state.standings.get("c2")).toMatchObject({ undone: true, latest: "c3" });
  await model.redo();
  expect(asked.slice(1).map(({ url }) => url)).toEqual([
    "/v1/rooms/r/changes/c2/undo",
    "/v1/rooms/r/changes/c3/undo",
  ]);
  expect(model.history.state.standings.get("c2")).toMatchObject({ undone: false, latest: "c4" });
});

test("a change that cannot be undone does not block the ones before it", async () => {
  const model = await openRoom();
  model.remember("first");
  model.remember("second");
  serve(refusal(409, "FAILED_PRECONDITION"));
  await model.undo();
  expect(model.state).toMatchObject({ undoable: ["first"], redoable: [] });
});

test("a read that the stream has overtaken does not take a plan's title back", async () => {
  const model = await openRoom();
  model.receive(create(ChangeSchema, { version: 2n, roomTitle: "Shop" }));
  serve(ok(RoomSchema, { version: 1n, title: "Something to sell with" }));
  await model.refresh();
  expect(model.state.room?.title).toBe("Shop");
});

test("an undo takes back the edit that was still being gathered", async () => {
  const model = await openRoom();
  model.remember("earlier");
  const asked = serve(ok(ChangeSchema, renamed), ok(ChangeSchema, { id: "c3", version: 3n }));
  model.defer(() => void model.edit(rename));
  await model.undo();
  expect(asked.at(-1)?.url).toBe("/v1/rooms/r/changes/c2/undo");
});

test("undo and redo show at once while nothing can be sent, on stored and on waiting edits", async () => {
  const model = await openRoom();
  serve(ok(ChangeSchema, renamed));
  await model.edit(rename);
  model.outbox.pause();
  void model.edit([op.addNode({ id: "b", label: "b" }), op.addEdge({ id: "e", source: "a", target: "b" })]);
  void model.edit([op.setSection(section("Risks"))]);
  void model.edit([op.removeNode("a")]);
  const shown = () => {
    const { edges = [], sections = [] } = model.state.predicted ?? {};
    return [...labels(model), ...[...edges, ...sections].map(({ id }) => id)].join(" ");
  };
  const steps = (step: () => unknown) => Array.from({ length: 4 }, () => (step(), shown()));
  expect(shown()).toBe("b Risks");
  expect(steps(() => model.undo())).toEqual(["API b e Risks", "API b e", "API", "a"]);
  expect(steps(() => model.redo())).toEqual(["API", "API b e", "API b e Risks", "b Risks"]);
});

test("a waiting undo leaves what a colleague has changed since", async () => {
  const model = await openRoom();
  serve(ok(ChangeSchema, renamed));
  await model.edit(rename);
  const nodes = [{ before: node("a", { label: "API" }), after: node("a", { label: "Theirs" }) }];
  model.receive(create(ChangeSchema, { id: "c3", version: 3n, nodes }));
  model.outbox.pause();
  void model.undo();
  expect(labels(model)).toEqual(["Theirs"]);
});

test("a waiting undo shows on a part with a date", async () => {
  const model = await openRoom();
  const about = (...nodes: string[]) => decision("d", { nodes, decidedAt: { seconds: 1n } });
  model.receive(create(ChangeSchema, { id: "c2", version: 2n, decisions: [{ after: about("a") }] }));
  const decisions = [{ before: about("a"), after: about() }];
  model.receive(create(ChangeSchema, { id: "c3", version: 3n, decisions }));
  model.outbox.pause();
  void model.undo("c3");
  expect(model.state.predicted?.decisions).toEqual([about("a")]);
});

test("a stored edit stays on show while the room cannot catch up with it", async () => {
  const model = await openRoom();
  serve(ok(ChangeSchema, { ...renamed, version: 3n }), refusal(500, "INTERNAL"));
  await model.edit(rename);
  expect([labels(model), model.state.room?.version]).toEqual([["API"], 1n]);
});

test("an undo that changed nothing cannot be redone, and one change is not undone twice", async () => {
  const model = await openRoom();
  const asked = serve(ok(ChangeSchema, { id: "c2", version: 2n, kind: ChangeKind.UNDO }));
  await Promise.all([model.undo("c1"), model.undo("c1")]);
  expect([asked.length, model.state.redoable]).toEqual([1, []]);
});

test("a refusal says what the edit was", async () => {
  const model = await openRoom();
  serve(refusal(400, "UNKNOWN_ID"));
  await model.edit(rename);
  expect(notices.state.shown.at(-1)?.text).toBe(
    "Not saved: Rename “a” to “API”. Something that it needs is no longer in the room.",
  );
});

test("what was said of a change is withdrawn once anyone undoes it", async () => {
  const model = await openRoom();
  notices.clear();
  serve(ok(ChangeSchema, { ...renamed, summary: "Renamed a.", warnings: ["A flow was mended."] }));
  await model.edit(rename);
  expect(notices.state.shown).toMatchObject([{ text: "Renamed a." }]);
  model.receive(create(ChangeSchema, { id: "c3", version: 3n, kind: ChangeKind.UNDO, undoes: "c2" }));
  expect(notices.state.shown).toEqual([]);
});
