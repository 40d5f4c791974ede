import { type ReactFlowProps, useReactFlow, useReactFlowStoreApi } from "@xyflow/react";
import { type MouseEvent, useMemo } from "react";
import { Side } from "../api/types";
import { useEditable, useWorkspace } from "../room/context";
import { landingAt } from "./state/links";
import type { SceneNode } from "./state/scene";

type Gestures = ReactFlowProps<SceneNode>;

const SIDES = { top: Side.TOP, right: Side.RIGHT, bottom: Side.BOTTOM, left: Side.LEFT };

/** Hands React Flow's events to the models. The handlers are stable, or every node would redraw. */
export function useGestures(): Gestures {
  const { canvas, room, presence, views } = useWorkspace();
  const editable = useEditable();
  const flow = useReactFlow();
  const { optionsStore } = useReactFlowStoreApi();

  return useMemo(() => {
    const pointOf = ({ clientX, clientY }: MouseEvent) =>
      flow.screenToFlowPosition({ x: clientX, y: clientY });
    return {
      onNodesChange: (changes) => {
        const selections = changes.getByType("select");
        // React Flow does not know of the edges, so it cannot deselect them.
        if (selections.length > 0 && !optionsStore.getState().multiSelectionActive) canvas.deselectEdges();
        canvas.toggle(selections);
        canvas.move(changes.getByType("position"));
      },
      onPaneClick: () => canvas.select([]),
      // Only a move by the user has an event.
      onMoveEnd: (event) => {
        if (event) canvas.setPartial(false);
      },
      onNodeDragStop: () => canvas.drop(),
      onSelectionDragStop: () => canvas.drop(),
      onNodeDoubleClick: (_, { id, type, selectable }) => {
        if (type === "collapsed") {
          // Its details would lie over what it opens to.
          if (room.state.diagram.groups.some((group) => group.id === id)) canvas.select([]);
          views.toggleGroup(id);
        } else if (selectable !== false) canvas.startRenaming(id);
      },
      onDoubleClick: (event) => {
        const onPaper = event.target instanceof Element && event.target.matches(".react-flow__pane");
        if (editable && onPaper) canvas.add("component", pointOf(event));
      },
      // Letting go on a handle picks that side. Anywhere else on a node or in a group, the server picks.
      onConnectEnd: (_, { fromHandle, toHandle, isValid, to }) => {
        if (!fromHandle) return;
        const source = fromHandle.nodeId;
        const aimed = isValid ? toHandle : undefined;
        const target = aimed?.nodeId ?? landingAt(room.state.diagram, to, source)?.item.id;
        if (!target || (!aimed && target === source)) return;
        canvas.connect({
          source,
          target,
          sourceSide: SIDES[fromHandle.position],
          targetSide: aimed ? SIDES[aimed.position] : undefined,
        });
      },
      // A place in a view is nowhere in the room that the others see.
      onPointerMove: (event) => presence.pointAt(views.state.picture ? undefined : pointOf(event)),
      onPointerLeave: () => presence.pointAt(undefined),
    } satisfies Gestures;
  }, [canvas, room, presence, views, editable, flow, optionsStore]);
}
