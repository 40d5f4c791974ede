import type { Room } from "../api/types";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { isWhole } from "./state/spec";

/** The version of the room that is on show, without this tab's unconfirmed edits. */
export function useShownRoom(): Room {
  const room = useModel(useWorkspace().room, (state) => state.past ?? state.room);
  if (!room) throw new Error("the room has not loaded");
  return room;
}

/** Whether the canvas is laid out by a view, and not as the room is stored. */
export function useInView(): boolean {
  return useModel(useWorkspace().views, (state) => !isWhole(state.spec));
}
