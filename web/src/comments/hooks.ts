import { useMemo } from "react";
import { useInfo } from "../account/context";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { type Thread, threadsOf } from "./state/threads";

/** The room's threads, with what the user has written and is still being sent. */
export function useThreads(): Thread[] {
  const { comments, room } = useWorkspace();
  const { user } = useInfo();
  const stored = useModel(comments, (state) => state.stored);
  const waiting = useModel(room.outbox, (state) => state.waiting);
  return useMemo(() => threadsOf(stored ?? new Map(), waiting, user), [stored, waiting, user]);
}
