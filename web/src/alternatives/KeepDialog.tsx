import { useState } from "react";
import { useLocation } from "wouter";
import { adoptRoom } from "../api/alternatives";
import type { Room } from "../api/types";
import { explain, notices } from "../lib/notices";
import { roomTitle } from "../room/state/diagram";
import { Dialog } from "../ui/Dialog";
import { DecisionFields, useWords } from "./DecisionFields";

/** Records that `room` stays as it is, and that `other` was turned down. */
export function KeepDialog({ room, other, onClose }: { room: Room; other: Room; onClose: () => void }) {
  const [, navigate] = useLocation();
  const [words, keepWords] = useWords(room.id, other, "reject");
  const [saving, setSaving] = useState(false);
  const [failure, setFailure] = useState<unknown>();
  const save = async () => {
    setSaving(true);
    try {
      const { change } = await adoptRoom(room.id, other, { reject: true, decision: words });
      keepWords(undefined);
      navigate(`/rooms/${room.id}`);
      notices.tell(`The decision ${change.id ? "is" : "was already"} in the document.`);
    } catch (error) {
      setFailure(error);
      setSaving(false);
    }
  };
  return (
    <Dialog title="Keep this design" onClose={onClose}>
      <p className="prose">
        “{roomTitle(room)}” stays as it is. Its document records “{roomTitle(other)}” as the alternative that
        was turned down.
      </p>
      {room.adoptions.some(({ from }) => from === other.id) && (
        <p className="callout warning">
          This room has already adopted work from that one, and it stays. To take it out, undo the adoption in
          History.
        </p>
      )}
      <form
        className="stack loose"
        onSubmit={(event) => {
          event.preventDefault();
          void save();
        }}
      >
        <DecisionFields other={other} words={words} onChange={keepWords} />
        {failure !== undefined && (
          <p className="callout danger" role="alert">
            The decision could not be confirmed. {explain(failure)}
          </p>
        )}
        <div className="row end">
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <button className="button primary" disabled={saving}>
            Record the decision
          </button>
        </div>
      </form>
    </Dialog>
  );
}
