import { Warnings } from "../conversation/cards/Warnings";
import { count } from "../lib/format";
import { useModel } from "../lib/model";
import { ChangeList } from "../room/ChangeList";
import { useWorkspace } from "../room/context";
import type { Update } from "../room/state/UpdateModel";
import { UpdateFrame } from "../room/UpdateFrame";
import { Section } from "../ui/Section";
import { TextList } from "../ui/TextList";
import type { Upload } from "./state/upload";

/** What some files would change in the room, before anything is stored. */
export function UpdatePane({ update: { change, difference }, upload }: { update: Update; upload: Upload }) {
  const { importer, updates } = useWorkspace();
  const busy = useModel(updates, (state) => state.busy !== undefined);
  const changes = difference?.changes ?? [];
  const actions = (
    <>
      <button
        className="button quiet"
        title="Draws everything in the files again, beside what is there"
        disabled={busy}
        onClick={() => void importer.addAsCopy(upload)}
      >
        Add as a copy
      </button>
      <span className="grow" />
      <button className="button" onClick={() => updates.cancel()}>
        {changes.length > 0 ? "Cancel" : "Close"}
      </button>
      {changes.length > 0 && (
        <button className="button primary" disabled={busy} onClick={() => void importer.apply(upload)}>
          Apply
        </button>
      )}
    </>
  );
  return (
    <UpdateFrame label="Update preview" title={`Update from ${upload.name}`} actions={actions}>
      <p role="status">
        <strong>{changes.length > 0 ? count(changes.length, "change") : "Nothing to update"}.</strong>{" "}
        <span className="muted">
          {changes.length > 0
            ? "Positions, groups, your edits and hand-drawn parts stay."
            : "These files would change nothing in the room."}
        </span>
      </p>
      <Warnings warnings={change.warnings} open />
      <ChangeList changes={changes} />
      <Section title="Not sent" size={upload.leftOut.length} open>
        <TextList items={upload.leftOut} />
      </Section>
    </UpdateFrame>
  );
}
