import { BookOpenText, MessageSquare, Workflow } from "lucide-react";
import { useState } from "react";
import { CanvasPane } from "../canvas/CanvasPane";
import { ConversationPane } from "../conversation/ConversationPane";
import { DocumentPane } from "../document/DocumentPane";
import { documentChanges } from "../document/state/outline";
import { allParts, EMPTY_DOCUMENT } from "../document/state/parts";
import { useModel } from "../lib/model";
import { useMedia } from "../lib/useMedia";
import { useWorkspace } from "./context";
import { HistoryPanel } from "./HistoryPanel";
import { RoomHeader } from "./RoomHeader";
import { mayEdit } from "./state/diagram";

/** The conversation, the canvas and the document, side by side. A phone shows one of them at a time. */
export function RoomLayout() {
  const { room, panes } = useWorkspace();
  const editor = useModel(room, (state) => mayEdit(state.room));
  const [first] = useState(editor && room.state.diagram.nodes.length === 0 ? "conversation" : "canvas");
  const front = useModel(panes, (state) => state.front ?? first);
  const historyOpen = useModel(panes, (state) => state.historyOpen);
  const documentOpen = useDocumentOpen(editor);
  return (
    <div className="room" data-front={front}>
      <RoomHeader historyOpen={historyOpen} documentOpen={documentOpen} />
      <main>
        {editor && <ConversationPane />}
        <CanvasPane />
        {(documentOpen || historyOpen) && (
          <div className="side">
            {documentOpen && <DocumentPane onClose={() => panes.closeDocument()} />}
            {historyOpen && <HistoryPanel onClose={() => panes.toggleHistory()} />}
          </div>
        )}
      </main>
      <nav className="pane-switch" aria-label="Panes">
        {editor && (
          <button aria-pressed={front === "conversation"} onClick={() => panes.bringForward("conversation")}>
            <MessageSquare /> Conversation
          </button>
        )}
        <button aria-pressed={front === "canvas"} onClick={() => panes.bringForward("canvas")}>
          <Workflow /> Canvas
        </button>
        <button aria-pressed={front === "document"} onClick={() => panes.bringForward("document")}>
          <BookOpenText /> Document
        </button>
      </nav>
    </div>
  );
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
