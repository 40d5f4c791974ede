import { useState } from "react";
import { count } from "../lib/format";
import { useModel } from "../lib/model";
import { ConfirmDialog } from "../ui/Dialog";
import { useWorkspace } from "./context";
import { mayEdit } from "./state/diagram";

/** Makes the room as it was at `version`, unless it has changes that the user was not told of. */
export function RestoreButton({ version }: { version: bigint }) {
  const { room } = useWorkspace();
  const editor = useModel(room, (state) => mayEdit(state.room));
  const saving = useModel(room.outbox, (state) => state.waiting.length > 0);
  const latest = useModel(room, (state) => state.room?.version ?? version);
  const [askedAt, setAskedAt] = useState<bigint>();
  if (!editor) return null;
  return (
    <>
      <button className="button small" disabled={saving} onClick={() => setAskedAt(latest)}>
        <span>
          Restore <span className="wide-label">this version</span>
        </span>
      </button>
      {askedAt !== undefined && (
        <ConfirmDialog
          title={`Restore version ${version}?`}
          action="Restore"
          onConfirm={() => void room.restore(version, latest)}
          onClose={() => setAskedAt(undefined)}
        >
          This takes back {count(Number(latest - version), "later change")} to the canvas and the document,
          for everyone. History keeps every version, and you can undo this.
          <strong role="status">{latest !== askedAt && " The room has just changed again."}</strong>
        </ConfirmDialog>
      )}
    </>
  );
}
