import { Background, ConnectionLineType, ConnectionMode, ReactFlow } from "@xyflow/react";
import { useEditable, useWorkspace } from "../room/context";
import { EdgeLayer } from "./elements/EdgeLayer";
import { NameLayer } from "./elements/NameLayer";
import { NODE_TYPES, useDistant } from "./elements/nodeTypes";
import { PeerLayer } from "./elements/PeerLayer";
import { StepLayer } from "./elements/StepLayer";
import { EmptyCanvas } from "./EmptyCanvas";
import type { SceneNode } from "./state/scene";
import { MIN_ZOOM, useAutoFit } from "./useAutoFit";
import { useGestures } from "./useGestures";
import { useScene } from "./useScene";

const MULTI_SELECT_KEYS = ["Shift", "Control", "Meta"];
/** In a view a drag is answered with a notice, which an unsteady click should not bring up. */
const VIEW_DRAG_THRESHOLD = 8;

export function Flow() {
  const { canvas } = useWorkspace();
  const editable = useEditable();
  const scene = useScene();
  const gestures = useGestures();
  const distant = useDistant(scene.nodes);
  useAutoFit(scene);
  return (
    <>
      <ReactFlow<SceneNode>
        {...gestures}
        className={`${distant ? "distant" : ""} ${scene.light ? "spotlit" : ""}`}
        nodes={scene.nodes}
        nodeTypes={NODE_TYPES}
        nodesDraggable={editable}
        nodesConnectable={editable && !scene.picture}
        nodeDragThreshold={scene.picture ? VIEW_DRAG_THRESHOLD : 1}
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
        <PeerLayer diagram={scene.shown} cursors={!scene.picture} />
      </ReactFlow>
      {scene.nodes.length === 0 && !scene.changing && <EmptyCanvas />}
    </>
  );
}
