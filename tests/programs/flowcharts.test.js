import assert from "node:assert/strict";
import { test } from "node:test";

import { convert, fixtures, withServer } from "./charrette.js";
import { parse } from "./mermaid.js";

/** A room's labels and links, without ids or order. */
function graph({ nodes, groups, edges }) {
  const text = ({ label }) => label.trim().replace(/\s+/g, " ");
  const labels = new Map([...nodes, ...groups].map((it) => [it.id, text(it)]));
  return {
    nodes: nodes.map(text).sort(),
    groups: groups.map(text).sort(),
    edges: edges.map((edge) => [labels.get(edge.source), labels.get(edge.target), text(edge)]).sort(),
  };
}

async function assertSameGraph(exportAs) {
  const [flowchart, room] = [await exportAs("mermaid"), JSON.parse(await exportAs("json"))];
  assert.ok(room.nodes.length > 0);
  assert.deepEqual(graph(await parse(flowchart)), graph(room));
}

test("the parser refuses what is not a flowchart", async () => {
  await assert.rejects(parse("flowchart LR\n  a[call (now)] --> end"));
});

test("Mermaid reads the export of every fixture", async (t) => {
  for (const [name, path] of fixtures) {
    await t.test(name, () => assertSameGraph((format) => convert(path, format)));
  }
});

test("Mermaid reads the export of every template", (t) =>
  withServer(async (get) => {
    const { templates } = JSON.parse(await get("/v1/templates"));
    assert.ok(templates.length > 0);
    for (const { id } of templates) {
      await t.test(id, () => assertSameGraph((format) => get(`/v1/templates/${id}/export?format=${format}`)));
    }
  }));
