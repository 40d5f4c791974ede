import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { DecisionStatus, PreviewSchema } from "../../api/types";
import { decision, flow, section } from "../../testing";
import { documentChanges, type Entry, outline } from "./outline";

const status = DecisionStatus.SUPERSEDED;
const room = {
  sections: [section("risks"), section("overview", { title: " overview" })],
  flows: [flow("pay")],
  decisions: [decision("old", { status }), decision("store")],
};
const summary = (entries: Entry[]) => entries.map(({ part, effect }) => [part.id, effect].join(" ").trim());

test("the overview comes first, and superseded decisions stand apart", () => {
  const { sections, accepted, superseded } = outline(room, undefined, []);
  expect([sections, accepted, superseded].map(summary)).toEqual([["overview", "risks"], ["store"], ["old"]]);
});

test("a preview marks what it adds, changes and drops, each in its place", () => {
  const preview = create(PreviewSchema, {
    sections: [section("capacity"), section("risks", { text: "New" })],
    removedFlowIds: ["pay"],
    decisions: [decision("store", { status }), decision("next")],
  });
  const { sections, flows, accepted } = outline(room, preview, []);
  expect(summary(sections)).toEqual(["overview", "risks changed", "capacity added"]);
  expect(sections[1]).toMatchObject({ part: { text: "New" }, stored: { text: "" } });
  expect(summary(flows)).toEqual(["pay removed"]);
  expect(summary(accepted)).toEqual(["store changed", "next added"]);
  expect(documentChanges(preview)).toBe(5);
});

test("a draft stays listed where it was when its part is deleted or superseded", () => {
  const drafts = [flow("gone"), decision("old")].map((base) => ({
    base,
    isNew: false,
    typed: {},
  }));
  const { sections, flows, accepted, superseded } = outline(room, undefined, drafts);
  expect([sections, flows, accepted, superseded].map(summary)).toEqual([
    ["overview", "risks"],
    ["pay", "gone"],
    ["old", "store"],
    [],
  ]);
});
