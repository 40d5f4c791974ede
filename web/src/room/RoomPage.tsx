import "./room.css";
import { ReactFlowProvider } from "@xyflow/react";
import { MessageSquare, Workflow } from "lucide-react";
import { useEffect, useState } from "react";
import { Link } from "wouter";
import { hasCode } from "../api/http";
import { CanvasPane } from "../canvas/CanvasPane";
import { ConversationPane } from "../conversation/ConversationPane";
import { ViewerPane } from "../conversation/ViewerPane";
import { useModel } from "../lib/model";
import { explain } from "../lib/notices";
import { LoadingPage, MessagePage } from "../ui/pages";
import { useWorkspace, WorkspaceContext } from "./context";
import { HistoryPanel } from "./HistoryPanel";
import { RoomHeader } from "./RoomHeader";
import { mayEdit } from "./state/diagram";
import { Workspace } from "./state/Workspace";

export function RoomPage({ roomId }: { roomId: string }) {
  const [workspace] = useState(() => new Workspace(roomId));
  const loaded = useModel(workspace.room, (state) => state.room !== undefined);
  const failure = useModel(workspace.room, (state) => state.failure);
  useEffect(() => {
    const closed = new AbortController();
    void workspace.open(closed.signal);
    return () => closed.abort();
  }, [workspace]);

  if (failure) return <Unavailable failure={failure} />;
  if (!loaded) return <LoadingPage />;
  return (
    <WorkspaceContext value={workspace}>
      <ReactFlowProvider>
        <RoomLayout />
      </ReactFlowProvider>
    </WorkspaceContext>
  );
}

/** The conversation beside the canvas. A phone shows one of them at a time. */
function RoomLayout() {
  const { room } = useWorkspace();
  const editor = useModel(room, (state) => mayEdit(state.room));
  const [front, setFront] = useState(room.state.diagram.nodes.length > 0 ? "canvas" : "conversation");
  const [historyOpen, setHistoryOpen] = useState(false);
  const toggleHistory = () => {
    setHistoryOpen(!historyOpen);
    setFront("canvas");
  };
  return (
    <div className="room" data-front={front}>
      <RoomHeader historyOpen={historyOpen} onToggleHistory={toggleHistory} />
      <main>
        {editor ? <ConversationPane /> : <ViewerPane />}
        <CanvasPane />
        {historyOpen && <HistoryPanel onClose={toggleHistory} />}
      </main>
      <nav className="pane-switch" aria-label="Panes">
        <button aria-pressed={front === "conversation"} onClick={() => setFront("conversation")}>
          <MessageSquare /> {editor ? "Conversation" : "Notes"}
        </button>
        <button aria-pressed={front === "canvas"} onClick={() => setFront("canvas")}>
          <Workflow /> Canvas
        </button>
      </nav>
    </div>
  );
}

function Unavailable({ failure }: { failure: unknown }) {
  if (hasCode(failure, "NOT_FOUND", "INVALID_ARGUMENT")) {
    return (
      <MessagePage title="This room is not here" text="It has been deleted, or it is not shared with you.">
        <Link href="/" className="button primary">
          Go to your rooms
        </Link>
      </MessagePage>
    );
  }
  return (
    <MessagePage title="The room did not load" text={explain(failure)}>
      <button className="button primary" onClick={() => location.reload()}>
        Try again
      </button>
    </MessagePage>
  );
}
