import { expect, test } from "vitest";
import type { Diagram } from "../../room/state/diagram";
import { edge, group, node } from "../../testing";
import { openingArea } from "./opening";

const SPACE = { width: 700, height: 490 };
const area = (width: number) => ({ x: 0, y: 0, width, height: width });
const chain: Diagram = {
  nodes: [node("store"), node("entry", { x: 2920, y: 968 })],
  edges: [edge("entry", "store")],
  groups: [],
};

test("a drawing that can be read opens whole, and a phone asks for larger text", () => {
  expect(openingArea(area(1200), chain, SPACE, "wide")).toBeUndefined();
  expect(openingArea(area(1200), chain, SPACE, "phone")).toEqual({
    x: 200,
    y: 500,
    width: 1000,
    height: 700,
  });
});

test("a large one opens where requests come in", () => {
  expect(openingArea(area(9000), chain, SPACE, "wide")).toEqual({
    x: 2500,
    y: 650,
    width: 1000,
    height: 700,
  });
});

test("named groups make a map, but only on a large screen", () => {
  const grouped = { ...chain, nodes: [node("a", { group: "g" })], groups: [group("g"), group("h")] };
  expect(openingArea(area(9000), grouped, SPACE, "wide")).toBeUndefined();
  expect(openingArea(area(9000), grouped, SPACE, "phone")).toMatchObject({ x: 0, y: 0 });
});
