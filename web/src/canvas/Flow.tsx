import { Background, ConnectionLineType, ConnectionMode, ReactFlow, useViewportStore } from "@xyflow/react";
import { useEditable } from "../room/context";
import { EdgeLayer } from "./elements/EdgeLayer";
import { GroupView } from "./elements/GroupView";
import { NodeView } from "./elements/NodeView";
import { PeerLayer } from "./elements/PeerLayer";
import { StepLayer } from "./elements/StepLayer";
import { EmptyCanvas } from "./EmptyCanvas";
import type { SceneNode } from "./state/scene";
import { MIN_ZOOM, useAutoFit } from "./useAutoFit";
import { useGestures } from "./useGestures";
import { useScene } from "./useScene";

const NODE_TYPES = { shape: NodeView, frame: GroupView };
const MULTI_SELECT_KEYS = ["Shift", "Control", "Meta"];

/** Seen from far away, a large room leaves out the text that is too small to read. */
const DETAIL_ZOOM = 0.35;
const MANY_NODES = 100;

export function Flow() {
  const editable = useEditable();
  const scene = useScene();
  const gestures = useGestures();
  const distant =
    useViewportStore(({ transform }) => transform[2] < DETAIL_ZOOM) && scene.nodes.length > MANY_NODES;
  useAutoFit(scene);
  return (
    <>
      <ReactFlow<SceneNode>
        {...gestures}
        className={`${distant ? "distant" : ""} ${scene.light ? "spotlit" : ""}`}
        nodes={scene.nodes}
        nodeTypes={NODE_TYPES}
        nodesDraggable={editable}
        nodesConnectable={editable}
        connectionMode={ConnectionMode.Loose}
        connectionLineType={ConnectionLineType.SmoothStep}
        connectOnClick={false}
        deleteKeyCode={null}
        multiSelectionKeyCode={MULTI_SELECT_KEYS}
        elevateNodesOnSelect={false}
        zoomOnDoubleClick={false}
        minZoom={MIN_ZOOM}
        maxZoom={2.5}
        forceColorMode="light"
      >
        <Background gap={24} size={1.2} color="#d9d3c3" />
        <EdgeLayer edges={scene.edges} />
        {scene.light && <StepLayer edges={scene.edges} steps={scene.light.steps} />}
        <PeerLayer diagram={scene.shown} />
      </ReactFlow>
      {scene.nodes.length === 0 && <EmptyCanvas />}
    </>
  );
}
