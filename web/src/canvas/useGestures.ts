import { type ReactFlowProps, useReactFlow } from "@xyflow/react";
import { type MouseEvent, useMemo } from "react";
import { Side } from "../api/types";
import { useEditable, useWorkspace } from "../room/context";
import { nodeAt } from "./state/edits";
import type { RoutedEdge, SceneNode } from "./state/scene";

type Gestures = ReactFlowProps<SceneNode, RoutedEdge>;

const SIDES = { top: Side.TOP, right: Side.RIGHT, bottom: Side.BOTTOM, left: Side.LEFT };

/** Hands React Flow's events to the models. The handlers are stable, or every node would redraw. */
export function useGestures(): Gestures {
  const { canvas, room, presence } = useWorkspace();
  const editable = useEditable();
  const flow = useReactFlow();

  return useMemo(() => {
    const pointOf = ({ clientX, clientY }: MouseEvent) =>
      flow.screenToFlowPosition({ x: clientX, y: clientY });
    const rename = (_: unknown, { id, selectable }: SceneNode | RoutedEdge) => {
      if (editable && selectable !== false) canvas.startRenaming(id);
    };
    return {
      onNodesChange: (changes) => {
        canvas.toggle(changes.getByType("select"));
        canvas.move(changes.getByType("position"));
      },
      onEdgesChange: (changes) => canvas.toggle(changes.getByType("select")),
      onNodeDragStop: () => canvas.drop(),
      onSelectionDragStop: () => canvas.drop(),
      onNodeDoubleClick: rename,
      onEdgeDoubleClick: rename,
      onDoubleClick: (event) => {
        const onPaper = event.target instanceof Element && event.target.matches(".react-flow__pane");
        if (editable && onPaper) canvas.add("component", pointOf(event));
      },
      // Letting go on a handle picks that side. Anywhere else on a node, the server picks.
      onConnectEnd: (_, { fromHandle, toHandle, isValid, to }) => {
        if (!fromHandle) return;
        const source = fromHandle.nodeId;
        const aimed = isValid ? toHandle : undefined;
        const target = aimed?.nodeId ?? nodeAt(room.state.diagram, to)?.id;
        if (!target || (!aimed && target === source)) return;
        canvas.connect({
          source,
          target,
          sourceSide: SIDES[fromHandle.position],
          targetSide: aimed ? SIDES[aimed.position] : undefined,
        });
      },
      onPointerMove: (event) => presence.pointAt(pointOf(event)),
      onPointerLeave: () => presence.pointAt(undefined),
    } satisfies Gestures;
  }, [canvas, room, presence, editable, flow]);
}
