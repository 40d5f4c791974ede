import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { Kind, RoomSchema } from "../../api/types";
import { flow, group, node } from "../../testing";
import { fromSearch, toSearch } from "./address";
import { type Spec, toView, WHOLE } from "./spec";

const QUIET: Spec = { subject: { case: "overview" }, hidden: [Kind.OBSERVABILITY], collapsed: [] };
const saved = toView("v", "Quiet", QUIET);
const ROOM = create(RoomSchema, {
  nodes: [node("a&b=c", { label: "Checkout" })],
  groups: [group("g,1", { label: "Orders" }), group("g2")],
  flows: [flow("f", { title: "Pay" })],
  views: [saved],
});

test.each<Spec>([
  WHOLE,
  QUIET,
  { ...WHOLE, subject: { case: "around", id: "a&b=c" } },
  { ...WHOLE, subject: { case: "flow", id: "f" } },
  { subject: { case: "group", id: "g2" }, hidden: [Kind.CACHE, Kind.OBJECT_STORE], collapsed: ["g,1"] },
])("a view comes back from its address: %j", (spec) => {
  expect(fromSearch(toSearch({ spec }), ROOM)).toEqual({ spec });
});

test("a saved view is named alone until it is changed", () => {
  expect(toSearch({ spec: QUIET, saved })).toBe("?view=v");
  const changed = { spec: { ...QUIET, hidden: [] }, saved };
  expect(fromSearch(toSearch(changed), ROOM)).toEqual(changed);
});

test("an address may use names, as the API does", () => {
  expect(fromSearch("?view=around:checkout&hide=cache,queue&collapse=Orders", ROOM)?.spec).toEqual({
    subject: { case: "around", id: "a&b=c" },
    hidden: [Kind.QUEUE, Kind.CACHE],
    collapsed: ["g,1"],
  });
  expect(fromSearch("?view=quiet", ROOM)).toEqual({ spec: QUIET, saved });
});

test("a subject that is gone ends the view, and a collapsed group that is gone does not", () => {
  expect(fromSearch("?view=group:gone&saved=v", ROOM)).toBeUndefined();
  expect(fromSearch("?collapse=gone&collapse=g2", ROOM)?.spec.collapsed).toEqual(["g2"]);
});
