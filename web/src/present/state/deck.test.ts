import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { Direction, RoomSchema } from "../../api/types";
import { edge, flow, group, node } from "../../testing";
import { toView, WHOLE } from "../../views/state/spec";
import { deck } from "./deck";

const slidesOf = (fields: MessageInitShape<typeof RoomSchema>) =>
  deck(create(RoomSchema, { title: "Shop", ...fields }));
const titles = (fields: MessageInitShape<typeof RoomSchema>) =>
  slidesOf(fields).map(({ title, step }) => (step ? `${step.number}: ${step.from} to ${step.to}` : title));
const MANY = Array.from({ length: 30 }, (_, n) => node(`n${n}`, { group: n % 2 ? "Orders" : "Billing" }));
const SMALL = {
  nodes: [node("web"), node("api")],
  edges: [edge("web", "api")],
  flows: [
    flow("Pay", { steps: [{ edge: "web-api" }, { edge: "web-api", reply: true }] }),
    flow("Browse", { steps: [{ edge: "web-api" }] }),
    flow("Empty"),
  ],
};

test("a small room is one slide, and then each flow step by step", () => {
  expect(titles(SMALL)).toEqual(["Shop", "Pay", "1: web to api", "2: api to web", "Browse", "1: web to api"]);
});

test("saved views come in their order, and a flow among them is played there and only there", () => {
  const views = [
    toView("a", "Looking", { ...WHOLE, subject: { case: "flow", id: "Browse" } }),
    toView("b", "All", WHOLE),
  ];
  expect(titles({ ...SMALL, views })).toEqual([
    "Looking",
    "1: web to api",
    "All",
    "Pay",
    "1: web to api",
    "2: api to web",
  ]);
});

test("a large room is its overview, and then each group that holds something", () => {
  const slides = slidesOf({ nodes: MANY, groups: [group("Orders"), group("Unused"), group("Billing")] });
  expect(slides.map(({ spec }) => spec.subject)).toEqual([
    { case: "overview" },
    { case: "group", id: "Billing" },
    { case: "group", id: "Orders" },
  ]);
});

test("groups come in the order of the overview's picture, whichever way it runs", () => {
  const nodes = MANY.map((member, n) => ({ ...member, group: "ABC".charAt(n % 3) }));
  const boxes = [node("A", { x: 300, y: 200 }), node("B", { x: 310, y: 0 }), node("C", { x: 0, y: 210 })];
  const order = (direction: Direction) => {
    const room = create(RoomSchema, { nodes, groups: ["A", "B", "C"].map((id) => group(id)), direction });
    return deck(room, { nodes: boxes, edges: [], groups: [] })
      .slice(1)
      .map(({ title }) => title);
  };
  expect(order(Direction.RIGHT)).toEqual(["C", "B", "A"]);
  expect(order(Direction.DOWN)).toEqual(["B", "C", "A"]);
});

test("one group around everything is looked into", () => {
  const groups = [
    group("Region"),
    group("Orders", { parent: "Region" }),
    group("Billing", { parent: "Region" }),
  ];
  expect(titles({ nodes: MANY, groups })).toEqual(["Shop", "Billing", "Orders"]);
  expect(slidesOf({ nodes: MANY, groups })[0]?.spec.collapsed).toEqual(["Billing", "Orders"]);
});
