import { expect, test } from "vitest";
import { isMermaid } from "./mermaid";

test.each([
  "flowchart LR\n a --> b",
  "\ufeffgraph\u00a0TD;a-->b",
  "graph\r\n a --> b",
  "---\r\ntitle: Shop\r\n---\r\n%%{init: {}}%%\r\n%% note\r\nflowchart TB\r\n a",
  "Here it is:\n```mermaid\nflowchart LR\n a\n```",
  "```\nflowchart LR\n a\n```",
  "C4Context\n Person(a)",
  "architecture-beta\n service a",
  "sequenceDiagram\n a->>b: hi",
])("%j is Mermaid", (text) => expect(isMermaid(text)).toBe(true));

test.each([
  "graph databases are an option",
  "flowchart",
  "See the flowchart LR drew",
  "public-beta starts in May",
])("%j is a note", (text) => expect(isMermaid(text)).toBe(false));
