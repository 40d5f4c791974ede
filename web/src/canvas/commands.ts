import { useReactFlow, useReactFlowStoreApi } from "@xyflow/react";
import { useWorkspace } from "../room/context";
import { pick } from "../room/state/diagram";
import { idsOf } from "../views/state/picture";
import { isComponent } from "../views/state/summary";
import { editCommands } from "./editCommands";
import { drawnElement } from "./focus";
import type { XY } from "./geometry/rect";

/** Something that both a key and a button can do. */
export interface Command {
  label: string;
  /** Each as `chord` writes it. The first is the one shown. */
  keys: [string, ...string[]];
  /** Whether it changes the room, and so is not for viewers. */
  edits?: boolean;
  /** Whether it depends on where things are, and so is not for views. */
  places?: boolean;
  /** Whether its keys are left to the browser while nothing is selected. */
  onSelection?: boolean;
  /** Whether the browser turns its key into an event of its own, which `useClipboard` takes. */
  native?: boolean;
  /** Whether its keys work outside the canvas too. */
  global?: boolean;
  run: () => unknown;
}

export type Commands = ReturnType<typeof useCommands>;

const ZOOM = { duration: 150 };

/** New things go `at` a point of the room, or else in the middle of the canvas. */
export function useCommands(at?: XY) {
  const workspace = useWorkspace();
  const { canvas, room, views, panes, present } = workspace;
  const flow = useReactFlow();
  const middle = useMiddle();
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
  const comment = () => {
    const [only, ...others] = idsOf(selected());
    workspace.discuss(only && others.length === 0 ? only : "", true);
  };
  const details = () => document.querySelector<HTMLElement>(".inspector")?.focus();
  const menu = () => {
    const focused = document.activeElement?.closest(".react-flow [data-id]")?.getAttribute("data-id");
    if (focused && !canvas.state.selection.has(focused)) canvas.select([focused]);
    const anchor = drawnElement(focused ?? [...canvas.state.selection][0])?.getBoundingClientRect();
    canvas.showMenu(anchor ? { x: anchor.right, y: anchor.top } : flow.flowToScreenPosition(middle()));
  };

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
    ...editCommands(workspace, () => at ?? middle()),
    comment: { label: "Comment", keys: ["M"], run: comment },
    details: { label: "Go to the details", keys: ["D"], run: details },
    menu: { label: "Open the menu", keys: ["Shift+F10", "ContextMenu"], run: menu },
    selectAll: { label: "Select everything", keys: ["Mod+A"], run: () => canvas.selectAll() },
    deselect: { label: "Clear the selection", keys: ["Escape"], global: true, run: deselect },
    fit: { label: "Fit to the screen", keys: ["F"], global: true, run: () => canvas.fit("all") },
    zoomIn: { label: "Zoom in", keys: ["+", "=", "Shift++"], global: true, run: () => flow.zoomIn(ZOOM) },
    zoomOut: { label: "Zoom out", keys: ["-"], global: true, run: () => flow.zoomOut(ZOOM) },
  } satisfies Record<string, Command>;
}

/** Returns the function that gives the point of the room in the middle of the canvas. */
export function useMiddle(): () => XY {
  const { viewportStore } = useReactFlowStoreApi();
  return () => {
    const { width, height, transform } = viewportStore.getState();
    const [x, y, zoom] = transform;
    return { x: (width / 2 - x) / zoom, y: (height / 2 - y) / zoom };
  };
}
