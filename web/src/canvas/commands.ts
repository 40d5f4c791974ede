import { useReactFlow, useReactFlowStoreApi } from "@xyflow/react";
import { useWorkspace } from "../room/context";
import { pick } from "../room/state/diagram";
import { isComponent } from "../views/state/summary";

/** Something that both a key and a button can do. */
export interface Command {
  label: string;
  /** Each as `[Mod+][Shift+]Key`, where Mod is Ctrl or ⌘. The first is the one shown. */
  keys: [string, ...string[]];
  /** Whether it changes the room, and so is not for viewers. */
  edits?: boolean;
  /** Whether its keys work outside the canvas too. */
  global?: boolean;
  run: () => unknown;
}

export type Commands = ReturnType<typeof useCommands>;

const ZOOM = { duration: 150 };

export function useCommands() {
  const workspace = useWorkspace();
  const { canvas, room, views, panes, present } = workspace;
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
  const selected = () => pick(room.state.past ?? room.state.diagram, canvas.state.selection);
  const focus = () => {
    const {
      nodes: [node],
      groups: [group],
    } = selected();
    if (group) views.focus({ case: "group", id: group.id });
    else if (node && isComponent(node)) views.focus({ case: "around", id: node.id });
  };
  // With a component selected, it is the group around it that collapses.
  const collapse = () => {
    const { nodes, groups } = selected();
    const id = groups[0]?.id ?? nodes[0]?.group;
    if (!id) return;
    canvas.select([id]);
    views.toggleGroup(id);
  };
  const details = () => document.querySelector<HTMLElement>(".inspector")?.focus();

  return {
    find: {
      label: "Find by name",
      keys: ["Mod+K", "/", "Shift+/"],
      global: true,
      run: () => panes.showFind(true),
    },
    views: {
      label: "List the views",
      keys: ["V"],
      global: true,
      run: () => panes.showViews(!panes.state.viewsOpen),
    },
    overview: {
      label: "Show the overview",
      keys: ["O"],
      global: true,
      run: () => views.focus({ case: "overview" }),
    },
    focus: { label: "Focus on the selection", keys: ["Shift+F"], global: true, run: focus },
    collapse: { label: "Collapse or expand a group", keys: ["X"], global: true, run: collapse },
    whole: { label: "Back to the whole room", keys: ["W"], global: true, run: () => views.showAll() },
    present: { label: "Present the room", keys: ["P"], global: true, run: () => present.start() },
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
    undo: { label: "Undo", keys: ["Mod+Z"], edits: true, global: true, run: () => room.undo() },
    redo: {
      label: "Redo",
      keys: ["Mod+Shift+Z", "Mod+Y"],
      edits: true,
      global: true,
      run: () => room.redo(),
    },
    selectAll: { label: "Select everything", keys: ["Mod+A"], run: () => canvas.selectAll() },
    deselect: { label: "Clear the selection", keys: ["Escape"], global: true, run: deselect },
    fit: { label: "Fit to the screen", keys: ["F"], global: true, run: () => canvas.fit() },
    zoomIn: { label: "Zoom in", keys: ["+", "=", "Shift++"], global: true, run: () => flow.zoomIn(ZOOM) },
    zoomOut: { label: "Zoom out", keys: ["-"], global: true, run: () => flow.zoomOut(ZOOM) },
  } satisfies Record<string, Command>;
}

/** A command's key as the user's keyboard names it. */
export function keyName({ keys }: Command): string {
  return keys[0].replace("Mod", isApple() ? "⌘" : "Ctrl");
}

export function isApple(): boolean {
  return /Mac|iPhone|iPad/.test(navigator.userAgent);
}
