import { X } from "lucide-react";
import { noun } from "../document/state/parts";
import { usePart } from "../document/useOutline";
import { useModel } from "../lib/model";
import { useChosenFinding } from "../review/hooks";
import { severityOf } from "../review/state/findings";
import { useWorkspace } from "../room/context";
import { IconButton } from "../ui/IconButton";

/** Names the flow, decision or finding that is selected, since its pane may be out of sight. */
export function SpotlightBar() {
  const workspace = useWorkspace();
  const part = usePart(useModel(workspace.doc, (state) => state.selected));
  const finding = useChosenFinding();
  const title = (part ?? finding)?.title;
  if (!title) return null;
  return (
    <section className="spotlight-bar floating row" aria-label="Highlight">
      <span className="eyebrow">{part ? noun(part) : finding && severityOf(finding)}</span>
      <p className="grow">{title}</p>
      <IconButton
        icon={X}
        label="Clear the highlight"
        shortcut="Escape"
        onClick={() => workspace.clearHighlights()}
      />
    </section>
  );
}
