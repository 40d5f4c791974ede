import assert from "node:assert/strict";
import { test } from "node:test";

import { screenshot, withPage } from "./browser.js";
import { samples } from "./charrette.js";

const all = await samples("reactflow");

/** Runs in the page: what it shows, by id. */
function drawn() {
  const byId = (selector, describe) =>
    Object.fromEntries([...document.querySelectorAll(selector)].map((it) => [it.dataset.id, describe(it)]));
  const marker = (element) => {
    const { display, listStyleType } = getComputedStyle(element);
    const unescape = (_, code, character) => character ?? String.fromCodePoint(parseInt(code, 16));
    return display === "list-item" && listStyleType.slice(1, -1).replace(/\\(?:([0-9a-f]+) |(.))/g, unescape);
  };
  return {
    nodes: byId(".react-flow__node-default", (node) => node.textContent),
    groups: byId(".react-flow__node-group", marker),
    edges: byId(".react-flow__edge:has(path)", (edge) => {
      const path = edge.querySelector("path");
      const heads = ["marker-start", "marker-end"].map((end) => path.getAttribute(end)?.slice(6, -2));
      return {
        label: edge.textContent,
        heads: heads.filter((id) => document.getElementById(id)).length,
        dashed: getComputedStyle(path).strokeDasharray !== "none",
      };
    }),
  };
}

function expected({ nodes, groups, edges }) {
  const byId = (list, describe) => Object.fromEntries(list.map((it) => [it.id, describe(it)]));
  return {
    nodes: byId(nodes, ({ label }) => label),
    groups: byId(groups, ({ label = "" }) => label),
    edges: byId(edges, ({ label = "", arrow, delivery }) => ({
      label,
      heads: { ARROW_NONE: 0, ARROW_BOTH: 2 }[arrow] ?? 1,
      dashed: delivery === "DELIVERY_ASYNC",
    })),
  };
}

for (const [version, alias] of [
  [13, {}],
  [12, { "@xyflow/react": "xyflow-react-12" }],
]) {
  test(`React Flow ${version} draws every export`, (t) =>
    withPage("reactflow.js", { alias }, async (page) => {
      const check = async (app, { room, file }) => {
        await page.evaluate(([app, file]) => window.show(app, file), [app, file]);
        assert.deepEqual(await page.evaluate(drawn), expected(room));
      };
      for (const sample of all) {
        await t.test(sample.name, () => check("controlled", sample));
        await screenshot(page, `reactflow-${version}-${sample.name}`);
      }
      const grouped = all.find(({ name }) => name === "ferry-c4.mmd");
      assert.ok(
        grouped.file.edges.every(({ sourceHandle }) => /^(top|right|bottom|left)-s$/.test(sourceHandle)),
      );
      for (const app of ["uncontrolled", "fixed", "custom"]) {
        await t.test(`with ${app} nodes`, () => check(app, grouped));
      }
    }));
}
