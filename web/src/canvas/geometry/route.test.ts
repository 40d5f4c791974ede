import { expect, test } from "vitest";
import { Arrow, Shape } from "../../api/types";
import { edge } from "../../testing";
import { drawEdge } from "./route";

const box = (x: number, shape = Shape.RECTANGLE) => ({ x, y: 0, width: 160, height: 64, shape });

test("an arrow reaches the outline of a diamond, not just its box", () => {
  const offCentre = edge("a", "b", {
    points: [
      { x: 160, y: 16 },
      { x: 300, y: 16 },
    ],
  });
  const tip = /^M([\d.]+) 16/.exec(drawEdge(offCentre, box(0), box(300, Shape.DIAMOND)).heads)?.[1];
  expect(Number(tip)).toBeCloseTo(340, 0);
});

test.each([
  [Arrow.NONE, 0],
  [Arrow.FORWARD, 1],
  [Arrow.BOTH, 2],
])("arrow %i has %i heads", (arrow, heads) => {
  expect(drawEdge(edge("a", "b", { arrow }), box(0), box(300)).heads.split("Z")).toHaveLength(heads + 1);
});

test.each([
  ["apart", "b", 300],
  ["touching", "b", 160],
  ["on top of each other", "b", 0],
  ["the same", "a", 0],
])("an edge without a route is drawn when its ends are %s", (_, target, x) => {
  const { line, heads } = drawEdge(edge("a", target, { points: [] }), box(0), box(x));
  expect(line + heads).toMatch(/^M[-\d. LQMZ]+$/);
});
