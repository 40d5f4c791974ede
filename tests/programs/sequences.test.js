import assert from "node:assert/strict";
import { test } from "node:test";

import { convertRoom, withServer } from "./charrette.js";
import { parse, parseSequence } from "./mermaid.js";

// prettier-ignore
const AWKWARD = [
  "a; b", "#1", "#59;", "&amp; &lt b", "%% not a comment", "%%{init: {}}%%", "% a", "end", "loop", "participant x as y",
  "Note over a", "title x", "\"double\" 'single'", "a: b", ":", "wrap: a", ":nowrap:a", "style a:#f00;", "classDef a:b;c",
  "style:a\n;", "one\ntwo\r\n\nend", "🚀 👩‍👩‍👧", "注文サービス", "<b>bold</b>", "<br/>", '<img src="x">', "a->>b", "+a", "-a", "12", "@{ a }",
  "$$x$$", "```", "\\n", "ﬂ°°35¶ß", "a\u2028b", "---", "direction LR",
];

/** A room in which each text is a name, a technology, a title and a step over every sort of arrow. */
function awkwardRoom(texts) {
  const nodes = texts.map((label, at) => ({ id: `n${at}`, label, technology: label.replace(/\s/g, " ") }));
  const edges = nodes.flatMap(({ id }) => [
    { id: `${id}-sync`, source: id, target: "n0" },
    { id: `${id}-async`, source: "n0", target: id, delivery: "DELIVERY_ASYNC" },
  ]);
  const flows = texts.map((text, at) => ({
    title: `${at} ${text}`,
    steps: [
      { edge: `n${at}-sync`, text },
      { edge: `n${at}-async`, text },
      { edge: `n${at}-async`, text, reply: true },
      { edge: `n${at}-sync`, text, reply: true },
      { edge: `n${at}-sync` },
    ],
  }));
  return { nodes, edges, flows };
}

const oneLine = (text) => text.trim().replace(/\s+/g, " ");

function assertShowsFlow(messages, { nodes, edges }, flow) {
  const name = (id) => oneLine(nodes.find((node) => node.id === id).label);
  const expected = flow.steps.map(({ edge: id, reply, text }) => {
    const edge = edges.find((it) => it.id === id);
    const [from, to] = reply ? [edge.target, edge.source] : [edge.source, edge.target];
    const arrow = (reply ? "DOTTED" : "SOLID") + (edge.delivery === "DELIVERY_ASYNC" ? "_POINT" : "");
    return [name(from), arrow, name(to), oneLine(text || (reply ? "reply" : (edge.label ?? "")))];
  });
  const withoutCounts = (text) => text.replace(/ \((×|stores )[^)]*\)$/, "");
  assert.deepEqual(
    messages.map(([from, arrow, to, text]) => [from, arrow, to, withoutCounts(text)]),
    expected,
  );
}

async function assertSpecShowsFlows(spec, room) {
  const diagrams = [...spec.matchAll(/^```mermaid\n(.*?)^```$/gms)].map(([, it]) => it);
  const sequences = diagrams.filter((diagram) => /^sequenceDiagram$/m.test(diagram));
  // A large room's overview comes before the picture of every component.
  const sizes = [];
  for (const flowchart of diagrams.slice(0, diagrams.length - sequences.length)) {
    sizes.push((await parse(flowchart)).nodes.length);
  }
  assert.equal(sizes.at(-1), room.nodes.length);
  assert.equal(sequences.length, room.flows.length);
  for (const [at, flow] of room.flows.entries()) {
    assertShowsFlow(await parseSequence(sequences[at]), room, flow);
  }
}

test("the parser refuses a semicolon that is not escaped", async () => {
  await assert.rejects(parseSequence("sequenceDiagram\n  a->>b: one; two"));
});

test("Mermaid shows awkward names and texts as written", async (t) => {
  const room = awkwardRoom(AWKWARD);
  for (const flow of room.flows) {
    await t.test(JSON.stringify(flow.title), async () => {
      const diagram = convertRoom(room, "--to", "sequence", "--view", `flow:${flow.title}`);
      assertShowsFlow(await parseSequence(diagram), room, flow);
    });
  }
});

test("Mermaid reads the spec's diagrams, with any two awkward texts side by side", async () => {
  for (const first of AWKWARD) {
    const room = awkwardRoom(AWKWARD.map((second) => first + second));
    const steps = room.flows.flatMap((flow) => flow.steps.slice(0, 2));
    room.flows = [{ title: "All", steps }];
    await assertSpecShowsFlows(convertRoom(room, "--to", "markdown"), room);
  }
});

test("Mermaid ignores the comments that carry typed parts", async () => {
  const flowchart = convertRoom(awkwardRoom(AWKWARD), "--to", "mermaid");
  assert.equal(flowchart.match(/%% charrette /g).length, AWKWARD.length);
  assert.deepEqual(
    (await parse(flowchart)).nodes.map(({ label }) => oneLine(label)),
    AWKWARD.map(oneLine),
  );
});

test("Mermaid reads the spec of every template", (t) =>
  withServer(async (get) => {
    for (const { id } of JSON.parse(await get("/v1/templates")).templates) {
      const exportAs = (format) => get(`/v1/templates/${id}/export?format=${format}`);
      await t.test(id, async () =>
        assertSpecShowsFlows(await exportAs("markdown"), JSON.parse(await exportAs("json"))),
      );
    }
  }));
