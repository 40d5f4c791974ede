import { listChanges } from "../../api/rooms";
import type { Change } from "../../api/types";
import { Model } from "../../lib/model";
import { notices } from "../../lib/notices";
import { viewRemarks } from "./changes";

/** A change without its contents. */
export type Entry = Pick<
  Change,
  "id" | "version" | "author" | "summary" | "kind" | "createdAt" | "undoes" | "planId"
> & { remarks: string[] };

interface HistoryState {
  /** Newest first. */
  entries: Entry[];
  loading: boolean;
  /** Unset until the first page has loaded, and empty after the last. */
  nextPage?: string;
}

/** The room's log: what this tab has seen happen, and older pages on request. */
export class HistoryModel extends Model<HistoryState> {
  constructor(private readonly roomId: string) {
    super({ entries: [], loading: false });
  }

  record(changes: Change[]): void {
    const entries = new Map(this.state.entries.map((entry) => [entry.id, entry]));
    for (const change of changes) {
      const { id, version, author, summary, kind, createdAt, undoes, planId } = change;
      entries.set(id, {
        id,
        version,
        author,
        summary,
        kind,
        createdAt,
        undoes,
        planId,
        remarks: viewRemarks(change),
      });
    }
    this.set({ entries: [...entries.values()].sort((a, b) => Number(b.version - a.version)) });
  }

  find(changeId: string): Entry | undefined {
    return this.state.entries.find(({ id }) => id === changeId);
  }

  async loadRecent(): Promise<void> {
    if (this.state.nextPage === undefined) await this.loadMore();
  }

  async loadMore(): Promise<void> {
    if (this.state.loading) return;
    this.set({ loading: true });
    try {
      const page = await listChanges(this.roomId, this.state.nextPage ?? "");
      this.record(page.changes);
      this.set({ nextPage: page.nextPageToken });
    } catch (error) {
      notices.fail("The history could not be loaded.", error);
    } finally {
      this.set({ loading: false });
    }
  }
}

/** Follows a change through its undos and redos. Undoing `latest` flips `undone`. */
export function standing(entries: Entry[], changeId: string): { undone: boolean; latest: string } {
  const undo = entries.find((entry) => entry.undoes === changeId);
  if (!undo) return { undone: false, latest: changeId };
  const { undone, latest } = standing(entries, undo.id);
  return { undone: !undone, latest };
}
