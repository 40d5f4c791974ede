import { useState } from "react";
import { count } from "../lib/format";
import { useModel } from "../lib/model";
import { ConfirmDialog } from "../ui/Dialog";
import { useWorkspace } from "./context";
import { mayEdit } from "./state/diagram";

/** Makes the room as it was at `version`, unless it changes while the user decides. */
export function RestoreButton({ version }: { version: bigint }) {
  const { room } = useWorkspace();
  const editor = useModel(room, (state) => mayEdit(state.room));
  const saving = useModel(room.outbox, (state) => state.waiting.length > 0);
  const [seen, setSeen] = useState<bigint>();
  if (!editor) return null;
  return (
    <>
      <button className="button small" disabled={saving} onClick={() => setSeen(room.state.room?.version)}>
        Restore this version
      </button>
      {seen !== undefined && (
        <ConfirmDialog
          title={`Restore version ${version}?`}
          action="Restore"
          onConfirm={() => void room.restore(version, seen)}
          onClose={() => setSeen(undefined)}
        >
          This takes back {count(Number(seen - version), "later change")} to the canvas and the document, for
          everyone. History keeps every version, and you can undo this.
        </ConfirmDialog>
      )}
    </>
  );
}
