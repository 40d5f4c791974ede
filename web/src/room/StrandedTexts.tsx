import "./saving.css";
import { TriangleAlert } from "lucide-react";
import { useState } from "react";
import { count } from "../lib/format";
import { Dialog } from "../ui/Dialog";
import { isTyping } from "../ui/strayKeys";
import { useWorkspace } from "./context";
import { type Stranded, strandedTexts } from "./state/stranded";
import type { Workspace } from "./state/Workspace";

/** For the page of a room that the user can no longer see. */
export function StrandedTexts({ workspace }: { workspace: Workspace }) {
  const [texts, setTexts] = useState(() => strandedTexts(workspace));
  return texts.length > 0 && <List texts={texts} onDiscarded={() => setTexts([])} />;
}

/** For the header of an editor who has become a viewer. It opens by itself if they were typing. */
export function StrandedBadge() {
  const workspace = useWorkspace();
  const [texts, setTexts] = useState(() => strandedTexts(workspace));
  const [open, setOpen] = useState(isTyping);
  if (texts.length === 0) return null;
  return (
    <>
      <button className="badge warning" onClick={() => setOpen(true)}>
        <TriangleAlert />
        <span className="save-words">{count(texts.length, "draft")} not sent</span>
        <span className="save-count" aria-hidden data-count={texts.length} />
      </button>
      {open && (
        <Dialog title="You may no longer edit this room" onClose={() => setOpen(false)}>
          <p>What you typed stays in this browser, and is back in its place if you are an editor again.</p>
          <List texts={texts} onDiscarded={() => setTexts([])} />
        </Dialog>
      )}
    </>
  );
}

function List({ texts, onDiscarded }: { texts: Stranded[]; onDiscarded: () => void }) {
  const discard = () => {
    for (const text of texts) text.discard();
    onDiscarded();
  };
  return (
    <div className="refused stack">
      <ul className="stack">
        {texts.map(({ name, text }, index) => (
          <li key={index} className="callout">
            <strong>{name} was not sent</strong>
            <textarea className="input" aria-label={name} readOnly value={text} />
          </li>
        ))}
      </ul>
      <div className="row end">
        <button className="button" onClick={discard}>
          Discard {texts.length > 1 ? "these drafts" : "this draft"}
        </button>
      </div>
    </div>
  );
}
