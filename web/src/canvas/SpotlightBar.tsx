import { X } from "lucide-react";
import { noun } from "../document/state/parts";
import { spotlight } from "../document/state/spotlight";
import { usePart } from "../document/useOutline";
import { useModel } from "../lib/model";
import { useChosenFinding } from "../review/hooks";
import { findingSpotlight, severityOf } from "../review/state/findings";
import { useWorkspace } from "../room/context";
import { IconButton } from "../ui/IconButton";
import { useShownRoom } from "../views/hooks";
import { showsAll } from "../views/state/picture";

/** Names the flow, decision or finding that is selected, since its pane may be out of sight. */
export function SpotlightBar() {
  const workspace = useWorkspace();
  const part = usePart(useModel(workspace.doc, (state) => state.selected));
  const finding = useChosenFinding();
  const title = (part ?? finding)?.title;
  const picture = useModel(workspace.views, (state) => state.picture);
  const room = useShownRoom();
  if (!title) return null;
  const light = picture && (part ? spotlight(part, room) : finding && findingSpotlight(finding, room));
  const outside = picture && light && !showsAll(picture, light.ids);
  return (
    <section className="spotlight-bar floating row" aria-label="Highlight">
      <span className="eyebrow">{part ? noun(part) : finding && severityOf(finding)}</span>
      <p className="grow">{title}</p>
      {outside && (
        <button
          className="button small"
          title="This view leaves out some of it"
          onClick={() => workspace.views.showAll()}
        >
          Show all of it
        </button>
      )}
      <IconButton
        icon={X}
        label="Clear the highlight"
        shortcut="Escape"
        onClick={() => workspace.clearHighlights()}
      />
    </section>
  );
}
