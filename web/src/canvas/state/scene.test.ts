import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { PreviewSchema } from "../../api/types";
import { op } from "../../room/state/ops";
import { predict } from "../../room/state/predict";
import { edge, node } from "../../testing";
import { overlay } from "./overlay";
import { Scene } from "./scene";

const diagram = {
  nodes: [node("a"), node("b", { x: 300 }), node("c", { x: 600 })],
  edges: [edge("a", "b"), edge("b", "c")],
  groups: [],
};
const plain = { marks: new Map(), selection: new Set<string>(), rolledBack: new Set<string>() };

test("a move rebuilds only the node and its own edges", () => {
  const scene = new Scene();
  const before = scene.build(diagram, plain);
  const after = scene.build(predict(diagram, [op.updateNode("a", { x: 9 })]), plain);
  expect(after.nodes.map((element, index) => element === before.nodes[index])).toEqual([false, true, true]);
  expect(after.edges.map((element, index) => element === before.edges[index])).toEqual([false, true]);
});

test("a preview shows additions as untouchable ghosts, and marks renames and removals", () => {
  const preview = create(PreviewSchema, {
    nodes: [node("new", { y: 200 })],
    updatedNodes: [node("a", { label: "API" })],
    removedNodeIds: ["c"],
  });
  const shown = overlay(diagram, preview);
  const { nodes } = new Scene().build(shown.diagram, { ...plain, marks: shown.marks });
  expect(nodes.map(({ ariaLabel }) => ariaLabel)).toEqual([
    "API (Renamed from a)",
    "b",
    "c (Will be removed)",
    "new (planned)",
  ]);
  expect(nodes[3]).toMatchObject({ selectable: false, draggable: false });
});

test("a ghost in the place of a removed node names it, instead of being drawn over it", () => {
  const shown = overlay(
    diagram,
    create(PreviewSchema, { nodes: [node("new", { x: 610 })], removedNodeIds: ["c"] }),
  );
  expect(shown.diagram.nodes.map(({ id }) => id)).toEqual(["a", "b", "new"]);
  expect(shown.marks.get("new")).toEqual({ effect: "added", caption: "Replaces c" });
});

test("a change in place says what it is", () => {
  const old = { ...diagram, nodes: [node("a", { label: "Log (Kafka)", technology: "Kafka" }), node("b")] };
  const preview = create(PreviewSchema, {
    updatedNodes: [node("a", { label: "Log", technology: "Kinesis" }), node("b", { replicas: 4 })],
    updatedEdges: [edge("a", "b", { label: "reads" })],
  });
  expect([...overlay(old, preview).marks.values()].map(({ caption }) => caption)).toEqual([
    "Was Kafka",
    "Now 4 replicas",
    "Relabelled",
  ]);
});

test("a highlight rebuilds only what it lights", () => {
  const scene = new Scene();
  const before = scene.build(diagram, plain);
  const after = scene.build(diagram, { ...plain, lit: new Set(["b"]) });
  expect(after.nodes.filter((element) => !before.nodes.includes(element))).toMatchObject([
    { id: "b", className: "lit" },
  ]);
});
