import { createContext, use } from "react";
import type { Preview } from "../api/types";
import { isBusy } from "../conversation/state/ConversationModel";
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

/** The waiting plan's preview, unless the user has hidden it, or is looking at an earlier version or an update. */
export function useShownPreview(): Preview | undefined {
  const { room, preview, updates } = useWorkspace();
  const past = useModel(room, (state) => state.past !== undefined);
  const updating = useModel(updates, (state) => state.update !== undefined);
  return useModel(preview, (state) => (state.hidden || past || updating ? undefined : state.preview));
}

/** A plan is drawn only as it was previewed, so it must have been. */
export function useCanDraw(): boolean {
  const { conversation, preview } = useWorkspace();
  const busy = useModel(conversation, isBusy);
  return useModel(preview, (state) => state.preview !== undefined) && !busy;
}
