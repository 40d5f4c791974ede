import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { ChangeSchema, RoomSchema } from "../../api/types";
import { decision, flow, node, section } from "../../testing";
import { applyChange } from "./changes";

const [a, b, c] = [node("a"), node("b"), node("c")];
const room = create(RoomSchema, { version: 1n, nodes: [a, b, c] });

test("insertions land at their index, counted after the removals", () => {
  const nodes = [
    { after: node("y"), index: 3 },
    { before: a, index: 0 },
    { after: node("x"), index: 1 },
    { before: c, after: node("c", { label: "renamed" }), index: 2 },
  ];
  const changed = applyChange(room, create(ChangeSchema, { version: 2n, nodes }));
  expect(changed.nodes.map(({ label }) => label)).toEqual(["b", "x", "renamed", "y"]);
  expect(changed.version).toBe(2n);
});

test("what a change leaves alone keeps its identity, so it is not drawn again", () => {
  const changed = applyChange(room, create(ChangeSchema, { nodes: [{ before: a }] }));
  expect(changed.nodes[0]).toBe(room.nodes[1]);
  expect(changed.edges).toBe(room.edges);
});

test("a change carries the document, and a title only when the room took one", () => {
  const drawn = applyChange(
    room,
    create(ChangeSchema, {
      roomTitle: "Shop",
      flows: [{ after: flow("f") }],
      decisions: [{ after: decision("d") }],
      sections: [{ after: section("s") }],
    }),
  );
  const later = applyChange(drawn, create(ChangeSchema, { flows: [{ before: flow("f") }] }));
  expect(drawn.flows).toHaveLength(1);
  expect(later).toMatchObject({
    title: "Shop",
    flows: [],
    decisions: [{ id: "d" }],
    sections: [{ id: "s" }],
  });
});
