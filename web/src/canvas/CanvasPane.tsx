import "@xyflow/react/base.css";
import "./canvas.css";
import "./elements/elements.css";
import "./elements/handles.css";
import "../review/annotations.css";
import "../views/views.css";
import { FileDrop } from "../import/FileDrop";
import { useModel } from "../lib/model";
import { OutageCard } from "../review/OutageCard";
import { useEditable, useWorkspace } from "../room/context";
import { ExploreToolbar } from "../views/ExploreToolbar";
import { useInView } from "../views/hooks";
import { ViewBar } from "../views/ViewBar";
import { ViewsPanel } from "../views/ViewsPanel";
import { Banner } from "./Banner";
import { useCommands } from "./commands";
import { Flow } from "./Flow";
import { Inspector } from "./inspector/Inspector";
import { ContextMenu } from "./menu/ContextMenu";
import { useMenuGestures } from "./menu/useMenuGestures";
import { OrphanDialog } from "./OrphanDialog";
import { PartialBar } from "./PartialBar";
import { SpotlightBar } from "./SpotlightBar";
import { EditToolbar, ViewToolbar } from "./toolbars";
import { useClipboard } from "./useClipboard";
import { useShortcuts } from "./useShortcuts";

export function CanvasPane() {
  const { canvas, importer, review, panes } = useWorkspace();
  const inView = useInView();
  const viewsOpen = useModel(panes, (state) => state.viewsOpen);
  const failed = useModel(review, (state) => state.failed);
  const menu = useModel(canvas, (state) => state.menu);
  const editable = useEditable();
  const commands = useCommands();
  useShortcuts(commands);
  useClipboard();
  useMenuGestures();
  // The controls come first, so that Tab reaches them before hundreds of nodes.
  return (
    <section className="canvas" aria-label="Canvas" tabIndex={-1}>
      {inView ? <ViewBar /> : editable && <EditToolbar commands={commands} />}
      <ViewToolbar commands={commands} />
      <ExploreToolbar commands={commands} />
      {viewsOpen && <ViewsPanel onClose={() => panes.showViews(false)} />}
      <Banner />
      {failed ? <OutageCard failed={failed} /> : <SpotlightBar />}
      <PartialBar />
      <Inspector />
      <Flow />
      {menu && <ContextMenu at={menu} />}
      <OrphanDialog />
      {editable && (
        <FileDrop
          hint="Drop to add to this room, or update it"
          onDrop={(entries) => void importer.bring(entries)}
        />
      )}
    </section>
  );
}
