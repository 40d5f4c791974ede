import { EdgeLabelRenderer, type EdgeProps } from "@xyflow/react";
import { memo } from "react";
import { Delivery, type Edge, type Group, type Node } from "../../api/types";
import { op } from "../../room/state/ops";
import { rectOf, shapeOf, type XY } from "../geometry/rect";
import { drawEdge } from "../geometry/route";
import { textWidth, wrap } from "../geometry/text";
import { look } from "../look";
import type { RoutedEdge } from "../state/scene";
import { RenameField } from "./RenameField";

const outlineOf = (end: Node | Group) => ({ ...rectOf(end), shape: shapeOf(end) });

/** A connection, along the route that the server gave it. */
export const EdgeView = memo(function EdgeView({ data }: EdgeProps<RoutedEdge>) {
  if (!data) return null;
  const { edge, from, to, renaming } = data;
  const { line, heads, labelAt } = drawEdge(edge, outlineOf(from), outlineOf(to));
  const dashes = edge.delivery === Delivery.ASYNC ? look.edge.asyncDash.join(" ") : undefined;
  return (
    <>
      <path className="reach" d={line} />
      <path className="line" d={line} strokeWidth={look.edge.strokeWidth} strokeDasharray={dashes} />
      {heads && <path className="heads" d={heads} />}
      {edge.label && !renaming && <Label edge={edge} at={labelAt} />}
      {renaming && (
        <EdgeLabelRenderer>
          <div className="edge-rename" style={{ left: labelAt.x, top: labelAt.y }}>
            <RenameField item={edge} rename={op.updateEdge} />
          </div>
        </EdgeLabelRenderer>
      )}
    </>
  );
});

function Label({ edge: { label, labelBox }, at }: { edge: Edge; at: XY }) {
  const { labelPadding: padding, labelWrapWidth } = look.edge;
  const style = look.text.edge;
  const lines = wrap(label, style, labelBox ? labelBox.width - padding.x : labelWrapWidth);
  const width = labelBox?.width ?? Math.max(...lines.map((line) => textWidth(line, style))) + 2 * padding.x;
  const height = lines.length * style.lineHeight + 2 * padding.y;
  return (
    <g className="edge-label">
      <rect x={at.x - width / 2} y={at.y - height / 2} width={width} height={height} rx={5} />
      <text fontSize={style.size}>
        {lines.map((line, index) => (
          <tspan key={index} x={at.x} y={at.y + (index - (lines.length - 1) / 2) * style.lineHeight}>
            {line}
          </tspan>
        ))}
      </text>
    </g>
  );
}
