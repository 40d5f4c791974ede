import { expect, test } from "vitest";
import { Side } from "../../api/types";
import { op } from "../../room/state/ops";
import { edge, group, node } from "../../testing";
import { landingAt, reconnect } from "./links";

const [a, b] = [node("a", { group: "g" }), node("b", { x: 300 })];
const diagram = { nodes: [a, b], edges: [], groups: [group("g")] };
const IN_FRAME = { x: 10, y: -20 };

test("a link lands on a node, else on the group there, and near a side's middle on that side", () => {
  expect(landingAt(diagram, { x: 40, y: 20 }, "b")).toEqual({ item: a, side: undefined });
  expect(landingAt(diagram, { x: 80, y: 70 }, "b")).toEqual({ item: a, side: Side.BOTTOM });
  expect(landingAt(diagram, IN_FRAME, "b")?.item.id).toBe("g");
  expect(landingAt(diagram, { x: 240, y: 200 }, "b")).toBeUndefined();
});

test("a group is not linked to what it holds, and a loop needs a side", () => {
  expect(landingAt(diagram, IN_FRAME, "a")).toBeUndefined();
  expect(landingAt(diagram, { x: 40, y: 20 }, "g")).toBeUndefined();
  expect(landingAt(diagram, { x: 40, y: 20 }, "a")).toBeUndefined();
  expect(landingAt(diagram, { x: 80, y: 0 }, "a")?.side).toBe(Side.TOP);
});

test("an end that is put back where it was is no edit", () => {
  const link = edge("a", "b", { targetSide: Side.LEFT });
  expect(reconnect(link, "target", { item: b })).toEqual([]);
  expect(reconnect(link, "target", { item: b, side: Side.LEFT })).toEqual([]);
  expect(reconnect(link, "target", { item: b, side: Side.TOP })).toEqual([
    op.updateEdge("a-b", { target: "b", targetSide: Side.TOP }),
  ]);
});
