import { type SubmitEvent, useEffect } from "react";
import { useModel } from "../lib/model";
import { useEditable, useWorkspace } from "../room/context";
import { Dialog } from "../ui/Dialog";
import { PromptInput } from "../ui/PromptInput";
import { idsOf } from "../views/state/picture";
import { RENAME } from "./elements/RenameField";
import { paste } from "./state/copies";
import { MAX_NOTES_LENGTH, notesOf } from "./state/notes";

/**
 * Takes over the typing when its node, link or group is removed, and offers to keep the text.
 * After a reload it opens the field that was being typed in, if that is still there.
 */
export function OrphanDialog() {
  const { room, canvas } = useWorkspace();
  const editable = useEditable();
  const typing = useModel(canvas.typing, (state) => state.typing);
  const gone = useModel(room, ({ diagram }) => typing !== undefined && !idsOf(diagram).has(typing.id));
  useEffect(() => {
    const { typing: kept } = canvas.typing.state;
    if (!kept?.unsaved || !idsOf(room.state.diagram).has(kept.id)) return;
    if (kept.field === RENAME) canvas.startRenaming(kept.id);
    else canvas.select([kept.id]);
  }, [canvas, room]);
  if (!typing || !gone) return null;

  const close = () => {
    canvas.stopRenaming(typing.id);
    canvas.typing.keep(undefined);
  };
  const keep = (event: SubmitEvent) => {
    event.preventDefault();
    void room.edit(paste(room.state.diagram, notesOf(typing.text), typing.at).ops);
    close();
  };
  return (
    <Dialog title="This was removed as you typed" closedby="closerequest" onClose={close}>
      <form className="stack loose" onSubmit={keep}>
        <label className="field">
          Your text
          <PromptInput
            className="input"
            maxLength={MAX_NOTES_LENGTH}
            value={typing.text}
            onFocus={({ target }) =>
              target.setSelectionRange(typing.unsaved ? typing.text.length : 0, typing.text.length)
            }
            onChange={({ target }) => canvas.typing.keep({ ...typing, text: target.value, unsaved: true })}
          />
        </label>
        <p className="muted">What you were typing in is no longer in the room.</p>
        <div className="row end">
          <button type="button" className="button" onClick={close}>
            Discard
          </button>
          <button className="button primary" disabled={!editable || !typing.text.trim()}>
            Keep as a note
          </button>
        </div>
      </form>
    </Dialog>
  );
}
