import { Handle, Position, useUpdateNodeInternals } from "@xyflow/react";
import { useEffect } from "react";

/** The four dots that a connection is dragged from. Render them only in use: idle ones slow a large room. */
export function Handles({ nodeId }: { nodeId: string }) {
  const measure = useUpdateNodeInternals();
  useEffect(() => measure(nodeId), [measure, nodeId]);
  return Object.values(Position).map((position) => (
    <Handle key={position} id={position} type="source" position={position} />
  ));
}
