import { expect, test } from "vitest";
import type { Op } from "../../api/types";
import { predict } from "../../room/state/predict";
import { group, node } from "../../testing";
import { align, distribute } from "./arrange";

const diagram = {
  nodes: [node("a", { group: "g" }), node("b", { x: 300, y: 50, width: 100 }), node("c", { x: 900, y: 200 })],
  edges: [],
  groups: [group("g")],
};
const xs = (ops: Op[]) => predict(diagram, ops).nodes.map(({ x }) => x);
const ALL = new Set(["a", "b", "c"]);

test("starts, middles and ends are lined up", () => {
  expect(xs(align(diagram, ALL, "x", 0))).toEqual([0, 0, 0]);
  expect(xs(align(diagram, ALL, "x", 0.5))).toEqual([450, 480, 450]);
  expect(xs(align(diagram, ALL, "x", 1))).toEqual([900, 960, 900]);
  expect(predict(diagram, align(diagram, ALL, "y", 1)).nodes[0]).toMatchObject({ x: 0, y: 200, group: "g" });
});

test("a group is aligned by its frame, and carries its members", () => {
  expect(xs(align(diagram, new Set(["g", "a", "c"]), "x", 1))).toEqual([876, 300, 900]);
});

test("gaps are made equal between the first and the last", () => {
  expect(xs(distribute(diagram, ALL, "x"))).toEqual([0, 480, 900]);
  expect(distribute(diagram, new Set(["a", "b"]), "x")).toEqual([]);
});
