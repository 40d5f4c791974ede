import { Handle, Position } from "@xyflow/react";
import { memo } from "react";

/** The four dots that a connection is dragged from, each with its position as its id. */
export const Handles = memo(function Handles({ connectable }: { connectable: boolean }) {
  return Object.values(Position).map((position) => (
    <Handle key={position} id={position} type="source" position={position} isConnectable={connectable} />
  ));
});
