import type { DecisionRecord, Flow, Preview, Section } from "../../api/types";
import type { Draft } from "./draft";
import { type DesignDocument, isSuperseded, noun, type Part, sameTitle } from "./parts";

/** One part, as the pane lists it. */
export interface Entry<Listed extends Part = Part> {
  /** As the waiting plan would leave it. */
  part: Listed;
  /** As the room has it, if it does. */
  stored?: Listed;
  effect?: "added" | "changed" | "removed";
  draft?: Draft<Listed>;
}

export interface Outline {
  sections: Entry<Section>[];
  flows: Entry<Flow>[];
  accepted: Entry<DecisionRecord>[];
  superseded: Entry<DecisionRecord>[];
}

/** The document in reading order, with the waiting plan's effects and the user's drafts in their places. */
export function outline(document: DesignDocument, preview: Preview | undefined, drafts: Draft[]): Outline {
  const draftsOf = <Listed extends Part>(kind: ReturnType<typeof noun>) =>
    drafts.filter(({ base }) => noun(base) === kind) as Draft<Listed>[];
  const sections = list(
    document.sections,
    draftsOf("section"),
    preview?.sections,
    preview?.removedSectionIds,
  );
  const decisions = list(document.decisions, draftsOf("decision"), preview?.decisions);
  const isOverview = ({ part }: Entry) => sameTitle(part.title, "Overview");
  // A decision stays where it is while it is edited, and until the plan that supersedes it is drawn.
  const isPast = ({ part, stored, draft }: Entry<DecisionRecord>) =>
    isSuperseded(draft?.base ?? stored ?? part);
  return {
    sections: [...sections.filter(isOverview), ...sections.filter((entry) => !isOverview(entry))],
    flows: list(document.flows, draftsOf("flow"), preview?.flows, preview?.removedFlowIds),
    accepted: decisions.filter((entry) => !isPast(entry)),
    superseded: decisions.filter(isPast),
  };
}

/** How many parts a plan would add, change or drop. */
export function documentChanges(preview: Preview | undefined): number {
  if (!preview) return 0;
  const { sections, flows, decisions, removedSectionIds, removedFlowIds } = preview;
  return sections.length + flows.length + decisions.length + removedSectionIds.length + removedFlowIds.length;
}

function list<Listed extends Part>(
  present: Listed[],
  drafts: Draft<Listed>[],
  planned: Listed[] = [],
  removedIds: string[] = [],
): Entry<Listed>[] {
  const entries = new Map<string, Entry<Listed>>();
  for (const stored of present) {
    entries.set(stored.id, {
      part: stored,
      stored,
      effect: removedIds.includes(stored.id) ? "removed" : undefined,
    });
  }
  for (const part of planned) {
    const stored = entries.get(part.id)?.stored;
    entries.set(part.id, { part, stored, effect: stored ? "changed" : "added" });
  }
  for (const draft of drafts) {
    entries.set(draft.base.id, { part: draft.base, ...entries.get(draft.base.id), draft });
  }
  return [...entries.values()];
}
