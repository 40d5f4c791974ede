import "./import.css";
import { useEffect, useRef } from "react";
import { Warnings } from "../conversation/cards/Warnings";
import { count } from "../lib/format";
import { useModel } from "../lib/model";
import { ChangeList } from "../room/ChangeList";
import { useWorkspace } from "../room/context";
import { Section } from "../ui/Section";
import { TextList } from "../ui/TextList";
import type { Update } from "./state/ImportModel";

/** What some files would change in the room, before anything is stored. */
export function UpdatePane({ update: { upload, change, difference } }: { update: Update }) {
  const { imports } = useWorkspace();
  const busy = useModel(imports, (state) => state.busy !== undefined);
  const changes = difference?.changes ?? [];
  const pane = useRef<HTMLElement>(null);
  useEffect(() => pane.current?.focus(), []);
  return (
    <section ref={pane} tabIndex={-1} className="update" aria-label="Update preview" aria-busy={busy}>
      <header className="pane-header row">
        <h2 className="grow">Update from {upload.name}</h2>
        <span className="badge accent">Preview</span>
      </header>
      <div className="update-body stack" tabIndex={0}>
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
      </div>
      <footer className="row">
        <button
          className="button quiet"
          title="Draws everything in the files again, beside what is there"
          disabled={busy}
          onClick={() => void imports.addAsCopy()}
        >
          Add as a copy
        </button>
        <span className="grow" />
        <button className="button" onClick={() => imports.cancel()}>
          {changes.length > 0 ? "Cancel" : "Close"}
        </button>
        {changes.length > 0 && (
          <button className="button primary" disabled={busy} onClick={() => void imports.apply()}>
            Apply
          </button>
        )}
      </footer>
    </section>
  );
}
