import type { NodeProps } from "@xyflow/react";
import { memo } from "react";
import { count } from "../../lib/format";
import { Annotations } from "../../review/Annotations";
import { op } from "../../room/state/ops";
import type { CollapsedNode } from "../state/scene";
import { RenameField } from "./RenameField";

/** A group that a view draws as one box. */
export const CollapsedView = memo(function CollapsedView({
  data: { node, size, annotation, renaming },
}: NodeProps<CollapsedNode>) {
  return (
    <div className="collapsed-group" title="Double-click to expand">
      {renaming ? (
        <RenameField item={node} rename={op.updateGroup} required />
      ) : (
        <>
          <strong>{node.label}</strong>
          <span className="size">{count(size, "component")}</span>
        </>
      )}
      {annotation && <Annotations annotation={annotation} />}
    </div>
  );
});
