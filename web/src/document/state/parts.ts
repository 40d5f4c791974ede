import { isMessage } from "@bufbuild/protobuf";
import {
  type DecisionRecord,
  DecisionStatus,
  type Flow,
  FlowSchema,
  type Op,
  type Section,
  SectionSchema,
} from "../../api/types";
import { op } from "../../room/state/ops";

/** What a room says in words. */
export interface DesignDocument {
  sections: Section[];
  flows: Flow[];
  decisions: DecisionRecord[];
}

export type Part = Section | Flow | DecisionRecord;

export const EMPTY_DOCUMENT: DesignDocument = { sections: [], flows: [], decisions: [] };

export function allParts({ sections, flows, decisions }: DesignDocument): Part[] {
  return [...sections, ...flows, ...decisions];
}

export function noun(part: Part): "section" | "flow" | "decision" {
  if (isMessage(part, SectionSchema)) return "section";
  return isMessage(part, FlowSchema) ? "flow" : "decision";
}

/** As the server matches titles. */
export function sameTitle(one: string, other: string): boolean {
  return one.trim().toLowerCase() === other.trim().toLowerCase();
}

export function isSuperseded({ status }: DecisionRecord): boolean {
  return status === DecisionStatus.SUPERSEDED;
}

/** The op that stores a part as a form holds it, less blank lines and components that have gone. */
export function store(part: Part, nodes: { id: string }[]): Op {
  const title = part.title.trim();
  if (isMessage(part, SectionSchema)) return op.setSection({ ...part, title });
  if (isMessage(part, FlowSchema)) return op.setFlow({ ...part, title });
  return op.setDecision({
    ...part,
    title,
    alternatives: part.alternatives.map((line) => line.trim()).filter(Boolean),
    nodes: part.nodes.filter((id) => nodes.some((node) => node.id === id)),
  });
}

export function remove(part: Part): Op {
  return { section: op.removeSection, flow: op.removeFlow, decision: op.removeDecision }[noun(part)](part.id);
}
