import type { Change } from "../../api/types";

/** What has become of a change. */
export interface Standing {
  undone: boolean;
  /** The latest undo or redo left some of it as it was. */
  partial: boolean;
  /** The last in its chain of undos and redos. Undoing that one flips `undone`. */
  latest: string;
  /** The earlier version whose restoring took it away. */
  restoredAway?: bigint;
}

type Logged = Pick<Change, "id" | "version" | "undoes" | "partial" | "restoredVersion">;

/** By change id. `log` is newest first, and a standing is true only if no later change is missing from it. */
export function standings(log: Logged[]): Map<string, Standing> {
  const all = new Map<string, Standing>();
  const byUndo = new Map<string, Standing>();
  let restored: bigint | undefined;
  for (const { id, version, undoes, partial, restoredVersion } of log) {
    if (restored !== undefined && version > restored) {
      all.set(id, { undone: true, partial: false, latest: id, restoredAway: restored });
      continue;
    }
    const own = byUndo.get(id) ?? { undone: false, partial: false, latest: id };
    all.set(id, own);
    if (undoes && !byUndo.has(undoes))
      byUndo.set(undoes, { ...own, undone: !own.undone, partial: own.latest === id ? partial : own.partial });
    if (restoredVersion !== undefined && !own.undone) restored = restoredVersion;
  }
  return all;
}

/** In a few words, or empty for a change that holds. */
export function describeStanding({ undone, partial, restoredAway }: Standing): string {
  if (restoredAway !== undefined) return `undone by restoring version ${restoredAway}`;
  if (partial) return undone ? "partly undone" : "partly redone";
  return undone ? "undone" : "";
}
