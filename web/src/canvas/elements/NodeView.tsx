import type { NodeProps } from "@xyflow/react";
import { memo } from "react";
import { type Node, Shape } from "../../api/types";
import { op } from "../../room/state/ops";
import { lidPath, outlinePath } from "../geometry/outline";
import { rectOf } from "../geometry/rect";
import { fitText } from "../geometry/text";
import { look, roleLook, textCss } from "../look";
import type { ShapeNode } from "../state/scene";
import { Handles } from "./Handles";
import { RenameField } from "./RenameField";

/** A component or a note. */
export const NodeView = memo(function NodeView({
  data: { node, caption, renaming },

  isConnectable,
}: NodeProps<ShapeNode>) {
  return (
    <div className="shape" title={node.responsibility || undefined}>
      <Silhouette node={node} />
      {renaming ? (
        <RenameField item={node} rename={op.updateNode} required multiline />
      ) : (
        <Text node={node} />
      )}
      {caption && <span className="caption">{caption}</span>}
      <Handles connectable={isConnectable} />
    </div>
  );
});

function Silhouette({ node }: { node: Node }) {
  const outline = { ...rectOf(node), shape: node.shape };
  const path = outlinePath(outline);
  const note = node.shape === Shape.TEXT;
  const { fill, stroke } = note ? look.note : roleLook(node.role);
  return (
    <svg aria-hidden stroke={stroke} strokeWidth={look.node.strokeWidth}>
      {!note && <path className="shadow" d={path} fill={stroke} />}
      <path className="outline" d={path} fill={fill} />
      {node.shape === Shape.CYLINDER && <path className="lid" d={lidPath(outline)} />}
    </svg>
  );
}

function Text({ node }: { node: Node }) {
  const { kicker, style, scale, width, maxLines, offsetY } = fitText(node);
  return (
    <div className="shape-text" style={{ width, top: offsetY }}>
      {kicker && (
        <div
          className="kicker"
          style={{ ...textCss(look.text.kicker, scale), color: roleLook(node.role).kickerInk }}
        >
          {kicker}
        </div>
      )}
      <div className="label" style={{ ...textCss(style, scale), WebkitLineClamp: maxLines }}>
        {node.label}
      </div>
    </div>
  );
}
