import { useReactFlow, useReactFlowStoreApi } from "@xyflow/react";
import { useWorkspace } from "../room/context";

/** Something that both a key and a button can do. */
export interface Command {
  label: string;
  /** Each as `[Mod+][Shift+]Key`, where Mod is Ctrl or ⌘. The first is the one shown. */
  keys: [string, ...string[]];
  /** Whether it changes the room, and so is not for viewers. */
  edits?: boolean;
  run: () => unknown;
}

export type Commands = ReturnType<typeof useCommands>;

const ZOOM = { duration: 150 };

export function useCommands() {
  const workspace = useWorkspace();
  const { canvas, room } = workspace;
  const flow = useReactFlow();
  const { viewportStore } = useReactFlowStoreApi();
  const middle = () => {
    const { width, height } = viewportStore.getState();
    const { x, y, zoom } = flow.getViewport();
    return { x: (width / 2 - x) / zoom, y: (height / 2 - y) / zoom };
  };
  const rename = () => {
    const [only, ...others] = canvas.state.selection;
    if (only && others.length === 0) canvas.startRenaming(only);
  };
  const deselect = () => {
    canvas.select([]);
    workspace.clearHighlights();
  };
  const details = () => document.querySelector<HTMLElement>(".inspector")?.focus();

  return {
    component: {
      label: "Add a component",
      keys: ["C"],
      edits: true,
      run: () => canvas.add("component", middle()),
    },
    note: { label: "Add a note", keys: ["N"], edits: true, run: () => canvas.add("note", middle()) },
    group: {
      label: "Group the selection",
      keys: ["G", "Mod+G"],
      edits: true,
      run: () => canvas.groupSelection(),
    },
    rename: { label: "Rename", keys: ["F2", "R"], edits: true, run: rename },
    details: { label: "Go to the selection’s details", keys: ["D"], run: details },
    remove: {
      label: "Delete",
      keys: ["Delete", "Backspace"],
      edits: true,
      run: () => canvas.removeSelection(),
    },
    tidy: { label: "Tidy the layout", keys: ["Shift+T"], edits: true, run: () => canvas.tidy() },
    undo: { label: "Undo", keys: ["Mod+Z"], edits: true, run: () => room.undo() },
    redo: { label: "Redo", keys: ["Mod+Shift+Z", "Mod+Y"], edits: true, run: () => room.redo() },
    selectAll: { label: "Select everything", keys: ["Mod+A"], run: () => canvas.selectAll() },
    deselect: { label: "Clear the selection", keys: ["Escape"], run: deselect },
    fit: { label: "Fit to the screen", keys: ["F"], run: () => canvas.fit() },
    zoomIn: { label: "Zoom in", keys: ["+", "=", "Shift++"], run: () => flow.zoomIn(ZOOM) },
    zoomOut: { label: "Zoom out", keys: ["-"], run: () => flow.zoomOut(ZOOM) },
  } satisfies Record<string, Command>;
}

/** A command's key as the user's keyboard names it. */
export function keyName({ keys }: Command): string {
  return keys[0].replace("Mod", /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl");
}
