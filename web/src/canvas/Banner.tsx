import { Eye, EyeOff } from "lucide-react";
import type { Preview } from "../api/types";
import { documentChanges } from "../document/state/outline";
import { count } from "../lib/format";
import { useModel } from "../lib/model";
import { useCanDraw, useWorkspace } from "../room/context";
import { RestoreButton } from "../room/RestoreButton";
import { IconButton } from "../ui/IconButton";
import { useInView } from "../views/hooks";

/** Says so whenever the canvas shows something other than the room as it is. */
export function Banner() {
  const workspace = useWorkspace();
  const past = useModel(workspace.room, (state) => state.past);
  const { preview, hidden } = useModel(workspace.preview, (state) => state);
  const canDraw = useCanDraw();
  const { busy, update } = useModel(workspace.updates, (state) => state);
  const inView = useInView();
  if (busy && !update) {
    return (
      <p className="banner busy floating row appear-late" role="status">
        <span className="spinner" /> Reading {busy}…
      </p>
    );
  }
  if (past) {
    return (
      <section className="banner floating row" aria-label="Earlier version">
        <p className="grow">You are looking at version {past.version.toString()}</p>
        <RestoreButton version={past.version} />
        <button className="button primary small" onClick={() => workspace.room.viewLatest()}>
          Back to now
        </button>
      </section>
    );
  }
  if (inView && (preview ?? update)) {
    return (
      <section className="banner floating row" aria-label="Hidden preview">
        <p className="grow">
          <strong>{update ? "An update" : "A plan"} is waiting</strong>{" "}
          <span className="muted">This view does not show it</span>
        </p>
        <button className="button primary small" onClick={() => workspace.views.showAll()}>
          Preview it
        </button>
      </section>
    );
  }
  if (!preview || update) return null;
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
        disabled={!canDraw}
        onClick={() => void workspace.preview.draw()}
      >
        Draw
      </button>
    </section>
  );
}

function effects(preview: Preview): string {
  const { nodes, edges, updatedNodes, removedNodeIds, removedEdgeIds } = preview;
  const written = documentChanges(preview);
  const parts = [
    nodes.length > 0 && count(nodes.length, "new component"),
    edges.length > 0 && count(edges.length, "connection"),
    updatedNodes.length > 0 && `${updatedNodes.length} changed`,
    removedNodeIds.length > 0
      ? `${removedNodeIds.length} removed`
      : removedEdgeIds.length > 0 && `${removedEdgeIds.length} disconnected`,
    written > 0 && count(written, "document change"),
  ];
  return parts.filter(Boolean).join(" · ");
}
