import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { ReviewSchema, RoomSchema } from "../../api/types";
import { node } from "../../testing";
import { pairLoads, type Side, splitFindings } from "./comparison";

/** Each component is `id:label:load`, and has a finding of its own. */
function side(...components: string[]): Side {
  const rows = components.map((text) => text.split(":") as [string, string, string]);
  return {
    room: create(RoomSchema, { nodes: rows.map(([id, label]) => node(id, { label })) }),
    review: create(ReviewSchema, {
      loads: rows.map(([id, , load]) => ({ id, perSecond: Number(load) })),
      findings: rows.map(([id, title]) => ({ rule: "single", title, ids: [id] })),
    }),
  };
}

const first = side("a:API:10", "b:Store:10", "c:Mail:1");
const second = side("a:Gateway:10", "x:store:2", "y:Cache:8");

test("loads are paired through a rename, and by name where the ids differ", () => {
  const rows = pairLoads([first, second]).map(({ name, loads }) => [
    name,
    ...loads.map((it) => it?.perSecond),
  ]);
  expect(rows).toEqual([
    ["Gateway", 10, 10],
    ["store", 10, 2],
    ["Cache", undefined, 8],
    ["Mail", 1, undefined],
  ]);
});

test("a finding is shared if the other side has it about the same parts", () => {
  const titles = (one: Side, other: Side) => splitFindings(one, other).own.map(({ title }) => title);
  expect([titles(first, second), titles(second, first)]).toEqual([["Mail"], ["Cache"]]);
});
