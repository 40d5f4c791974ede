import { createContext, use } from "react";
import { useModel } from "../lib/model";
import { mayEdit } from "./state/diagram";
import type { Workspace } from "./state/Workspace";

export const WorkspaceContext = createContext<Workspace | null>(null);

/** The models of the open room. */
export function useWorkspace(): Workspace {
  const workspace = use(WorkspaceContext);
  if (!workspace) throw new Error("no room is open");
  return workspace;
}

/** Whether the user may change what is on show: not as a viewer, and not an earlier version. */
export function useEditable(): boolean {
  return useModel(useWorkspace().room, ({ room, past }) => mayEdit(room) && !past);
}
