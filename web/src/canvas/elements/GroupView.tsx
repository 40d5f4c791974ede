import type { NodeProps } from "@xyflow/react";
import { memo } from "react";
import { Annotations } from "../../review/Annotations";
import { op } from "../../room/state/ops";
import { look, textCss } from "../look";
import type { FrameNode } from "../state/scene";
import { Handles } from "./Handles";
import { RenameField } from "./RenameField";

const { fill, fillOpacity, stroke, cornerRadius, titleInset, titleHeight } = look.group;
const FRAME = {
  background: `color-mix(in srgb, ${fill} ${100 * fillOpacity}%, transparent)`,
  borderColor: stroke,
  borderRadius: cornerRadius,
};
const TITLE = {
  ...textCss(look.text.group),
  height: titleHeight,
  padding: `${titleInset.y - 1}px ${titleInset.x - 1}px 0`,
};

/** A boundary. It is selected and dragged by its title. */
export const GroupView = memo(function GroupView({
  data: { group, annotation, renaming },
  selected,
  isConnectable,
}: NodeProps<FrameNode>) {
  return (
    <div className="frame" style={FRAME}>
      <div className="frame-title" style={TITLE}>
        {renaming ? <RenameField item={group} rename={op.updateGroup} required /> : <bdi>{group.label}</bdi>}
      </div>
      {annotation && <Annotations annotation={annotation} />}
      {isConnectable && selected && <Handles nodeId={group.id} />}
    </div>
  );
});
