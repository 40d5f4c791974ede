import { useViewportStore } from "@xyflow/react";
import {
  ArrowDown,
  ArrowRight,
  Group,
  Keyboard,
  type LucideIcon,
  Maximize,
  Minus,
  Plus,
  Redo2,
  SquarePlus,
  StickyNote,
  Undo2,
  WandSparkles,
} from "lucide-react";
import { useState } from "react";
import { Direction } from "../api/types";
import { ImportMenu } from "../import/ImportMenu";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { IconButton } from "../ui/IconButton";
import { Menu } from "../ui/Menu";
import type { Command, Commands } from "./commands";
import { keyName } from "./keys";
import { ShortcutsDialog } from "./ShortcutsDialog";

export function EditToolbar({ commands }: { commands: Commands }) {
  const { room, canvas, importer } = useWorkspace();
  const blank = useModel(room, (state) => state.diagram.nodes.length === 0);
  const canUndo = useModel(room, (state) => state.undoable.length > 0);
  const canRedo = useModel(room, (state) => state.redoable.length > 0);
  const selected = useModel(canvas, (state) => state.selection.size > 0);
  return (
    <div className="toolbar edit floating" role="group" aria-label="Edit">
      <Tool icon={SquarePlus} command={commands.component} text="Component" />
      <Tool icon={StickyNote} command={commands.note} text="Note" />
      <Tool icon={Group} command={commands.group} text="Group" disabled={!selected} />
      <hr />
      <Tool icon={WandSparkles} command={commands.tidy} text="Tidy" disabled={blank} />
      <DirectionMenu />
      <ImportMenu onChoose={(entries) => void importer.bring(entries)} />
      <hr />
      <Tool icon={Undo2} command={commands.undo} disabled={!canUndo} repeatable />
      <Tool icon={Redo2} command={commands.redo} disabled={!canRedo} repeatable />
    </div>
  );
}

/** Tidies the room one way or the other, which then is its direction. */
function DirectionMenu() {
  const { room, canvas } = useWorkspace();
  const down = useModel(room, (state) => state.room?.direction === Direction.DOWN);
  const items = [
    { label: "Tidy left to right", checked: !down, run: () => void canvas.tidy(Direction.RIGHT) },
    { label: "Tidy top-down", checked: down, run: () => void canvas.tidy(Direction.DOWN) },
  ];
  return <Menu compact icon={down ? ArrowDown : ArrowRight} label="Direction" items={items} />;
}

export function ViewToolbar({ commands }: { commands: Commands }) {
  const [helping, setHelping] = useState(false);
  return (
    <div className="toolbar view floating" role="group" aria-label="View">
      <Tool icon={Minus} command={commands.zoomOut} repeatable />
      <ZoomLevel />
      <Tool icon={Plus} command={commands.zoomIn} repeatable />
      <Tool icon={Maximize} command={commands.fit} />
      <IconButton
        icon={Keyboard}
        className="wide-only"
        label="Keyboard and mouse"
        onClick={() => setHelping(true)}
      />
      {helping && <ShortcutsDialog commands={commands} onClose={() => setHelping(false)} />}
    </div>
  );
}

function ZoomLevel() {
  const percent = useViewportStore((state) => Math.round(state.transform[2] * 100));
  return <span className="zoom-level wide-only">{percent}%</span>;
}

function Tool({
  icon: Icon,
  command,
  text,
  disabled,
  repeatable,
}: {
  icon: LucideIcon;
  command: Command;
  text?: string;
  disabled?: boolean;
  repeatable?: boolean;
}) {
  const shared = { disabled, "data-repeatable": repeatable, onClick: () => void command.run() };
  if (!text) return <IconButton icon={Icon} label={command.label} shortcut={keyName(command)} {...shared} />;
  return (
    <button
      className="button quiet small"
      aria-label={command.label}
      title={`${command.label} (${keyName(command)})`}
      {...shared}
    >
      <Icon /> <span className="tool-text">{text}</span>
    </button>
  );
}
