// React Flow as it comes, in each of the ways that an app can hold its nodes.

import "@xyflow/react/dist/style.css";

import { Handle, ReactFlow, useNodesState } from "@xyflow/react";
import { createElement as h } from "react";
import { createRoot } from "react-dom/client";

/** A node type with the handles that edges name. */
function OwnNode({ data }) {
  const handles = ["top", "right", "bottom", "left"].flatMap((position) =>
    ["source", "target"].map((type) => h(Handle, { id: `${position}-${type[0]}`, type, position })),
  );
  return h("div", null, data.label, ...handles);
}
const nodeTypes = { default: OwnNode, group: OwnNode };

function Controlled({ nodes: initial, ...props }) {
  const [nodes, , onNodesChange] = useNodesState(initial);
  return h(ReactFlow, { nodes, onNodesChange, ...props });
}

const apps = {
  // With no `onNodesChange`, React Flow forgets a node's `handles` once it has measured the node.
  fixed: ({ edges, ...props }) =>
    h(ReactFlow, {
      edges: edges.map((edge) => ({ ...edge, sourceHandle: null, targetHandle: null })),
      ...props,
    }),
  controlled: Controlled,
  uncontrolled: ({ nodes, edges, ...props }) =>
    h(ReactFlow, { defaultNodes: nodes, defaultEdges: edges, ...props }),
  custom: (props) => h(Controlled, { nodeTypes, ...props }),
};
const root = createRoot(document.getElementById("root"));
let key = 0;

/** Draws a file, and resolves once React Flow has had time to measure it. */
window.show = async (app, { nodes, edges }) => {
  await new Promise((onInit) => {
    root.render(h(apps[app], { key: key++, nodes, edges, onInit, fitView: true, minZoom: 0.1 }));
  });
  for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
};
