import { type SubmitEvent, useState } from "react";
import { useDraft } from "../lib/drafts";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { MAX_LABEL_LENGTH } from "../room/state/diagram";
import { Dialog } from "../ui/Dialog";
import { useShownRoom } from "./hooks";
import { titleProblem } from "./state/spec";
import { nameOf } from "./state/summary";

/** Asks for a title, and saves the view on show under it. */
export function SaveViewDialog({ onClose }: { onClose: () => void }) {
  const {
    views,
    room: { id: roomId },
  } = useWorkspace();
  const room = useShownRoom();
  const spec = useModel(views, (state) => state.spec);
  const suggested = nameOf({ spec }, room).replace(/^Overview$/, "System overview");
  const [title = suggested, setTitle] = useDraft<string>(`${roomId}/view/${suggested}`);
  const finish = () => {
    setTitle(undefined);
    onClose();
  };
  const [saving, setSaving] = useState(false);
  const problem = saving ? undefined : titleProblem(title, room.views);
  const save = async (event: SubmitEvent) => {
    event.preventDefault();
    setSaving(true);
    if (await views.saveAs(title.trim())) finish();
    else setSaving(false);
  };
  return (
    <Dialog title="Save this view" onClose={onClose}>
      <form className="stack loose" onSubmit={(event) => void save(event)}>
        <label className="field">
          Title
          <input
            className="input"
            data-autofocus
            maxLength={MAX_LABEL_LENGTH}
            aria-invalid={problem !== undefined}
            value={title}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setTitle(event.target.value)}
          />
        </label>
        <p className={problem ? "destructive" : "muted"} role="status">
          {problem ?? "Everyone in the room can open it, and it becomes a slide when you present."}
        </p>
        <div className="row end">
          <button type="button" className="button" onClick={finish}>
            Cancel
          </button>
          <button className="button primary" disabled={saving || problem !== undefined || !title.trim()}>
            Save
          </button>
        </div>
      </form>
    </Dialog>
  );
}
