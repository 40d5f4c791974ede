import { Background, ConnectionLineType, ConnectionMode, ReactFlow } from "@xyflow/react";
import { useEditable } from "../room/context";
import { EdgeView } from "./elements/EdgeView";
import { GroupView } from "./elements/GroupView";
import { NodeView } from "./elements/NodeView";
import { PeerLayer } from "./elements/PeerLayer";
import { EmptyCanvas } from "./EmptyCanvas";
import type { RoutedEdge, SceneNode } from "./state/scene";
import { MIN_ZOOM, useAutoFit } from "./useAutoFit";
import { useGestures } from "./useGestures";
import { useScene } from "./useScene";

const NODE_TYPES = { shape: NodeView, frame: GroupView };
const EDGE_TYPES = { routed: EdgeView };
const MULTI_SELECT_KEYS = ["Shift", "Control", "Meta"];

export function Flow() {
  const editable = useEditable();
  const scene = useScene();
  const gestures = useGestures();
  useAutoFit(scene);
  return (
    <>
      <ReactFlow<SceneNode, RoutedEdge>
        {...gestures}
        nodes={scene.nodes}
        edges={scene.edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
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
        <PeerLayer diagram={scene.shown} />
      </ReactFlow>
      {scene.nodes.length === 0 && <EmptyCanvas />}
    </>
  );
}
