import type { NodeProps } from "@xyflow/react";
import { memo, useState } from "react";
import type { Node } from "../../api/types";
import { Annotations } from "../../review/Annotations";
import { op } from "../../room/state/ops";
import { fitText } from "../geometry/text";
import { NodeIcon } from "../icons/NodeIcon";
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
  const { kicker, style, scale, width, cut, offsetY, icon } = fitText(node);
  const drawn = icon && <NodeIcon name={icon.name} size={icon.size} role={node.role} />;
  const inKicker = icon?.beside === false;
  const kickerCss = textCss(look.text.kicker, scale);
  return (
    <div
      className={icon?.beside ? "shape-text beside-icon" : "shape-text"}
      style={{ top: offsetY, gap: icon?.gap }}
    >
      {!inKicker && drawn}
      <div style={{ width }}>
        {(kicker || inKicker) && (
          <div
            className="kicker"
            style={{
              ...kickerCss,
              height: kickerCss.lineHeight,
              color: roleLook(node.role).kickerInk,
              gap: icon?.gap,
            }}
          >
            {inKicker && drawn}
            {kicker && <bdi>{kicker}</bdi>}
          </div>
        )}
        <div
          dir="auto"
          className={cut ? "label cut" : "label"}
          style={{ ...textCss(style, scale), WebkitLineClamp: cut }}
        >
          {node.label}
        </div>
      </div>
    </div>
  );
}
