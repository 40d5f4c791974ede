import type { NodeProps } from "@xyflow/react";
import { memo } from "react";
import { Annotations } from "../../review/Annotations";
import { op } from "../../room/state/ops";
import { useShownRoom } from "../../views/hooks";
import { sampleRoles } from "../../views/state/roles";
import { roleLook } from "../look";
import type { CollapsedNode } from "../state/scene";
import { RenameField } from "./RenameField";

/** A name of up to this many characters has room to be set larger. */
const SHORT_NAME = 30;
/** A chip with its gap, and the margin on each side of their row. See views.css. */
const CHIP_PITCH = 16;
const CHIP_MARGIN = 12;

/** A group that a view draws as one box. Its kicker says how many components it holds. */
export const CollapsedView = memo(function CollapsedView({
  data: { node, members = [], annotation, renaming },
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
          <Chips members={members} width={node.width ?? 0} />
        </>
      )}
      {annotation && <Annotations annotation={annotation} />}
    </div>
  );
});

/** A chip in its role's colours for each component that fits, as in an export. */
function Chips({ members, width }: { members: string[]; width: number }) {
  const most = Math.floor((width - 2 * CHIP_MARGIN) / CHIP_PITCH);
  const looks = sampleRoles(useShownRoom().nodes, members, most).map(roleLook);
  return (
    <span className="member-chips">
      {looks.map(({ fill, stroke }, place) => (
        <i key={place} style={{ background: fill, borderColor: stroke }} />
      ))}
    </span>
  );
}
