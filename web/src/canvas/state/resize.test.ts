import { expect, test } from "vitest";
import { predict } from "../../room/state/predict";
import { edge, group, node } from "../../testing";
import { type Rect, rectOf } from "../geometry/rect";
import { LEAST_SIZE, resize } from "./resize";

/** A row of two in a frame from (-24, -40), 508 by 128. */
const diagram = {
  nodes: [node("a", { group: "g" }), node("b", { group: "g", x: 300 })],
  edges: [edge("a", "b")],
  groups: [group("g", { width: 508 }), group("empty", { x: 0, y: 400 })],
};
const FRAME = { x: -24, y: -40, width: 508, height: 128 };

function resized(id: string, to: Rect, from = diagram) {
  const { nodes, groups } = predict(from, resize(from, id, to));
  return Object.fromEntries([...nodes, ...groups].map((item) => [item.id, rectOf(item)]));
}

test("a node stops at the least size, with its far side in place, and its links are drawn again", () => {
  const to = { x: 500, y: 0, width: -340, height: 100 };
  expect(resized("a", to).a).toEqual({
    x: 160 - LEAST_SIZE.width,
    y: 0,
    width: LEAST_SIZE.width,
    height: 100,
  });
  expect(predict(diagram, resize(diagram, "a", { ...to, x: 0, width: 160 })).edges[0]?.points).toEqual([]);
});

test("a wider group spreads its members, which keep their size", () => {
  const to = { ...FRAME, x: -224, width: 708 };
  expect(resized("g", to)).toMatchObject({ g: to, a: { x: -200, width: 160 }, b: { x: 300, width: 160 } });
});

test("a narrower group stops before its members touch", () => {
  expect(resized("g", { ...FRAME, width: 10 })).toMatchObject({
    g: { x: -24, width: 384 },
    a: { x: 0 },
    b: { x: 176 },
  });
});

test("across a single row there are no gaps to widen, so the members grow", () => {
  const to = { ...FRAME, height: 192 };
  expect(resized("g", to)).toMatchObject({ g: to, a: { y: 0, height: 128 }, b: { x: 300, height: 128 } });
});

test("a group whose only member is a group passes the size on", () => {
  const outer = { x: -48, y: -80, width: 556, height: 192 };
  const nested = { ...diagram, groups: [group("g", { ...FRAME, parent: "outer" }), group("outer", outer)] };
  const to = { ...outer, x: -148, width: 656 };
  expect(resized("outer", to, nested)).toMatchObject({
    outer: to,
    g: { x: -124, width: 608 },
    a: { x: -100 },
    b: { x: 300 },
  });
});

test("an empty group takes any size, and the same size is no edit", () => {
  const to = { x: 0, y: 400, width: 600, height: 300 };
  expect(resized("empty", to).empty).toEqual(to);
  expect(resize(diagram, "g", FRAME)).toEqual([]);
});
