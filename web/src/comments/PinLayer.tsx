import { useViewportStore, ViewportPortal } from "@xyflow/react";
import { MessageCircle } from "lucide-react";
import { useMemo } from "react";
import type { XY } from "../canvas/geometry/rect";
import type { SceneEdge, SceneNode } from "../canvas/state/scene";
import { count } from "../lib/format";
import { useWorkspace } from "../room/context";
import { useThreads } from "./hooks";
import { findSubject } from "./state/subjects";
import { openCounts } from "./state/threads";

/** Zoomed out further than this, the pins stop shrinking. */
const LEAST_SCALE = 0.8;

/** A pin on each component, group and connection that has an open thread. */
export function PinLayer({ nodes, edges }: { nodes: SceneNode[]; edges: SceneEdge[] }) {
  const threads = useThreads();
  const counts = useMemo(() => openCounts(threads), [threads]);
  if (counts.size === 0) return null;
  const places = [
    ...nodes.filter(({ id }) => counts.has(id)).map(({ id, position }) => ({ id, at: position })),
    ...edges
      .filter(({ edge }) => counts.has(edge.id))
      .map(({ edge, labelAt }) => ({ id: edge.id, at: { x: labelAt.x, y: edge.labelBox?.y ?? labelAt.y } })),
  ];
  return (
    <ViewportPortal>
      {places.map(({ id, at }) => (
        <Pin key={id} id={id} at={at} size={counts.get(id) ?? 0} />
      ))}
    </ViewportPortal>
  );
}

function Pin({ id, at, size }: { id: string; at: XY; size: number }) {
  const workspace = useWorkspace();
  const scale = useViewportStore(({ transform }) => Math.max(1, LEAST_SCALE / transform[2]));
  const label = `${count(size, "comment")} on ${findSubject(workspace.room.state.predicted, id)?.name ?? "this"}`;
  return (
    <button
      className="comment-pin nodrag nopan"
      style={{ left: at.x, top: at.y, scale }}
      aria-label={label}
      title={label}
      onClick={() => workspace.discuss(id, false)}
      onDoubleClick={(event) => event.stopPropagation()}
    >
      <MessageCircle /> {size}
    </button>
  );
}
