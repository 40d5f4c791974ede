import { useEffect } from "react";
import { useModel } from "../lib/model";
import { useWorkspace } from "./context";
import { undoes } from "./state/outbox/write";
import type { Standing } from "./state/standing";

/** What has become of the change that made `version`. Unset until every later change is known. */
export function useStanding(changeId: string, version: bigint): Standing | undefined {
  const { history } = useWorkspace().room;
  useEffect(() => {
    if (changeId) void history.cover(version - 1n);
  }, [history, changeId, version]);
  return useModel(history, ({ standings, completeAfter }) =>
    completeAfter < version ? standings.get(changeId) : undefined,
  );
}

/** Whether an undo of this change waits to be stored. */
export function useIsReversing(changeId = ""): boolean {
  const { outbox } = useWorkspace().room;
  return useModel(outbox, ({ waiting }) => waiting.some((write) => undoes(write, changeId)));
}
