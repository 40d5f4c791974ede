import { useState } from "react";
import { useLocation } from "wouter";
import { useInfo } from "../account/context";
import type { CopyOptions } from "../api/alternatives";
import type { Room } from "../api/types";
import { useDraft, useTextDraft } from "../lib/drafts";
import { newId } from "../lib/id";
import { explain, notices } from "../lib/notices";
import { useWorkspace } from "../room/context";
import { MAX_LABEL_LENGTH } from "../room/state/diagram";
import { dialogPlaces } from "../room/state/dialogPlaces";

interface Props {
  action: string;
  copy: (options: CopyOptions) => Promise<Room>;
}

/** Makes a copy of the open room, and goes there. */
export function CopyForm({ action, copy }: Props) {
  const { room } = useWorkspace();
  const { signIn } = useInfo();
  const [, navigate] = useLocation();
  const [title, setTitle] = useTextDraft(dialogPlaces.copyTitle(room.id));
  const [copyMembers = signIn, setCopyMembers] = useDraft<boolean>(`${room.id}/alternative/shared`);
  // The same until the form changes, so that trying again after a lost answer makes no second copy.
  const [requestId, setRequestId] = useState(newId);
  const [copying, setCopying] = useState(false);
  const [failure, setFailure] = useState<unknown>();

  const submit = async () => {
    setCopying(true);
    try {
      await room.sendWaiting();
      const made = await copy({ title: title.trim(), copyMembers, requestId });
      setTitle("");
      setCopyMembers(undefined);
      navigate(`/rooms/${made.id}`);
      notices.tell(
        "This is the copy. Work in it freely, then compare it with the original under Alternatives.",
      );
    } catch (error) {
      setFailure(error);
      setCopying(false);
    }
  };
  return (
    <form
      className="stack"
      onChange={() => setRequestId(newId())}
      onSubmit={(event) => {
        event.preventDefault();
        void submit();
      }}
    >
      <div className="row wrap end invite">
        <input
          className="input grow"
          aria-label="Title of the copy"
          placeholder="Its title, such as “With a queue”"
          data-autofocus
          maxLength={MAX_LABEL_LENGTH}
          value={title}
          onChange={(event) => setTitle(event.target.value)}
        />
        <button className="button primary" disabled={copying}>
          {action}
        </button>
      </div>
      {signIn && (
        <label className="switch">
          <input
            type="checkbox"
            role="switch"
            checked={copyMembers}
            onChange={(event) => setCopyMembers(event.target.checked)}
          />
          Share it with this room’s members
        </label>
      )}
      {failure !== undefined && (
        <p className="callout danger" role="alert">
          The copy could not be opened. {explain(failure)}
        </p>
      )}
    </form>
  );
}
