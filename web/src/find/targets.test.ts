import { expect, test } from "vitest";
import { Kind, Shape } from "../api/types";
import { search } from "../lib/search";
import { flow, group, node } from "../testing";
import { toView, WHOLE } from "../views/state/spec";
import { allTargets, elementTargets } from "./targets";

const TARGETS = allTargets(
  {
    nodes: [
      node("Orders", { technology: "PostgreSQL", group: "Shop" }),
      node("Ledger", { kind: Kind.DATABASE }),
      node("Check the database", { shape: Shape.TEXT }),
    ],
    edges: [],
    groups: [group("Shop")],
  },
  { flows: [flow("Pay")], views: [toView("v", "Quiet", WHOLE)] },
);

test("saved views and flows come first, and the rest in alphabetical order", () => {
  expect(TARGETS.map(({ name, detail }) => `${name}: ${detail}`)).toEqual([
    "Quiet: Saved view",
    "Pay: Flow · 0 steps",
    "Check the database: Note",
    "Ledger: Database",
    "Orders: PostgreSQL · Shop",
    "Shop: Group",
  ]);
});

test("a component is found by its kind, whether that is stated or inferred", () => {
  const found = search(TARGETS, "database").filter(({ type }) => type === "component");
  expect(found.map(({ name }) => name)).toEqual(["Ledger", "Orders"]);
});

test("a component is found by the other words for its kind", () => {
  const nodes = [node("APM", { technology: "Datadog" }), node("Events", { kind: Kind.TOPIC }), node("Web")];
  const found = (text: string) => search(elementTargets({ nodes, groups: [] }), text).map(({ name }) => name);
  expect([found("telemetry"), found("broker")]).toEqual([["APM"], ["Events"]]);
});
