import "./room.css";
import { ReactFlowProvider } from "@xyflow/react";
import { useEffect, useState } from "react";
import { Link } from "wouter";
import { hasCode } from "../api/http";
import { useModel } from "../lib/model";
import { explain } from "../lib/notices";
import { LoadingPage, MessagePage } from "../ui/pages";
import { WorkspaceContext } from "./context";
import { RefusedEdits } from "./RefusedEdits";
import { RoomLayout } from "./RoomLayout";
import { Workspace } from "./state/Workspace";
import { StrandedTexts } from "./StrandedTexts";

export function RoomPage({ roomId }: { roomId: string }) {
  const [workspace] = useState(() => new Workspace(roomId));
  const loaded = useModel(workspace.room, (state) => state.room !== undefined);
  const failure = useModel(workspace.room, (state) => state.failure);
  useEffect(() => {
    const closed = new AbortController();
    void workspace.open(closed.signal);
    return () => closed.abort();
  }, [workspace]);

  if (failure) return <Unavailable failure={failure} workspace={workspace} />;
  if (!loaded) return <LoadingPage />;
  return (
    <WorkspaceContext value={workspace}>
      <ReactFlowProvider>
        <RoomLayout />
      </ReactFlowProvider>
    </WorkspaceContext>
  );
}

function Unavailable({ failure, workspace }: { failure: unknown; workspace: Workspace }) {
  if (hasCode(failure, "NOT_FOUND", "INVALID_ARGUMENT")) {
    return (
      <MessagePage title="This room is not here" text="It has been deleted, or it is not shared with you.">
        <Link href="/" className="button primary">
          Go to your rooms
        </Link>
        <RefusedEdits room={workspace.room} />
        <StrandedTexts workspace={workspace} />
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
