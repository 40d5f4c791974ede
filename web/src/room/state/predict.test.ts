import { expect, test } from "vitest";
import { Kind } from "../../api/types";
import { edge, group, node } from "../../testing";
import { op } from "./ops";
import { predict } from "./predict";

const diagram = {
  nodes: [node("a", { group: "inner", kicker: "Service" }), node("b", { x: 300 })],
  edges: [edge("a", "b")],
  groups: [group("outer", { x: -48, y: -80, width: 256, height: 192 }), group("inner", { parent: "outer" })],
};

test("an update sets only the fields that it carries, and a rename keeps routes", () => {
  const { nodes, edges } = predict(diagram, [op.updateNode("a", { label: "API" })]);
  expect(nodes[0]).toEqual({ ...diagram.nodes[0], label: "API" });
  expect(edges[0]).toBe(diagram.edges[0]);
});

test("a moving group carries nested members, whose edges lose their routes", () => {
  const { nodes, edges, groups } = predict(diagram, [op.updateGroup("outer", { x: -38, y: -60 })]);
  expect(nodes.map(({ x, y }) => [x, y])).toEqual([
    [10, 20],
    [300, 0],
  ]);
  expect(groups[1]).toMatchObject({ x: -14, y: -20 });
  expect(edges[0]?.points).toEqual([]);
});

test("a removed node takes its edges with it", () => {
  expect(predict(diagram, [op.removeNode("b")]).edges).toEqual([]);
});

test("ops that have already landed change nothing", () => {
  const ops = [
    op.addNode({ id: "c", label: "c" }),
    op.updateGroup("outer", { x: 50, y: 50 }),
    op.removeNode("b"),
  ];
  const once = predict(diagram, ops);
  expect(predict(once, ops)).toEqual(once);
});

test("a new kind or technology leaves the role, shape and kicker to the server", () => {
  const typed = { kind: Kind.CACHE, technology: "Redis" };
  expect(predict(diagram, [op.updateNode("a", typed)]).nodes[0]).toEqual({ ...diagram.nodes[0], ...typed });
});

test("replicas stay through another update, and can be made unknown", () => {
  const three = predict(diagram, [op.updateNode("a", { replicas: 3 }), op.updateNode("a", { label: "API" })]);
  expect(three.nodes[0]?.replicas).toBe(3);
  expect(predict(three, [op.updateNode("a", { clearReplicas: true })]).nodes[0]?.replicas).toBeUndefined();
});

test("frames fit their members after a join, a removal and an ungrouping", () => {
  const joined = predict(diagram, [op.updateNode("b", { group: "inner" })]);
  expect(joined.groups).toMatchObject([
    { x: -48, width: 556 },
    { x: -24, width: 508 },
  ]);
  expect(predict(joined, [op.removeNode("b")]).groups).toEqual(diagram.groups);
  expect(predict(diagram, [op.removeGroup("inner")])).toMatchObject({
    nodes: [{ group: "outer" }, { group: "" }],
    groups: [{ x: -24, y: -40, width: 208, height: 128 }],
  });
});

test("a frame keeps the width that its title needs", () => {
  const titled = { ...diagram, groups: [group("inner", { width: 300 })] };
  expect(predict(titled, [op.updateNode("a", { x: 10 })]).groups).toMatchObject([{ x: -14, width: 300 }]);
});
