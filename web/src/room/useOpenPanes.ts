import { useState } from "react";
import { extent } from "../canvas/geometry/rect";
import { overlay } from "../canvas/state/overlay";
import { documentChanges } from "../document/state/outline";
import { allParts, EMPTY_DOCUMENT } from "../document/state/parts";
import { useModel } from "../lib/model";
import { useMedia } from "../lib/useMedia";
import { useInView } from "../views/hooks";
import { useWorkspace } from "./context";
import { readableBeside } from "./paneSpace";
import type { Aside } from "./state/PanesModel";
import type { Update } from "./state/UpdateModel";

const LAPTOP = "(width < 1800px)";

export interface OpenPanes {
  conversation: boolean;
  document: boolean;
  aside?: Aside;
  history: boolean;
  /** An update that awaits approval. It takes the place of the three above. */
  update?: Update;
  /** Whether the window has room for a pane on each side of the canvas. */
  bothSides: boolean;
}

/** The panes beside the canvas: those that the user asked for, as far as they fit. */
export function useOpenPanes(editor: boolean): OpenPanes {
  const { documentWide, historyOpen, aside, viewsOpen } = useModel(useWorkspace().panes, (state) => state);
  const update = useModel(useWorkspace().updates, (state) => state.update);
  const wanted = useConversationWanted(viewsOpen);
  const document = useDocumentWanted(editor, viewsOpen) && !aside;
  const bothSides = useBothSides();
  if (update) {
    const conversation = wanted && bothSides;
    return { conversation, document: false, history: false, update, bothSides };
  }
  const displaced =
    (document && documentWide) || (!bothSides && (document || aside !== undefined || historyOpen));
  return {
    conversation: wanted && !displaced,
    document,
    aside,
    history: historyOpen,
    bothSides,
  };
}

export function useBothSides(): boolean {
  return useMedia("(width >= 1120px)");
}

/**
 * Until the user chooses, the conversation is open. On a laptop it gives way to the list of views, and to a view
 * that the page was opened at, unless a plan awaits approval in it.
 */
function useConversationWanted(listing: boolean): boolean {
  const { conversation, panes } = useWorkspace();
  const hidden = useModel(panes, (state) => state.conversationHidden);
  const planWaits = useModel(conversation, (state) => state.session?.undrawnPlan !== undefined);
  const [linked, setLinked] = useState(useInView());
  if (linked && planWaits) setLinked(false);
  const givesWay = useMedia(LAPTOP) && (linked || listing) && !planWaits;
  return !(hidden ?? givesWay);
}

/**
 * Until the user chooses, the document opens once there is something to read, if the picture can still be read
 * beside it. That is decided once: it does not open late, or close while the user may be working in it.
 */
function useDocumentWanted(editor: boolean, listing: boolean): boolean {
  const { room, preview, panes, doc } = useWorkspace();
  const chosen = useModel(panes, (state) => state.documentOpen);
  const written = useModel(room, (state) => allParts(state.predicted ?? EMPTY_DOCUMENT).length > 0);
  const planned = useModel(preview, (state) => documentChanges(state.preview) > 0);
  // A form that was left unsaved is back, and must not go unseen.
  const [restored] = useState(doc.hasUnsavedText);
  const roomy = useMedia(editor ? "(width >= 1280px)" : "(width >= 820px)");
  const inView = useInView();
  const [opened, setOpened] = useState<boolean>();
  if (opened === undefined && (written || planned || !editor)) {
    const picture = extent(overlay(room.state.diagram, preview.state.preview).diagram);
    setOpened(!inView && readableBeside(editor ? 2 : 1, picture, { width: innerWidth, height: innerHeight }));
  }
  const givesWay = useMedia(LAPTOP) && listing;
  return chosen ?? (restored || (roomy && opened === true && !givesWay));
}
