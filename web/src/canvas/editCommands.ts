import { notices } from "../lib/notices";
import { pick } from "../room/state/diagram";
import type { Workspace } from "../room/state/Workspace";
import type { Command } from "./commands";
import type { Axis, XY } from "./geometry/rect";
import { keyName } from "./keys";
import { align, distribute } from "./state/arrange";
import { duplicate } from "./state/copies";
import { removeWithContents, ungroup } from "./state/edits";
import { reverse } from "./state/links";

const RESIZE_STEP = 8;

/** The commands that copy or change what is drawn. `spot` is where new things go. */
export function editCommands({ canvas, room }: Workspace, spot: () => XY) {
  const editing = (label: string, keys: Command["keys"], run: () => unknown): Command => ({
    label,
    keys,
    edits: true,
    run,
  });
  const placing = (...parts: Parameters<typeof editing>): Command => ({ ...editing(...parts), places: true });
  const arranging = (...parts: Parameters<typeof editing>): Command => ({
    ...placing(...parts),
    onSelection: true,
  });
  const aligning = (label: string, key: string, axis: Axis, share: number) =>
    arranging(label, [key], () => canvas.arrange((diagram, ids) => align(diagram, ids, axis, share)));
  const distributing = (label: string, key: string, axis: Axis) =>
    arranging(label, [key], () => canvas.arrange((diagram, ids) => distribute(diagram, ids, axis)));
  const growing = (label: string, key: string, x: number, y: number) =>
    arranging(label, [key], () => canvas.grow({ x: x * RESIZE_STEP, y: y * RESIZE_STEP }));

  const rename = () => {
    const [only, ...others] = canvas.state.selection;
    if (only && others.length === 0) canvas.startRenaming(only);
  };
  const write = (text: string) => navigator.clipboard.writeText(text);
  const paste = async () => {
    const at = spot();
    await canvas.clipboard.paste(await navigator.clipboard.readText(), at);
  };

  return {
    component: placing("Add a component", ["C"], () => canvas.add("component", spot())),
    note: placing("Add a note", ["N"], () => canvas.add("note", spot())),
    copy: clipboardCommand("Copy", "Mod+C", () => canvas.clipboard.copy(write)),
    cut: {
      ...clipboardCommand("Cut", "Mod+X", () => canvas.clipboard.cut(write)),
      edits: true,
      places: true,
    },
    paste: { ...clipboardCommand("Paste", "Mod+V", paste), edits: true, places: true },
    duplicate: placing("Duplicate", ["Mod+D"], () => canvas.insert(duplicate)),
    rename: editing("Rename", ["F2", "R"], rename),
    reverse: editing("Reverse the connection", ["Shift+R"], () =>
      room.edit(pick(room.state.diagram, canvas.state.selection).edges.map(reverse)),
    ),
    group: placing("Group the selection", ["G", "Mod+G"], () => canvas.groupSelection()),
    ungroup: placing("Ungroup", ["Shift+G", "Mod+Shift+G"], () => canvas.arrange(ungroup)),
    remove: editing("Delete", ["Delete", "Backspace"], () => canvas.removeSelection()),
    removeAll: placing("Delete with contents", ["Mod+Delete", "Mod+Backspace"], () =>
      canvas.arrange(removeWithContents),
    ),
    wider: growing("Make wider", "Mod+ArrowRight", 1, 0),
    narrower: growing("Make narrower", "Mod+ArrowLeft", -1, 0),
    taller: growing("Make taller", "Mod+ArrowDown", 0, 1),
    shorter: growing("Make shorter", "Mod+ArrowUp", 0, -1),
    alignLeft: aligning("Align left", "Alt+A", "x", 0),
    alignCentre: aligning("Align centres", "Alt+H", "x", 0.5),
    alignRight: aligning("Align right", "Alt+D", "x", 1),
    alignTop: aligning("Align top", "Alt+W", "y", 0),
    alignMiddle: aligning("Align middles", "Alt+V", "y", 0.5),
    alignBottom: aligning("Align bottom", "Alt+S", "y", 1),
    distributeAcross: distributing("Distribute horizontally", "Alt+Shift+H", "x"),
    distributeDown: distributing("Distribute vertically", "Alt+Shift+V", "y"),
    tidy: placing("Tidy the layout", ["Shift+T"], () => canvas.tidy()),
    undo: { ...editing("Undo", ["Mod+Z"], () => room.undo()), global: true },
    redo: { ...editing("Redo", ["Mod+Shift+Z", "Mod+Y"], () => room.redo()), global: true },
  } satisfies Record<string, Command>;
}

/** A menu needs the browser's leave to use the clipboard, and has none on plain HTTP. The key always works. */
function clipboardCommand(label: string, key: string, act: () => Promise<unknown>): Command {
  const refused = `The browser keeps this menu from the clipboard. Press ${keyName({ keys: [key] })} instead.`;
  return { label, keys: [key], native: true, run: () => act().catch(() => notices.tell(refused)) };
}
