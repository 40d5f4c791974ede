import type { Op } from "../../api/types";
import { useWorkspace } from "../../room/context";
import { MAX_LABEL_LENGTH } from "../../room/state/diagram";
import { ElementField } from "../ElementField";
import { focusOnCanvas } from "../focus";

export const RENAME = "Rename";

interface Props {
  item: { id: string; label: string };
  rename: (id: string, fields: { label: string }) => Op;
  required?: boolean;
  multiline?: boolean;
}

/** Edits a label where it stands. */
export function RenameField({ item: { id, label: drawn }, rename, ...field }: Props) {
  const { room, canvas } = useWorkspace();
  // A view may draw another label than is stored, such as the steps of a flow.
  const label = room.state.diagram.edges.find((edge) => edge.id === id)?.label ?? drawn;
  const finish = () => {
    // After Enter or Escape, the keyboard carries on from what was renamed.
    const typing = document.activeElement?.matches(".rename");
    canvas.stopRenaming(id);
    if (typing) focusOnCanvas(id);
  };
  return (
    <ElementField
      id={id}
      {...field}
      className="rename nodrag nopan"
      aria-label={RENAME}
      autoFocus
      maxLength={MAX_LABEL_LENGTH}
      value={label}
      onCommit={(text) => void room.edit([rename(id, { label: text })])}
      onDone={finish}
    />
  );
}
