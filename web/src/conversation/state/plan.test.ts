import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { DecisionSchema, DecisionStatus, PlanSchema } from "../../api/types";
import { decision } from "../../testing";
import { byGroup, groupPath, onlyWrites, replacedBy } from "./plan";

test("components are listed under their groups, outer ones first", () => {
  const plan = create(PlanSchema, {
    components: [{ group: "Data" }, { group: "Region" }, {}],
    groups: [{ name: "Data", parent: "Region" }],
  });
  expect(byGroup(plan).map(([path]) => path)).toEqual(["", "Region", "Region › Data"]);
});

test("groups that are inside each other, as a half-written plan may have them, still have a path", () => {
  const groups = [
    { name: "A", parent: "B" },
    { name: "B", parent: "A" },
  ];
  expect(groupPath(create(PlanSchema, { groups }), "A")).toBe("B › A");
});

test("dropping a section leaves the canvas alone, and another edit does not", () => {
  expect(onlyWrites(create(PlanSchema, { edits: [{ action: { case: "drop", value: {} } }] }))).toBe(true);
  expect(onlyWrites(create(PlanSchema, { edits: [{ action: { case: "tidy", value: {} } }] }))).toBe(false);
});

test("a decision replaces the one that it names, and the accepted one with its title", () => {
  const inRoom = [
    decision("named"),
    decision("same", { title: "STORE " }),
    decision("past", { title: "Store", status: DecisionStatus.SUPERSEDED }),
  ];
  const planned = create(DecisionSchema, { title: "Store", supersedes: "named" });
  expect(replacedBy(planned, inRoom, true).map(({ id }) => id)).toEqual(["named", "same"]);
  expect(replacedBy(planned, inRoom, false).map(({ id }) => id)).toEqual(["named"]);
});
