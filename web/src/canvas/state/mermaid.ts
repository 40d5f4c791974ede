import { scanFiles } from "../../api/rooms";
import { previewOf } from "../../import/state/update";
import type { Diagram } from "../../room/state/diagram";

const FENCED = /^[ \t>]*(?:`{3,}|~{3,})[ \t]*mermaid/im;
const PREAMBLE = /^\s*(?:(?:```|~~~)\s*\n)?(?:---\n[^]*?\n[ \t]*---\n)?/;
const COMMENTS = /%%\{[^%]*\}%%|%%.*/g;
const HEADER =
  /^(?:(?:flowchart|graph)(?:-elk)?(?:[ \t]+(?:T[BD]|BT|LR|RL)\b|[ \t]*[;\n])|(?:[a-z]+Diagram(?:-v2)?|C4[A-Z][a-z]+|[a-z]+-beta)[ \t]*\n)/;

/** Whether text starts like a Mermaid diagram, or has one in a code fence. The server says if it can be read. */
export function isMermaid(text: string): boolean {
  const lines = text.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  return FENCED.test(lines) || HEADER.test(lines.replace(PREAMBLE, "").replace(COMMENTS, "").trimStart());
}

/** Has the server read and lay out a diagram, without storing it. */
export async function readMermaid(
  roomId: string,
  text: string,
): Promise<{ part: Diagram; warnings: string[] }> {
  const file = { path: "pasted.mmd", content: new TextEncoder().encode(text) };
  const { change } = await scanFiles(roomId, [file], { dryRun: true });
  if (!change) throw new Error("the server's answer is incomplete");
  return { part: previewOf("", change), warnings: change.warnings };
}
