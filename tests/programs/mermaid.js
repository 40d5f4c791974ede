// Mermaid's parser, in a stand-in for the browser that it expects.

import { JSDOM } from "jsdom";

const { window } = new JSDOM();
Object.assign(globalThis, { window, document: window.document });
const { default: mermaid } = await import("mermaid");

/** The text that a browser would show. Mermaid holds entity codes as these placeholders until it draws. */
function shown(label) {
  const element = window.document.createElement("div");
  const html = label.replaceAll("ﬂ°°", "&#").replaceAll("ﬂ°", "&").replaceAll("¶ß", ";");
  element.innerHTML = html.replace(/<br\/?>/g, " ");
  return element.textContent;
}

/** A flowchart as a room, with ids, labels and ends only. Throws if Mermaid refuses it. */
export async function parse(source) {
  await mermaid.parse(source);
  const { db } = await mermaid.mermaidAPI.getDiagramFromText(source);
  const groups = db.getSubGraphs().map(({ id, title }) => ({ id, label: shown(title) }));
  const vertices = [...db.getVertices().values()].filter(({ id }) => !groups.some((it) => it.id === id));
  return {
    groups,
    nodes: vertices.map(({ id, text }) => ({ id, label: shown(text) })),
    edges: db.getEdges().map(({ start, end, text }) => ({ source: start, target: end, label: shown(text) })),
  };
}

/** A sequence diagram's messages, as [from, arrow, to, text]. Throws if Mermaid refuses it. */
export async function parseSequence(source) {
  await mermaid.parse(source);
  const { db } = await mermaid.mermaidAPI.getDiagramFromText(source);
  const arrows = new Map(Object.entries(db.LINETYPE).map(([name, type]) => [type, name]));
  const name = (id) => shown(db.getActor(id).description);
  const messages = db.getMessages().filter(({ from }) => from);
  return messages.map(({ from, type, to, message }) => [
    name(from),
    arrows.get(type),
    name(to),
    shown(message),
  ]);
}
