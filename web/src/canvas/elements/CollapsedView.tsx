import type { NodeProps } from "@xyflow/react";
import { memo } from "react";
import { Annotations } from "../../review/Annotations";
import { op } from "../../room/state/ops";
import type { CollapsedNode } from "../state/scene";
import { RenameField } from "./RenameField";

/** A name of up to this many characters has room to be set larger. */
const SHORT_NAME = 30;

/** A group that a view draws as one box. Its kicker says how many components it holds. */
export const CollapsedView = memo(function CollapsedView({
  data: { node, annotation, renaming },
}: NodeProps<CollapsedNode>) {
  return (
    <div className="collapsed-group" title={node.responsibility}>
      {renaming ? (
        <RenameField item={node} rename={op.updateGroup} required />
      ) : (
        <>
          <strong dir="auto" data-short={node.label.length <= SHORT_NAME}>
            {node.label}
          </strong>
          <span className="size">{node.kicker}</span>
        </>
      )}
      {annotation && <Annotations annotation={annotation} />}
    </div>
  );
});
