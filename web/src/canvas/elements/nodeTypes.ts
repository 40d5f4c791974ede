import { useViewportStore } from "@xyflow/react";
import type { SceneNode } from "../state/scene";
import { CollapsedView } from "./CollapsedView";
import { GroupView } from "./GroupView";
import { NodeView } from "./NodeView";

export const NODE_TYPES = { shape: NodeView, frame: GroupView, collapsed: CollapsedView };

const DETAIL_ZOOM = 0.35;
const MANY_NODES = 100;

/** Seen from far away, a large room leaves out the text that is too small to read. */
export function useDistant(nodes: SceneNode[]): boolean {
  return useViewportStore(({ transform }) => transform[2] < DETAIL_ZOOM) && nodes.length > MANY_NODES;
}
