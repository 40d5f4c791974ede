import { BookOpenText, ClipboardCheck, MessageCircle, MessageSquare, Workflow } from "lucide-react";
import { useState } from "react";
import { AdoptionPane } from "../alternatives/AdoptionPane";
import { CanvasPane } from "../canvas/CanvasPane";
import { CommentCount } from "../comments/CommentCount";
import { CommentsPane } from "../comments/CommentsPane";
import { ConversationPane } from "../conversation/ConversationPane";
import { DocumentPane } from "../document/DocumentPane";
import { FindDialog } from "../find/FindDialog";
import { UpdatePane } from "../import/UpdatePane";
import { useModel } from "../lib/model";
import { Presentation } from "../present/Presentation";
import { AcceptDialog } from "../review/AcceptDialog";
import { ReviewCount } from "../review/ReviewCount";
import { ReviewPane } from "../review/ReviewPane";
import { useWorkspace } from "./context";
import { HistoryPanel } from "./HistoryPanel";
import { RoomHeader } from "./RoomHeader";
import { mayEdit } from "./state/diagram";
import type { Update } from "./state/UpdateModel";
import { useOpenPanes } from "./useOpenPanes";

/** The conversation, the canvas and a pane such as the document, side by side. A phone shows one of them at a time. */
export function RoomLayout() {
  const { room, panes, present, review } = useWorkspace();
  const finding = useModel(panes, (state) => state.findOpen);
  const accepting = useModel(review, (state) => state.accepting);
  const presenting = useModel(present, (state) => state.slides.length > 0);
  const editor = useModel(room, (state) => mayEdit(state.room));
  const [first] = useState(editor && room.state.diagram.nodes.length === 0 ? "conversation" : "canvas");
  const front = useModel(panes, (state) => state.front ?? first);
  const open = useOpenPanes(editor);
  const updating = open.update !== undefined;
  return (
    <div className="room" data-front={front} data-conversation={open.conversation}>
      <RoomHeader open={open} />
      <main>
        {editor && <ConversationPane />}
        <CanvasPane />
        {(open.document || open.aside !== undefined || open.history || updating) && (
          <div className="side">
            {open.update && <Preview update={open.update} />}
            {open.document && <DocumentPane onClose={() => panes.closeDocument()} />}
            {open.aside === "review" && <ReviewPane />}
            {open.aside === "comments" && <CommentsPane />}
            {open.history && <HistoryPanel onClose={() => panes.toggleHistory()} />}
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
        <button
          disabled={updating}
          aria-pressed={front === "document"}
          onClick={() => panes.bringForward("document")}
        >
          <BookOpenText /> Document
        </button>
        <button
          disabled={updating}
          aria-pressed={front === "review"}
          onClick={() => panes.bringForward("review")}
        >
          <ClipboardCheck /> Review <ReviewCount />
        </button>
        <button
          disabled={updating}
          aria-pressed={front === "comments"}
          onClick={() => panes.bringForward("comments")}
        >
          <MessageCircle /> Comments <CommentCount />
        </button>
      </nav>
      {finding && <FindDialog onClose={() => panes.showFind(false)} />}
      {editor && accepting && <AcceptDialog finding={accepting} />}
      {presenting && <Presentation />}
    </div>
  );
}

function Preview({ update }: { update: Update }) {
  const { source } = update;
  return source.kind === "files" ? (
    <UpdatePane update={update} upload={source.upload} />
  ) : (
    <AdoptionPane update={update} from={source.room} />
  );
}
