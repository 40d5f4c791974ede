import { expect, test } from "vitest";
import { EMPTY_DIAGRAM } from "../../room/state/diagram";
import { predict } from "../../room/state/predict";
import { edge, group, node } from "../../testing";
import { idsOf } from "../../views/state/picture";
import { duplicate, fromClipboardText, paste, toClipboardText } from "./copies";
import { withContents } from "./membership";

const diagram = {
  nodes: [
    node("a", { group: "inner", technology: "Go", replicas: 3, origin: { key: "a" } }),
    node("b", { group: "outer", x: 300 }),
    node("c", { x: 700 }),
  ],
  edges: [edge("a", "b", { label: "calls" }), edge("b", "c"), edge("b", "inner")],
  groups: [group("inner", { parent: "outer" }), group("outer", { x: -48, y: -80, width: 532, height: 192 })],
};

function copied(...ids: string[]) {
  return fromClipboardText(toClipboardText(withContents(diagram, new Set(ids)))) ?? EMPTY_DIAGRAM;
}

test("a group is pasted whole, with its inner links and new ids, centred on the point", () => {
  const { ops, ids } = paste(EMPTY_DIAGRAM, copied("outer"), { x: 1218, y: 16 });
  const pasted = predict(EMPTY_DIAGRAM, ops);
  const [[outer, inner], [a, b]] = [pasted.groups, pasted.nodes];
  expect(outer).toMatchObject({ label: "outer", parent: "", x: 952, y: -80 });
  expect(inner?.parent).toBe(outer?.id);
  expect(a).toMatchObject({ group: inner?.id, x: 1000, technology: "Go", replicas: 3 });
  expect(a?.origin).toBeUndefined();
  expect(pasted.edges).toMatchObject([
    { source: a?.id, target: b?.id, label: "calls", points: [] },
    { source: b?.id, target: inner?.id },
  ]);
  expect([...idsOf(pasted)].filter((id) => idsOf(diagram).has(id))).toEqual([]);
  expect(ids).toEqual([outer?.id]);
});

test("a paste joins the group at the point, and not the one that it was copied from", () => {
  const groupAfter = (x: number) =>
    predict(diagram, paste(diagram, copied("a"), { x, y: 60 }).ops).nodes[3]?.group;
  expect(groupAfter(240)).toBe("outer");
  expect(groupAfter(2000)).toBe("");
});

test("a duplicate stays in its group, and no copy hides another", () => {
  const once = predict(diagram, duplicate(diagram, new Set(["b"])).ops);
  const twice = predict(once, duplicate(once, new Set(["b"])).ops);
  expect(twice.nodes.slice(3)).toMatchObject([
    { x: 324, y: 24, group: "outer" },
    { x: 348, y: 48, group: "outer" },
  ]);
  expect(twice.edges).toHaveLength(3);
});

test("other JSON is text, and shapes that were cut short say so", () => {
  const text = toClipboardText(diagram);
  expect(fromClipboardText('{"nodes": []}')).toBeUndefined();
  expect(fromClipboardText(`\ufeff${text}\r\n`)?.nodes).toHaveLength(3);
  expect(() => fromClipboardText(text.slice(0, 80))).toThrow("incomplete or damaged");
});
