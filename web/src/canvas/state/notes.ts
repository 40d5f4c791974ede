// Text from elsewhere, as notes.
import { create } from "@bufbuild/protobuf";
import { NodeSchema, Role, Shape } from "../../api/types";
import { type Diagram, MAX_LABEL_LENGTH } from "../../room/state/diagram";
import { look, shapeLook } from "../look";

/** As long as the longest field of a component, so that any of them can be kept as notes. */
export const MAX_NOTES_LENGTH = 32_000;

const { wrapWidth, padding } = shapeLook(Shape.TEXT);
const PITCH = wrapWidth + 2 * padding.x + look.group.padding;

/** A note, or a row of notes if the text is too long for one. The server sizes them. */
export function notesOf(text: string): Diagram {
  const plain = text
    .replace(/\r\n?/g, "\n")
    .replaceAll("\t", " ")
    .replace(/[^\P{Cc}\n]/gu, "");
  if (plain.length > MAX_NOTES_LENGTH)
    throw new Error(`notes take up to ${MAX_NOTES_LENGTH.toLocaleString("en")} characters at once`);
  const nodes = split(plain.toWellFormed()).map((label, index) =>
    create(NodeSchema, {
      id: `${index}`,
      label,
      shape: Shape.TEXT,
      role: Role.COMPUTE,
      x: index * PITCH,
      y: 0,
    }),
  );
  return { nodes, edges: [], groups: [] };
}

/** Breaks at the last space that fits, and inside a word only if it is too long itself. */
function split(text: string): string[] {
  const piece = new RegExp(String.raw`\S.{0,${MAX_LABEL_LENGTH - 1}}(?=\s|$)|\S{${MAX_LABEL_LENGTH}}`, "gsu");
  return (text.match(piece) ?? []).map((label) => label.trimEnd());
}
