import type { NodeProps } from "@xyflow/react";
import { memo, useState } from "react";
import type { Node } from "../../api/types";
import { Annotations } from "../../review/Annotations";
import { op } from "../../room/state/ops";
import { fitText } from "../geometry/text";
import { look, roleLook, textCss } from "../look";
import type { ShapeNode } from "../state/scene";
import { Handles } from "./Handles";
import { RenameField } from "./RenameField";
import { Silhouette } from "./Silhouette";

/** A component or a note. */
export const NodeView = memo(function NodeView({
  data: { node, caption, annotation, renaming },
  selected,
  isConnectable,
}: NodeProps<ShapeNode>) {
  const [hovered, setHovered] = useState(false);
  return (
    <div
      className="shape"
      title={node.responsibility || undefined}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      <Silhouette node={node} />
      {renaming ? (
        <RenameField item={node} rename={op.updateNode} required multiline />
      ) : (
        <Text node={node} />
      )}
      {caption && <span className="caption">{caption}</span>}
      {annotation && <Annotations annotation={annotation} />}
      {isConnectable && (hovered || selected) && <Handles nodeId={node.id} />}
    </div>
  );
});

function Text({ node }: { node: Node }) {
  const { kicker, style, scale, width, cut, offsetY } = fitText(node);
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
      <div className={cut ? "label cut" : "label"} style={{ ...textCss(style, scale), WebkitLineClamp: cut }}>
        {node.label}
      </div>
    </div>
  );
}
