import { expect, test, vi } from "vitest";
import { MemberRole, RoomSchema } from "../../api/types";
import { notices } from "../../lib/notices";
import { op } from "../../room/state/ops";
import { RoomModel } from "../../room/state/RoomModel";
import { edge, node, ok, serve } from "../../testing";
import { ViewModel } from "../../views/state/ViewModel";
import { CanvasModel } from "./CanvasModel";
import { duplicate } from "./copies";

/** A canvas with `a` selected, and the edits that it asks for. */
async function opened(role = MemberRole.EDITOR) {
  serve(ok(RoomSchema, { role, nodes: [node("a"), node("b", { x: 300 })], edges: [edge("a", "b")] }));
  const room = new RoomModel("r");
  await room.refresh();
  const edit = vi.spyOn(room, "edit").mockResolvedValue(true);
  const views = new ViewModel(room, { read: () => "", write: () => undefined });
  const canvas = new CanvasModel(room, views, () => undefined);
  canvas.select(["a"]);
  return { room, canvas, edits: () => edit.mock.calls.map(([ops]) => ops) };
}

test("a run of arrow keys is one edit, and is made before an undo", async () => {
  const { room, canvas, edits } = await opened();
  for (const x of [5, 10]) canvas.move([{ id: "a", position: { x, y: 0 } }]);
  await room.undo();
  expect(edits()).toEqual([[op.updateNode("a", { x: 10, y: 0 })]]);
});

test("so is a run of resizing keys", async () => {
  const { room, canvas, edits } = await opened();
  canvas.grow({ x: 8, y: 0 });
  canvas.grow({ x: 8, y: 8 });
  await room.undo();
  expect(edits()).toEqual([[op.updateNode("a", { x: 0, y: 0, width: 176, height: 72 })]]);
});

test("a viewer copies, and changes nothing", async () => {
  const { canvas, edits } = await opened(MemberRole.VIEWER);
  let text = "";
  await canvas.clipboard.copy((copied) => void (text = copied));
  expect(text).toContain('"label":"a"');
  await canvas.clipboard.cut(() => undefined);
  await canvas.clipboard.paste(text, { x: 0, y: 0 });
  canvas.insert(duplicate);
  canvas.grow({ x: 8, y: 0 });
  canvas.drop();
  expect(edits()).toEqual([]);
});

test("a cut removes only what the clipboard has taken", async () => {
  const { canvas, edits } = await opened();
  await expect(canvas.clipboard.cut(() => Promise.reject(new Error("denied")))).rejects.toThrow("denied");
  canvas.select(["a-b"]);
  await canvas.clipboard.cut(() => undefined);
  expect(edits()).toEqual([]);
  expect(notices.state.shown.at(-1)?.text).toContain("copied with its ends");
});
