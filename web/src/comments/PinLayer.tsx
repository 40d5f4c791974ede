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
/** Lifts a pin off a connection's label. */
const PIN_CLEARANCE = 12;

interface Props {
  nodes: SceneNode[];
  edges: SceneEdge[];
  /** In a view, what stands for the parts that it does not draw one by one. */
  bundleOf?: ReadonlyMap<string, string>;
}

/** A pin on each component, group and connection that has an open thread. */
export function PinLayer({ nodes, edges, bundleOf }: Props) {
  const threads = useThreads();
  const counts = useMemo(() => openCounts(threads, bundleOf), [threads, bundleOf]);
  if (counts.size === 0) return null;
  const bundles = new Set(bundleOf?.values());
  const places = [
    ...nodes.filter(({ id }) => counts.has(id)).map(({ id, position }) => ({ id, at: position })),
    ...edges
      .filter(({ edge }) => counts.has(edge.id))
      .map(({ edge, labelAt }) => ({
        id: edge.id,
        at: { x: labelAt.x, y: edge.labelBox ? edge.labelBox.y - PIN_CLEARANCE : labelAt.y },
      })),
  ];
  return (
    <ViewportPortal>
      {places.map(({ id, at }) => (
        <Pin key={id} id={id} at={at} size={counts.get(id) ?? 0} isBundle={bundles.has(id)} />
      ))}
    </ViewportPortal>
  );
}

function Pin({ id, at, size, isBundle }: { id: string; at: XY; size: number; isBundle: boolean }) {
  const workspace = useWorkspace();
  const scale = useViewportStore(({ transform }) => Math.max(1, LEAST_SCALE / transform[2]));
  const label = `${count(size, "comment")} on ${findSubject(workspace.room.state.predicted, id)?.name ?? "these connections"}`;
  return (
    <button
      className="comment-pin nodrag nopan"
      style={{ left: at.x, top: at.y, scale }}
      aria-label={label}
      title={label}
      onClick={() => workspace.discuss(isBundle ? "" : id, false)}
      onDoubleClick={(event) => event.stopPropagation()}
    >
      <MessageCircle /> {size}
    </button>
  );
}
