import { expect, test } from "vitest";
import type { Diagram } from "../../room/state/diagram";
import { predict } from "../../room/state/predict";
import { group, node } from "../../testing";
import { drop } from "./edits";

/** `inner` holds a and b in a column, and `outer` holds that and c. `near` is just right of `outer`. */
const diagram: Diagram = {
  nodes: [
    node("a", { group: "inner" }),
    node("b", { group: "inner", y: 200 }),
    node("c", { group: "outer", x: 400 }),
    node("near", { x: 600 }),
  ],
  edges: [],
  groups: [
    group("inner", { parent: "outer", height: 328 }),
    group("outer", { x: -48, y: -80, width: 632, height: 392 }),
  ],
};

function dropped(id: string, x: number, y: number, from = diagram) {
  const { nodes, groups } = predict(from, drop(from, new Map([[id, { x, y }]])));
  return [...nodes, ...groups].find((item) => item.id === id);
}

test("a node belongs to the innermost frame that its middle is dropped in", () => {
  expect(dropped("a", 30, 10)).toMatchObject({ group: "inner", x: 30, y: 10 });
  expect(dropped("a", 220, 200)).toMatchObject({ group: "outer", x: 220 });
  expect(dropped("a", 900, 0)).toMatchObject({ group: "", x: 900 });
  expect(dropped("near", 0, 100)).toMatchObject({ group: "inner" });
});

test("a frame is not stretched over a neighbour: the member stops at its edge", () => {
  expect(dropped("c", 410, 0)).toMatchObject({ group: "outer", x: 410 });
  expect(dropped("c", 470, 20)).toMatchObject({ group: "outer", x: 400, y: 20 });
});

test("nor is the frame around that frame", () => {
  const crowded = { ...diagram, nodes: [...diagram.nodes, node("left", { x: -220 })] };
  expect(dropped("a", -60, 0, crowded)).toMatchObject({ group: "inner", x: 0 });
});

test("a node that merely lies under a frame does not join it when nudged", () => {
  const covered = { ...diagram, nodes: [...diagram.nodes, node("under", { y: 100 })] };
  expect(dropped("under", 5, 100, covered)).toMatchObject({ group: "", x: 5 });
});

test("a group leaves its parent too, and never goes inside itself or a smaller one", () => {
  expect(dropped("inner", 1000, 0)).toMatchObject({ parent: "" });
  expect(dropped("outer", -240, -80)).toMatchObject({ parent: "" });
  const small = { ...diagram, groups: [...diagram.groups, group("small", { x: 1000, y: 100 })] };
  expect(dropped("inner", 1000, 0, small)).toMatchObject({ parent: "" });
  expect(dropped("small", 250, 150, small)).toMatchObject({ parent: "outer" });
});
