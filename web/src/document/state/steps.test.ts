import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { PreviewSchema } from "../../api/types";
import { decision, edge, flow, node } from "../../testing";
import { spotlight } from "./spotlight";
import { directory, nameSteps, nextStep } from "./steps";

const diagram = {
  nodes: ["a", "b", "c", "d"].map((id) => node(id)),
  edges: [edge("a", "b"), edge("b", "c")],
  groups: [],
};
const pay = flow("pay", { steps: [{ edge: "a-b" }, { edge: "b-c" }, { edge: "a-b", reply: true }] });

test("a reply runs from the link's target, and ends go by the names that the plan gives", () => {
  const preview = create(PreviewSchema, { updatedNodes: [node("b", { label: "API" })] });
  expect(nameSteps(pay.steps, directory(diagram, preview)).map(({ from, to }) => `${from}>${to}`)).toEqual([
    "a>API",
    "API>c",
    "API>a",
  ]);
});

test("a new step carries on from the last, and replies where there is no way on", () => {
  expect(nextStep(pay.steps.slice(0, 1), diagram.edges)).toMatchObject({ edge: "b-c", reply: false });
  expect(nextStep(pay.steps.slice(0, 2), diagram.edges)).toMatchObject({ edge: "b-c", reply: true });
});

test("a flow highlights its links and their ends, with every step's number", () => {
  const light = spotlight(pay, diagram);
  expect(light?.ids).toEqual(new Set(["a", "b", "c", "a-b", "b-c"]));
  expect(light?.steps.get("a-b")).toEqual([
    { number: 1, reply: false },
    { number: 3, reply: true },
  ]);
});

test("a decision highlights its components, and dims nothing if it has none", () => {
  expect(spotlight(decision("x", { nodes: ["d", "gone"] }), diagram)?.ids).toEqual(new Set(["d"]));
  expect(spotlight(decision("x", { nodes: ["gone"] }), diagram)).toBeUndefined();
});
