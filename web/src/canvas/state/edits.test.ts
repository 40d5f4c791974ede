import { expect, test } from "vitest";
import { Kind, Role, Shape } from "../../api/types";
import { op } from "../../room/state/ops";
import { predict } from "../../room/state/predict";
import { edge, group, node } from "../../testing";
import { overlap, rectOf } from "../geometry/rect";
import { addNode, changeReplicas, changeRole, drop, enclose, remove } from "./edits";
import { frameAround } from "./membership";

const diagram = {
  nodes: [node("a", { group: "g" }), node("b", { x: 300 })],
  edges: [edge("a", "b")],
  groups: [group("g")],
};

test("a new node does not land on another", () => {
  const added = predict(diagram, addNode(diagram, "c", "component", { x: 380, y: 32 })).nodes[2];
  expect(added?.y).toBeGreaterThan(64);
});

test.each(["component", "note"] as const)("a new %s puts no frame over what is outside it", (kind) => {
  const members = [node("a", { group: "g" }), node("b", { group: "g", y: 400 })];
  const frame = frameAround({ x: 0, y: 0, width: 160, height: 464 });
  const before = { nodes: [...members, node("c", { x: 220 })], edges: [], groups: [group("g", frame)] };

  for (let x = -100; x <= 400; x += 20) {
    const { nodes, groups } = predict(before, addNode(before, "new", kind, { x, y: 200 }));
    const outside = nodes.filter((it) => it.group === "");
    expect(outside.filter((it) => groups.some((g) => overlap(rectOf(g), rectOf(it), 0)))).toEqual([]);
  }
  expect(predict(before, addNode(before, "new", kind, { x: 80, y: 200 })).nodes[3]?.group).toBe("g");
});

test("a full group grows to hold a node that is added in it", () => {
  const frame = frameAround(rectOf(node("a")));
  const before = { nodes: [node("a", { group: "g" })], edges: [], groups: [group("g", frame)] };
  expect(predict(before, addNode(before, "new", "component", { x: 80, y: 70 })).nodes[1]?.group).toBe("g");
});

test("a member that moves with its group is not moved twice", () => {
  const positions = new Map([
    ["g", { x: 76, y: -40 }],
    ["a", { x: 100, y: 0 }],
  ]);
  expect(drop(diagram, positions)).toEqual([op.updateGroup("g", { x: 76, y: -40 })]);
});

test("a node dropped inside a frame joins the group", () => {
  expect(predict(diagram, drop(diagram, new Map([["b", { x: 10, y: 10 }]]))).nodes[1]?.group).toBe("g");
});

test("an edge is removed before the node that would take it along", () => {
  expect(remove(diagram, new Set(["a", "a-b"]))).toEqual([op.removeEdge("a-b"), op.removeNode("a")]);
});

test("a new group sits inside the group that holds the whole selection", () => {
  const parentFor = (...ids: string[]) =>
    predict(diagram, enclose(diagram, "new", new Set(ids))).groups[1]?.parent;
  expect(parentFor("a")).toBe("g");
  expect(parentFor("a", "b")).toBe("");
});

test("shape and kicker follow a new role unless they were chosen", () => {
  const plain = node("a", { role: Role.COMPUTE, shape: Shape.RECTANGLE, kicker: "Service" });
  expect(changeRole(plain, Role.DATA).op.value).toMatchObject({ shape: Shape.CYLINDER, kicker: "Database" });
  const chosen = { ...plain, shape: Shape.DIAMOND, kicker: "Rule" };
  expect(changeRole(chosen, Role.DATA)).toEqual(
    op.updateNode("a", { role: Role.DATA, shape: Shape.DIAMOND }),
  );
});

test("a kicker that names the kind does not follow a new role", () => {
  const service = node("a", {
    kind: Kind.SERVICE,
    role: Role.COMPUTE,
    shape: Shape.RECTANGLE,
    kicker: "Service",
  });
  expect(changeRole(service, Role.DATA)).toEqual(
    op.updateNode("a", { role: Role.DATA, shape: Shape.CYLINDER }),
  );
});

test("blank replicas are unknown, and only a count is sent", () => {
  expect(changeReplicas(node("a"), "")).toEqual(op.updateNode("a", { clearReplicas: true }));
  expect(changeReplicas(node("a"), "12")).toEqual(op.updateNode("a", { replicas: 12 }));
  for (const typed of ["0", "-1", "1.5", "many", "99999999999"])
    expect(changeReplicas(node("a"), typed)).toBeUndefined();
});
