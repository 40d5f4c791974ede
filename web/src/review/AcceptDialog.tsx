import { useState } from "react";
import { acceptFinding } from "../api/rooms";
import type { Finding } from "../api/types";
import { TextArea } from "../document/editors/TextArea";
import { useTextDraft } from "../lib/drafts";
import { useModel } from "../lib/model";
import { explain } from "../lib/notices";
import { useWorkspace } from "../room/context";
import { dialogPlaces } from "../room/state/dialogPlaces";
import { Dialog } from "../ui/Dialog";
import { findingKey } from "./state/findings";

/** Asks why a finding may stay. It closes only once the decision is stored, so a refusal loses no text. */
export function AcceptDialog({ finding }: { finding: Finding }) {
  const { room, review } = useWorkspace();
  const key = findingKey(finding);
  const isOpen = useModel(
    review,
    (state) => state.review?.findings.some((it) => findingKey(it) === key) ?? true,
  );
  const [reason, setReason] = useTextDraft(
    dialogPlaces.acceptance(room.id, `${finding.rule}/${finding.ids.join()}`),
  );
  const onClose = () => review.askReason(undefined);
  const finish = () => {
    setReason("");
    onClose();
  };
  const [saving, setSaving] = useState(false);
  const [failure, setFailure] = useState<unknown>();
  const ready = reason.trim() !== "" && isOpen && !saving;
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
        onKeyDown={(event) => {
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
        }}
        onSubmit={(event) => {
          event.preventDefault();
          if (ready) save();
        }}
      >
        <TextArea label="Why can it stay?" className="reason" value={reason} onChange={setReason} />
        <p className="muted">
          The reason becomes a decision in the document. You can reopen the finding later.
        </p>
        {!isOpen && !saving && (
          <p className="callout warning" role="status">
            The room has changed, and this finding is no longer open.
          </p>
        )}
        {failure !== undefined && (
          <p className="callout danger" role="alert">
            Accepting it did not finish. {explain(failure)}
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
