import { X } from "lucide-react";
import { noun } from "../document/state/parts";
import { usePart } from "../document/useOutline";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { IconButton } from "../ui/IconButton";

/** Names the flow or decision that is selected, since the document may be out of sight. */
export function SpotlightBar() {
  const { doc } = useWorkspace();
  const part = usePart(useModel(doc, (state) => state.selected));
  if (!part?.title) return null;
  return (
    <section className="spotlight-bar floating row" aria-label="Highlight">
      <span className="eyebrow">{noun(part)}</span>
      <p className="grow">{part.title}</p>
      <IconButton
        icon={X}
        label="Clear the highlight"
        shortcut="Escape"
        onClick={() => doc.select(undefined)}
      />
    </section>
  );
}
