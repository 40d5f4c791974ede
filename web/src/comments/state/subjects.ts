import { type Comment, type Room, SubjectKind } from "../../api/types";

/** What a thread is about. */
export interface Subject {
  kind: SubjectKind;
  name: string;
  /** It has left the room, and this is what it was. */
  removed?: boolean;
}

const NOUNS: Record<SubjectKind, string> = {
  [SubjectKind.UNSPECIFIED]: "part",
  [SubjectKind.ROOM]: "room",
  [SubjectKind.COMPONENT]: "component",
  [SubjectKind.LINK]: "connection",
  [SubjectKind.GROUP]: "group",
  [SubjectKind.FLOW]: "flow",
  [SubjectKind.DECISION]: "decision",
  [SubjectKind.SECTION]: "section",
};

export function nounOf({ kind }: Subject): string {
  return NOUNS[kind];
}

/** The part of the room with this id, or for no id the room. */
export function findSubject(room: Room | undefined, id: string): Subject | undefined {
  if (!id || !room) return id ? undefined : { kind: SubjectKind.ROOM, name: "The whole design" };
  const edge = room.edges.find((it) => it.id === id);
  if (edge) {
    const ends = [edge.source, edge.target].map((end) => findSubject(room, end)?.name);
    return { kind: SubjectKind.LINK, name: ends.join(" → ") };
  }
  const lists = [
    [SubjectKind.COMPONENT, room.nodes],
    [SubjectKind.GROUP, room.groups],
    [SubjectKind.FLOW, room.flows],
    [SubjectKind.DECISION, room.decisions],
    [SubjectKind.SECTION, room.sections],
  ] as const;
  for (const [kind, items] of lists) {
    const item = items.find((it) => it.id === id);
    if (item) return { kind, name: "label" in item ? item.label : item.title };
  }
  return undefined;
}

export function subjectOf(room: Room | undefined, { on, onKind, onName }: Comment): Subject {
  return findSubject(room, on) ?? { kind: onKind, name: onName, removed: true };
}

/** What handing a thread over says to the agent. `comments` are authors, if known, and their words. */
export function agentRequest(subject: Subject, comments: [author: string, text: string][]): string {
  const about =
    subject.kind === SubjectKind.ROOM
      ? "the design"
      : `the ${nounOf(subject)} “${subject.name}”${subject.removed ? ", which has been removed" : ""}`;
  const quotes = comments.map(
    ([author, text]) => (author && `${author} wrote:\n`) + text.replace(/^/gm, "> "),
  );
  // The built-in designer reads this first line.
  return [`Act on this comment thread about ${about.replace(/\s+/g, " ")}.`, ...quotes].join("\n\n");
}
