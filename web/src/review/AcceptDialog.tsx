import { useState } from "react";
import { acceptFinding } from "../api/rooms";
import type { Finding } from "../api/types";
import { TextArea } from "../document/editors/TextArea";
import { useTextDraft } from "../lib/drafts";
import { explain } from "../lib/notices";
import { useWorkspace } from "../room/context";
import { Dialog } from "../ui/Dialog";

/** Asks why a finding may stay. It closes only once the decision is stored, so a refusal loses no text. */
export function AcceptDialog({ finding, onClose }: { finding: Finding; onClose: () => void }) {
  const { room } = useWorkspace();
  const [reason, setReason] = useTextDraft(`${room.id}/accept/${finding.rule}/${finding.ids.join()}`);
  const finish = () => {
    setReason("");
    onClose();
  };
  const [saving, setSaving] = useState(false);
  const [failure, setFailure] = useState<unknown>();
  const ready = reason.trim() !== "" && !saving;
  const save = () => {
    setSaving(true);
    room
      .commit(() => acceptFinding(room.id, finding, reason.trim()))
      .then(finish, (error: unknown) => {
        setFailure(error);
        setSaving(false);
      });
  };
  return (
    <Dialog title="Accept this finding" onClose={onClose}>
      <p className="prose">{finding.message}</p>
      <form
        className="stack loose"
        onSubmit={(event) => {
          event.preventDefault();
          if (ready) save();
        }}
      >
        <TextArea label="Why can it stay?" className="reason" value={reason} onChange={setReason} />
        <p className="muted">
          The reason becomes a decision in the document. You can reopen the finding later.
        </p>
        {failure !== undefined && (
          <p className="callout danger" role="alert">
            The finding was not accepted. {explain(failure)}
          </p>
        )}
        <div className="row end">
          <button type="button" className="button" onClick={finish}>
            Cancel
          </button>
          <button className="button primary" disabled={!ready}>
            Record the decision
          </button>
        </div>
      </form>
    </Dialog>
  );
}
