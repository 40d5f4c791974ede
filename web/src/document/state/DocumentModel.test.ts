import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { beforeEach, expect, test } from "vitest";
import { ChangeSchema, type DecisionRecord, RoomSchema, type Section } from "../../api/types";
import { drafts } from "../../lib/drafts";
import { newId } from "../../lib/id";
import { RoomModel } from "../../room/state/RoomModel";
import { decision, node, ok, refusal, section, serve, stubStorage } from "../../testing";
import { DocumentModel } from "./DocumentModel";
import { clash } from "./draft";

const risks = section("risks", { title: "Risks", text: "One region" });

beforeEach(() => {
  stubStorage();
  drafts.belongTo(newId());
});

async function editingRisks() {
  serve(ok(RoomSchema, { version: 1n, nodes: [node("a")], sections: [risks] }));
  const room = new RoomModel("r");
  await room.refresh();
  const doc = new DocumentModel(room);
  doc.edit(risks);
  return {
    room,
    doc,
    teammate: (sections: MessageInitShape<typeof ChangeSchema>["sections"]) =>
      room.receive(create(ChangeSchema, { version: 2n, sections })),
    clashNow: () => [...doc.state.drafts.values()].map((draft) => clash(draft, room.state.room?.sections[0])),
  };
}

async function save(doc: DocumentModel, id: string, version: bigint): Promise<unknown> {
  const asked = serve(ok(ChangeSchema, { id: "mine", version }));
  await doc.save(id);
  return (JSON.parse(String(asked[0]?.body)) as { ops: unknown[] }).ops[0];
}

test("saving keeps a teammate's change to another field, and can be undone", async () => {
  const { room, doc, teammate, clashNow } = await editingRisks();
  doc.type<Section>("risks", { text: "Mine" });
  teammate([{ before: risks, after: { ...risks, title: "Dangers" } }]);
  expect(clashNow()).toEqual([undefined]);
  expect(await save(doc, "risks", 3n)).toEqual({
    setSection: { id: "risks", title: "Dangers", text: "Mine" },
  });
  expect(doc.state.drafts.size).toBe(0);
  expect(room.state.undoable).toEqual(["mine"]);
});

test("a teammate's change to the same field is pointed out, and what was typed stays", async () => {
  const { doc, teammate, clashNow } = await editingRisks();
  doc.type<Section>("risks", { text: "Mine" });
  teammate([{ before: risks, after: { ...risks, text: "Theirs" } }]);
  expect(clashNow()).toEqual(["changed"]);
  expect(await save(doc, "risks", 3n)).toMatchObject({ setSection: { text: "Mine" } });
});

test("a part that is deleted while it is edited can be saved back", async () => {
  const { doc, teammate, clashNow } = await editingRisks();
  teammate([{ before: risks }]);
  expect(clashNow()).toEqual(["deleted"]);
  expect(await save(doc, "risks", 3n)).toMatchObject({ setSection: { title: "Risks", text: "One region" } });
});

test("a refusal leaves the form open with its text", async () => {
  const { doc } = await editingRisks();
  doc.type<Section>("risks", { text: "Mine" });
  serve(refusal(400, "INVALID_ARGUMENT"));
  await doc.save("risks");
  expect(doc.state.drafts.get("risks")).toMatchObject({ typed: { text: "Mine" } });
});

test("saving without typing sends nothing", async () => {
  const { doc } = await editingRisks();
  const asked = serve();
  await doc.save("risks");
  expect(asked).toEqual([]);
  expect(doc.state.drafts.size).toBe(0);
});

test("a decision is saved without blank alternatives or components that have gone", async () => {
  const { doc } = await editingRisks();
  doc.edit(decision("d"));
  doc.type<DecisionRecord>("d", { alternatives: [" MySQL ", ""], nodes: ["a", "gone"] });
  expect(await save(doc, "d", 2n)).toMatchObject({ setDecision: { alternatives: ["MySQL"], nodes: ["a"] } });
});
