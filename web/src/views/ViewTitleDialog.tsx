import { type SubmitEvent, useState } from "react";
import type { View } from "../api/types";
import { useDraft } from "../lib/drafts";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { dialogPlaces } from "../room/state/dialogPlaces";
import { TitleInput } from "../room/TitleInput";
import { Dialog } from "../ui/Dialog";
import { useShownRoom } from "./hooks";
import { titleProblem } from "./state/spec";
import { nameOf } from "./state/summary";

/** Asks for a title, and saves the view on show under it. */
export function SaveViewDialog({ onClose }: { onClose: () => void }) {
  const { views } = useWorkspace();
  const room = useShownRoom();
  const spec = useModel(views, (state) => state.spec);
  const suggested = nameOf({ spec }, room).replace(/^Overview$/, "System overview");
  return (
    <ViewTitleDialog
      heading="Save this view"
      draftName={suggested}
      suggested={suggested}
      others={room.views}
      hint="Everyone in the room can open it, and it becomes a slide when you present."
      onSave={(title) => views.saveAs(title)}
      onClose={onClose}
    />
  );
}

/** It stays open if a colleague deletes the view. */
export function RenameViewDialog({ view, onClose }: { view: View; onClose: () => void }) {
  const { views } = useWorkspace();
  const all = useShownRoom().views;
  const latest = all.find(({ id }) => id === view.id);
  return (
    <ViewTitleDialog
      heading="Rename this view"
      draftName={`saved/${view.id}`}
      suggested={view.title}
      others={all.filter((other) => other !== latest)}
      hint={
        latest
          ? "Links to it keep working."
          : "Someone has deleted this view. Saving brings it back, unless what it showed is gone too."
      }
      onSave={(title) => {
        // A refusal is listed in the header, with the title.
        void views.rename(latest ?? view, title);
        return Promise.resolve(true);
      }}
      onClose={onClose}
    />
  );
}

interface Props {
  heading: string;
  /** Tells its draft from those of other views. */
  draftName: string;
  suggested: string;
  others: View[];
  hint: string;
  /** Resolves to false to keep the dialog open. */
  onSave: (title: string) => Promise<boolean>;
  onClose: () => void;
}

function ViewTitleDialog({ heading, draftName, suggested, others, hint, onSave, onClose }: Props) {
  const { room } = useWorkspace();
  const [title = suggested, setTitle] = useDraft<string>(dialogPlaces.viewTitle(room.id, draftName));
  const finish = () => {
    setTitle(undefined);
    onClose();
  };
  const [saving, setSaving] = useState(false);
  const problem = saving ? undefined : titleProblem(title, others);
  const save = async (event: SubmitEvent) => {
    event.preventDefault();
    setSaving(true);
    if (await onSave(title.trim())) finish();
    else setSaving(false);
  };
  return (
    <Dialog title={heading} onClose={onClose}>
      <form className="stack loose" onSubmit={(event) => void save(event)}>
        <TitleInput value={title} invalid={problem !== undefined} onChange={setTitle} />
        <p className={problem ? "destructive" : "muted"} role="status">
          {problem ?? hint}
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
