import { Background, ConnectionLineType, ConnectionMode, ReactFlow } from "@xyflow/react";
import { useEffect } from "react";
import { PinLayer } from "../comments/PinLayer";
import { useModel } from "../lib/model";
import { useEditable, useWorkspace } from "../room/context";
import { EdgeLayer } from "./elements/EdgeLayer";
import { EditLayer } from "./elements/EditLayer";
import { NameLayer } from "./elements/NameLayer";
import { NODE_TYPES, useDistant } from "./elements/nodeTypes";
import { PeerLayer } from "./elements/PeerLayer";
import { StepLayer } from "./elements/StepLayer";
import { EmptyCanvas } from "./EmptyCanvas";
import { focusOnCanvas } from "./focus";
import type { SceneNode } from "./state/scene";
import { MIN_ZOOM, useAutoFit } from "./useAutoFit";
import { useGestures } from "./useGestures";
import { useScene } from "./useScene";
import { useTouch } from "./useTouch";

const MULTI_SELECT_KEYS = ["Shift", "Control", "Meta"];
/** An unsteady tap should move nothing, and in a view an unsteady click should not bring up a notice. */
const STEADY_DRAG_THRESHOLD = 8;

export function Flow() {
  const { canvas } = useWorkspace();
  const editable = useEditable();
  // A finger pans, unless it starts on what is selected.
  const touch = useTouch();
  const scene = useScene(editable && touch);
  const gestures = useGestures();
  const distant = useDistant(scene.nodes);
  useAutoFit(scene);
  const focusing = useModel(canvas, (state) => state.focusing);
  useEffect(() => {
    if (!focusing) return;
    // React Flow draws new nodes a moment after it is given them.
    requestAnimationFrame(() => focusOnCanvas(focusing));
    canvas.focused();
  }, [canvas, focusing]);
  return (
    <>
      <ReactFlow<SceneNode>
        {...gestures}
        className={`${distant ? "distant" : ""} ${scene.light ? "spotlit" : ""}`}
        nodes={scene.nodes}
        nodeTypes={NODE_TYPES}
        nodesDraggable={editable && !touch}
        nodesConnectable={editable && !scene.picture}
        nodeDragThreshold={scene.picture || touch ? STEADY_DRAG_THRESHOLD : 1}
        autoPanOnNodeDrag={!scene.picture}
        connectionMode={ConnectionMode.Loose}
        connectionLineType={ConnectionLineType.SmoothStep}
        connectOnClick={false}
        deleteKeyCode={null}
        multiSelectionKeyCode={MULTI_SELECT_KEYS}
        elevateNodesOnSelect={false}
        zoomOnDoubleClick={false}
        minZoom={MIN_ZOOM}
        maxZoom={2.5}
      >
        <Background gap={24} size={1.2} color="var(--dots)" />
        <EdgeLayer edges={scene.edges} />
        {scene.light && <StepLayer edges={scene.edges} steps={scene.light.steps} />}
        <NameLayer nodes={scene.nodes} onChoose={(id) => canvas.select([id])} />
        {editable && !scene.picture && <EditLayer nodes={scene.nodes} edges={scene.edges} />}
        <PinLayer nodes={scene.nodes} edges={scene.edges} bundleOf={scene.picture?.bundleOf} />
        <PeerLayer diagram={scene.shown} cursors={!scene.picture} />
      </ReactFlow>
      {scene.nodes.length === 0 && !scene.changing && <EmptyCanvas />}
    </>
  );
}
