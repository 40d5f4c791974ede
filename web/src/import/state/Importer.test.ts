import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { expect, test, vi } from "vitest";
import { ChangeSchema, type Node, RoomSchema, ScanFilesResponseSchema } from "../../api/types";
import { RoomModel } from "../../room/state/RoomModel";
import { UpdateModel } from "../../room/state/UpdateModel";
import { node, ok, refusal, serve } from "../../testing";
import { pickedEntries } from "./entries";
import { Importer } from "./Importer";
import { pageChooser } from "./pages";

const scanned = (id: string) => node(id, { origin: { source: "scan", key: id } });
const [api, cache] = [scanned("api"), scanned("cache")];
const FILES = pickedEntries([new File(["services:"], "compose.yaml")]);

function outcome(
  version: bigint,
  id = "",
  nodes: MessageInitShape<typeof ChangeSchema>["nodes"] = [{ after: cache }],
) {
  return ok(ScanFilesResponseSchema, {
    change: { id, version, nodes },
    difference: { changes: nodes.map(() => ({})) },
  });
}

async function inRoomWith(...nodes: Node[]) {
  serve(ok(RoomSchema, { version: 1n, nodes }));
  const room = new RoomModel("r");
  await room.refresh();
  const model = new UpdateModel(room, () => undefined);
  model.follow();
  const importer = new Importer(room, model);
  const apply = async () => {
    const source = model.state.update?.source;
    if (source?.kind === "files") await importer.apply(source.upload);
  };
  return { room, model, importer, apply };
}

const bodies = (asked: { body: unknown }[]) =>
  asked.flatMap(({ body }) => (typeof body === "string" ? [JSON.parse(body) as object] : []));

test("files are added at once to a room that holds nothing imported", async () => {
  const { room, importer } = await inRoomWith(node("drawn"));
  const asked = serve(outcome(2n, "c"));
  await importer.bring(FILES);
  expect(bodies(asked)[0]).not.toHaveProperty("sync");
  expect(room.state.undoable).toEqual(["c"]);
});

test("an update is previewed, follows the room, and is stored for the version that was shown", async () => {
  const { room, model, importer, apply } = await inRoomWith(api);
  const asked = serve(outcome(2n), outcome(3n), outcome(3n, "c"));
  await importer.bring(FILES);
  expect(model.state.update?.preview.nodes).toEqual([cache]);
  expect(room.state.diagram.nodes).toEqual([api]);

  room.receive(create(ChangeSchema, { version: 2n }));
  await vi.waitUntil(() => model.state.update?.version === 2n && !model.state.busy);
  await apply();
  expect(bodies(asked)).toMatchObject([
    { dryRun: true },
    { dryRun: true },
    { sync: true, expectedVersion: "2" },
  ]);
  expect(model.state.update).toBeUndefined();
  expect(room.state.diagram.nodes).toHaveLength(2);
});

test("an update that finds the room changed is previewed again, and waits", async () => {
  const { room, model, importer, apply } = await inRoomWith(api);
  serve(outcome(2n), refusal(409, "ABORTED"), ok(RoomSchema, { version: 2n, nodes: [api] }), outcome(3n));
  await importer.bring(FILES);
  await apply();
  expect(model.state.update?.version).toBe(2n);
  expect(room.state.undoable).toEqual([]);
});

test("files that share nothing with the earlier ones are added beside them", async () => {
  const { room, model, importer } = await inRoomWith(api);
  serve(outcome(2n, "", [{ before: api }, { after: cache }]), outcome(2n, "c"));
  await importer.bring(FILES);
  expect(model.state.update).toBeUndefined();
  expect(room.state.diagram.nodes).toHaveLength(2);
});

test("an import that stored nothing is not in the history, and cannot be undone", async () => {
  const { room, importer } = await inRoomWith();
  serve(outcome(1n, "", []));
  await importer.bring(FILES);
  expect([room.state.undoable, room.history.state.entries]).toEqual([[], []]);
});

test.each([
  [2, [{ dryRun: true }, { page: "2" }]],
  [undefined, [{ dryRun: true }]],
])("a file with several pages waits for a choice: %s", async (page, requests) => {
  const { importer } = await inRoomWith();
  const asked = serve(ok(ScanFilesResponseSchema, { pages: ["Cover", "Cloud"], page: 1 }), outcome(2n, "c"));
  const brought = importer.bring(pickedEntries([new File(["PNG"], "system.drawio.png")]));
  await vi.waitUntil(() => pageChooser.state.question);
  pageChooser.answer(page);
  await brought;
  expect(bodies(asked)).toMatchObject(requests);
});
