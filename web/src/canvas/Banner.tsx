import { Eye, EyeOff } from "lucide-react";
import type { Preview } from "../api/types";
import { isBusy } from "../conversation/state/ConversationModel";
import { count } from "../lib/format";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { IconButton } from "../ui/IconButton";

/** Says so whenever the canvas shows something other than the room as it is. */
export function Banner() {
  const workspace = useWorkspace();
  const past = useModel(workspace.room, (state) => state.past);
  const { preview, hidden } = useModel(workspace.preview, (state) => state);
  const busy = useModel(workspace.conversation, isBusy);
  if (past) {
    return (
      <section className="banner floating row" aria-label="Earlier version">
        <p className="grow">You are looking at version {past.version.toString()}</p>
        <button className="button primary small" onClick={() => workspace.room.viewLatest()}>
          Back to now
        </button>
      </section>
    );
  }
  if (!preview) return null;
  return (
    <section className="banner floating row" aria-label="Plan preview">
      <p className="grow">
        <strong>Preview</strong> <span className="muted">{effects(preview)}</span>
      </p>
      <IconButton
        icon={hidden ? EyeOff : Eye}
        label={hidden ? "Show the preview" : "Hide the preview"}
        onClick={() => workspace.preview.toggle()}
      />
      <button
        className="button primary small"
        disabled={busy}
        onClick={() => void workspace.conversation.draw()}
      >
        Draw
      </button>
    </section>
  );
}

function effects({ nodes, edges, updatedNodes, removedNodeIds, removedEdgeIds }: Preview): string {
  const parts = [
    nodes.length > 0 && count(nodes.length, "new component"),
    edges.length > 0 && count(edges.length, "connection"),
    updatedNodes.length > 0 && `${updatedNodes.length} changed`,
    removedNodeIds.length > 0
      ? `${removedNodeIds.length} removed`
      : removedEdgeIds.length > 0 && `${removedEdgeIds.length} disconnected`,
  ];
  return parts.filter(Boolean).join(" · ");
}
