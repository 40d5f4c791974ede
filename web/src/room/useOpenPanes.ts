import { useState } from "react";
import { documentChanges } from "../document/state/outline";
import { allParts, EMPTY_DOCUMENT } from "../document/state/parts";
import type { Update } from "../import/state/ImportModel";
import { useModel } from "../lib/model";
import { useMedia } from "../lib/useMedia";
import { useWorkspace } from "./context";

export interface OpenPanes {
  conversation: boolean;
  document: boolean;
  review: boolean;
  history: boolean;
  /** An update that awaits approval. It takes the place of the three above. */
  update?: Update;
  /** Whether the window has room for a pane on each side of the canvas. */
  bothSides: boolean;
}

/** The panes beside the canvas: those that the user asked for, as far as they fit. */
export function useOpenPanes(editor: boolean): OpenPanes {
  const { conversationHidden, documentWide, historyOpen, reviewOpen } = useModel(
    useWorkspace().panes,
    (state) => state,
  );
  const update = useModel(useWorkspace().imports, (state) => state.update);
  const document = useDocumentOpen(editor) && !reviewOpen;
  const bothSides = useBothSides();
  if (update) {
    const conversation = !conversationHidden && bothSides;
    return { conversation, document: false, review: false, history: false, update, bothSides };
  }
  const displaced = (document && documentWide) || (!bothSides && (document || reviewOpen || historyOpen));
  return {
    conversation: !conversationHidden && !displaced,
    document,
    review: reviewOpen,
    history: historyOpen,
    bothSides,
  };
}

export function useBothSides(): boolean {
  return useMedia("(width >= 1120px)");
}

/** Until the user chooses, the document opens once there is something to read and room for it. */
function useDocumentOpen(editor: boolean): boolean {
  const { room, preview, panes } = useWorkspace();
  const chosen = useModel(panes, (state) => state.documentOpen);
  const written = useModel(room, (state) => allParts(state.room ?? EMPTY_DOCUMENT).length > 0);
  const planned = useModel(preview, (state) => documentChanges(state.preview) > 0);
  const roomy = useMedia(editor ? "(width >= 1280px)" : "(width >= 820px)");
  // It does not close by itself again, since the user may be working in it.
  const [opened, setOpened] = useState(false);
  if (!opened && (written || planned)) setOpened(true);
  return chosen ?? (roomy && (opened || !editor));
}
