import { type SubmitEvent, useState } from "react";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { Dialog } from "../ui/Dialog";
import { useShownRoom } from "./hooks";
import { MAX_TITLE_LENGTH } from "./state/spec";
import { nameOf } from "./state/summary";

/** Asks for a title, and saves the view on show under it. */
export function SaveViewDialog({ onClose }: { onClose: () => void }) {
  const { views } = useWorkspace();
  const room = useShownRoom();
  const spec = useModel(views, (state) => state.spec);
  const [title, setTitle] = useState(() => nameOf({ spec }, room));
  const [saving, setSaving] = useState(false);
  const taken = !saving && room.views.some((view) => view.title.toLowerCase() === title.trim().toLowerCase());
  const save = async (event: SubmitEvent) => {
    event.preventDefault();
    setSaving(true);
    if (await views.saveAs(title.trim())) onClose();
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
            maxLength={MAX_TITLE_LENGTH}
            aria-invalid={taken}
            value={title}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setTitle(event.target.value)}
          />
        </label>
        <p className={taken ? "destructive" : "muted"} role="status">
          {taken
            ? "Another saved view has this title."
            : "Everyone in the room can open it, and it becomes a slide when you present."}
        </p>
        <div className="row end">
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <button className="button primary" disabled={saving || taken || !title.trim()}>
            Save
          </button>
        </div>
      </form>
    </Dialog>
  );
}
