import { useConnection, ViewportPortal } from "@xyflow/react";
import { useModel } from "../../lib/model";
import { useWorkspace } from "../../room/context";
import { landingAt } from "../state/links";
import { outermost, parentAfterMove, stationary } from "../state/membership";
import type { SceneEdge, SceneNode } from "../state/scene";
import { DropTarget } from "./DropTarget";
import { LinkEnds } from "./LinkEnds";
import { ResizeHandles } from "./ResizeHandles";

/** The handles of the one selected element, and the target of a drag. No other element pays for them. */
export function EditLayer({ nodes, edges }: { nodes: SceneNode[]; edges: SceneEdge[] }) {
  const { canvas } = useWorkspace();
  const moving = useModel(canvas, (state) => state.moving.size > 0);
  const only = useModel(canvas, ({ selection, renaming }) =>
    selection.size === 1 && !selection.has(renaming ?? "") ? [...selection][0] : undefined,
  );
  const id = moving ? undefined : only;
  const node = id && nodes.find((it) => it.id === id && it.draggable !== false);
  const link = id && edges.find((it) => it.edge.id === id && it.className !== "changed");
  return (
    <ViewportPortal>
      {moving && <MoveTarget />}
      <ConnectionTarget />
      {node && (
        <ResizeHandles
          key={id}
          id={id}
          rect={{ ...node.position, width: node.width ?? 0, height: node.height ?? 0 }}
        />
      )}
      {link && <LinkEnds key={id} link={link} />}
    </ViewportPortal>
  );
}

function MoveTarget() {
  const { room, canvas } = useWorkspace();
  const diagram = useModel(room, (state) => state.diagram);
  const moving = useModel(canvas, (state) => state.moving);
  if (diagram.groups.length === 0) return null;
  const ids = new Set(moving.keys());
  const [item] = outermost(diagram, ids);
  const to = item && moving.get(item.id);
  const { groups } = stationary(diagram, ids);
  const parent = to && parentAfterMove(groups, item, to);
  const group = groups.find(({ id }) => id === parent);
  return <DropTarget landing={group && { item: group }} />;
}

function ConnectionTarget() {
  const { room } = useWorkspace();
  const { inProgress, fromNode, to } = useConnection();
  return inProgress && <DropTarget landing={landingAt(room.state.diagram, to, fromNode.id)} />;
}
