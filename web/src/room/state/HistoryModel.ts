import { listChanges } from "../../api/rooms";
import type { Change } from "../../api/types";
import { Model } from "../../lib/model";
import { type Standing, standings } from "./standing";

const NO_DELTAS = {
  ...{ nodes: [], edges: [], groups: [], records: [], omissions: [] },
  ...{ flows: [], decisions: [], sections: [], views: [] },
} satisfies Partial<Change>;

interface HistoryState {
  /** Newest first, and without their deltas. */
  entries: Change[];
  standings: ReadonlyMap<string, Standing>;
  /** Every change after this version is among the entries. */
  completeAfter: bigint;
  loading: boolean;
  /** Why some that are wanted are missing. */
  failure?: unknown;
}

/** The room's log: what this tab has seen happen, and as far back as is wanted, whatever it has not. */
export class HistoryModel extends Model<HistoryState> {
  private readonly byVersion = new Map<bigint, Change>();
  private latest = 0n;
  private wantedAfter?: bigint;

  constructor(private readonly roomId: string) {
    super({ entries: [], standings: new Map(), completeAfter: 0n, loading: false });
  }

  record(changes: Change[]): void {
    for (const change of changes) this.byVersion.set(change.version, { ...change, ...NO_DELTAS });
    const entries = [...this.byVersion.values()].sort((a, b) => Number(b.version - a.version));
    this.set({ entries, standings: standings(entries), completeAfter: this.newestMissing() });
  }

  /** Notes the room's version. A room that was read afresh may have skipped changes. */
  reach(version: bigint): void {
    if (version <= this.latest) return;
    this.latest = version;
    this.set({ completeAfter: this.newestMissing() });
    void this.fill();
  }

  /** Loads every change after `version`, and from now on any that the stream misses. */
  cover(version: bigint): Promise<void> {
    if (this.wantedAfter === undefined || version < this.wantedAfter) this.wantedAfter = version;
    return this.fill();
  }

  /** Loads the changes that are wanted and missing. */
  async fill(): Promise<void> {
    if (this.state.loading || this.beforeGap() === undefined) return;
    this.set({ loading: true, failure: undefined });
    try {
      for (let after = this.beforeGap(); after !== undefined; after = this.beforeGap()) {
        const changes = await listChanges(this.roomId, after);
        if (changes[0]?.version !== after + 1n) throw new Error("the server's answer is incomplete");
        this.record(changes);
      }
    } catch (failure) {
      this.set({ failure });
    }
    this.set({ loading: false });
  }

  find(changeId: string): Change | undefined {
    return this.state.entries.find(({ id }) => id === changeId);
  }

  private newestMissing(): bigint {
    let version = this.latest;
    while (this.byVersion.has(version)) version--;
    return version;
  }

  /** The version before the oldest change that is wanted and missing. */
  private beforeGap(): bigint | undefined {
    let version = this.wantedAfter ?? this.latest;
    while (this.byVersion.has(version + 1n)) version++;
    return version < this.latest ? version : undefined;
  }
}
