import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { ReviewSchema, Severity } from "../../api/types";
import { group, node } from "../../testing";
import { annotate, annotateOutage } from "./annotations";

test("a component shows its worst finding, how many it has, and its load", () => {
  const findings = [
    { severity: Severity.ERROR, ids: ["web", "db"] },
    { severity: Severity.HINT, ids: ["db"] },
  ];
  const loads = [
    { id: "db", perSecond: 1157.407 },
    { id: "mail", perSecond: 0.023148 },
  ];
  expect(Object.fromEntries(annotate(create(ReviewSchema, { findings, loads })))).toEqual({
    web: { findings: { worst: "error", size: 1, text: "1 error" } },
    db: { findings: { worst: "error", size: 2, text: "1 error, 1 hint" }, load: "1,157/s" },
    mail: { load: "0.0231/s" },
  });
});

test("everything inside a failed group fails, and to stop outranks to depend", () => {
  const diagram = {
    nodes: [node("db", { group: "subnet" }), node("api"), node("web")],
    groups: [group("zone"), group("subnet", { parent: "zone" })],
    edges: [],
  };
  const outage = create(ReviewSchema, { stopped: ["db", "api"], dependents: ["api", "web"] });
  expect(Object.fromEntries(annotateOutage("zone", outage, diagram))).toEqual({
    zone: { fate: "failed" },
    db: { fate: "failed" },
    api: { fate: "stopped" },
    web: { fate: "dependent" },
  });
});
