import { useMemo } from "react";
import type { DecisionRecord, Flow } from "../api/types";
import { useModel } from "../lib/model";
import { useEditable, useShownPreview, useWorkspace } from "../room/context";
import { merged } from "./state/draft";
import { type Outline, outline } from "./state/outline";
import { EMPTY_DOCUMENT } from "./state/parts";

/** The document that is on show: the room's or an earlier version's, then the plan, then any drafts. */
export function useOutline(): Outline {
  const { room, doc } = useWorkspace();
  const shown = useModel(room, (state) => state.past ?? state.predicted ?? EMPTY_DOCUMENT);
  const drafts = useModel(doc, (state) => state.drafts);
  const preview = useShownPreview();
  const editable = useEditable();
  return useMemo(
    () => outline(shown, preview, editable ? [...drafts.values()] : []),
    [shown, preview, editable, drafts],
  );
}

/** The flow or decision on show that has this id, with whatever is being typed into it. */
export function usePart(id: string | undefined): Flow | DecisionRecord | undefined {
  const { flows, accepted, superseded } = useOutline();
  return useMemo(() => {
    const entry = [...flows, ...accepted, ...superseded].find(({ part }) => part.id === id);
    return entry?.draft ? merged<Flow | DecisionRecord>(entry.draft, entry.stored) : entry?.part;
  }, [id, flows, accepted, superseded]);
}
