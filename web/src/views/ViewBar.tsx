import { ArrowLeft, Bookmark, BookmarkPlus, Redo2, Undo2 } from "lucide-react";
import { useState } from "react";
import { useModel } from "../lib/model";
import { explain } from "../lib/notices";
import { useEditable, useWorkspace } from "../room/context";
import { IconButton } from "../ui/IconButton";
import { useShownRoom } from "./hooks";
import { isModified } from "./state/address";
import { titleOf } from "./state/spec";
import { summary } from "./state/summary";
import { SaveViewDialog } from "./ViewTitleDialog";
import { isChanging } from "./state/ViewModel";

/** Says which view is on show, and leads back. It takes the place of the tools that need stored geometry. */
export function ViewBar() {
  const { views } = useWorkspace();
  const room = useShownRoom();
  const editable = useEditable();
  const state = useModel(views, (state) => state);
  const { spec, saved, picture, failure } = state;
  const facts = isChanging(state) ? "Laying it out…" : summary(spec, room, picture);
  const text = failure === undefined ? facts : `It could not be laid out. ${explain(failure)}`;
  return (
    <section className="view-bar floating row" aria-label="Current view">
      <button
        className="button quiet small"
        title="Back to the whole room (W)"
        onClick={() => views.showAll()}
      >
        <ArrowLeft /> <span className="bar-text">Whole room</span>
      </button>
      <hr />
      <div className="grow" role="status">
        <h2>
          {saved && <Bookmark role="img" aria-label="Saved view" />}
          {saved?.title ?? (spec.subject ? titleOf(spec, room) : "Simplified view")}
          {isModified(state) && <span className="muted"> (changed)</span>}
        </h2>
        <p className={failure === undefined ? "muted" : "destructive"} title={text}>
          {text}
        </p>
      </div>
      {failure !== undefined && (
        <button className="button small" onClick={() => views.retry()}>
          Try again
        </button>
      )}
      {editable && failure === undefined && <Actions />}
    </section>
  );
}

function Actions() {
  const { room, views } = useWorkspace();
  const saved = useModel(views, (state) => state.saved !== undefined);
  const modified = useModel(views, isModified);
  const canUndo = useModel(room, (state) => state.undoable.length > 0);
  const canRedo = useModel(room, (state) => state.redoable.length > 0);
  const [saving, setSaving] = useState(false);
  return (
    <>
      {modified && (
        <button
          className="button small"
          aria-label="Update the saved view"
          onClick={() => void views.update()}
        >
          Update
        </button>
      )}
      {(!saved || modified) && (
        <button className="button quiet small" onClick={() => setSaving(true)}>
          <BookmarkPlus /> <span className="bar-text">{saved ? "Save as new" : "Save view"}</span>
        </button>
      )}
      {canUndo && <IconButton icon={Undo2} label="Undo" onClick={() => void room.undo()} />}
      {canRedo && <IconButton icon={Redo2} label="Redo" onClick={() => void room.redo()} />}
      {saving && <SaveViewDialog onClose={() => setSaving(false)} />}
    </>
  );
}
