import { count } from "../../lib/format";
import type { Entry } from "./entries";

const DIAGRAM = /\.(mmd|mermaid|dio|drawio(\.(png|svg|xml))?|(reactflow|liveblocks)\.json)$/i;
const MOST_DIAGRAMS = 20;

/** The imports that some files make: each diagram is one, and all the rest are scanned together, last. */
export function separate(entries: Entry[]): Entry[][] {
  const diagrams = entries.filter((entry) => "file" in entry && DIAGRAM.test(entry.name));
  if (diagrams.length > MOST_DIAGRAMS)
    throw new Error(`up to ${count(MOST_DIAGRAMS, "diagram")} can be imported at a time`);
  const rest = entries.filter((entry) => !diagrams.includes(entry));
  return [...diagrams.map((diagram) => [diagram]), ...(rest.length > 0 ? [rest] : [])];
}
