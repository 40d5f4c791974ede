import { hasCode } from "../../api/http";
import * as api from "../../api/rooms";
import type { Change, Op, Room } from "../../api/types";
import { Queue } from "../../lib/async";
import { Model } from "../../lib/model";
import { notices } from "../../lib/notices";
import { applyChange } from "./changes";
import { type Diagram, EMPTY_DIAGRAM } from "./diagram";
import { HistoryModel } from "./HistoryModel";
import { touchedIds } from "./ops";
import { predict } from "./predict";

interface RoomState {
  /** The room as the server last confirmed it. */
  room?: Room;
  /** The room with this tab's unconfirmed edits on top. */
  diagram: Diagram;
  /** Why the room cannot be shown. */
  failure?: unknown;
  /** An earlier version, while the user is looking at it. */
  past?: Room;
  /** What a refused edit had touched, for a moment after it is rolled back. */
  rolledBack: ReadonlySet<string>;
  /** The ids of this tab's changes that Undo and Redo would reverse, the next one last. */
  undoable: string[];
  redoable: string[];
}

const ROLLBACK_SHOWN_MS = 1500;

/** One room. Edits show at once, reach the server in order, and roll back if it refuses them. */
export class RoomModel extends Model<RoomState> {
  readonly history: HistoryModel;
  private readonly writes = new Queue();
  private pending: Op[][] = [];
  private deferred?: () => void;

  constructor(readonly id: string) {
    super({ diagram: EMPTY_DIAGRAM, rolledBack: new Set(), undoable: [], redoable: [] });
    this.history = new HistoryModel(id);
  }

  /** Reads the room afresh, with a title that a person gave it and the caller's role, which no event carries. */
  async refresh(): Promise<void> {
    try {
      const fresh = await api.getRoom(this.id);
      const held = this.state.room;
      // A read that the stream has overtaken may be older than the title that a plan gave the room.
      const title = held && held.version > fresh.version ? held.title : fresh.title;
      this.show(held && held.version >= fresh.version ? { ...held, title, role: fresh.role } : fresh);
      this.set({ failure: undefined });
    } catch (failure) {
      if (!this.state.room || hasCode(failure, "NOT_FOUND")) this.set({ failure });
    }
  }

  /** Takes a change from the stream or from a response, whichever comes first. */
  receive(change: Change): void {
    const { room } = this.state;
    this.history.record([change]);
    if (room && change.version === room.version + 1n) this.show(applyChange(room, change));
  }

  /**
   * Announces an edit that is still being gathered, such as a run of arrow keys. `finish` makes it,
   * and is called before the next edit, undo or redo, so they keep the order that the person acted in.
   * By then it may have run for another reason: it must clear what it gathered before it calls `edit`.
   */
  defer(finish: () => void): void {
    this.deferred = finish;
  }

  finishDeferred(): void {
    const finish = this.deferred;
    this.deferred = undefined;
    finish?.();
  }

  /** Resolves to whether the server accepted the edit. If not, the user is told `failure`, and why. */
  async edit(ops: Op[], failure = "Your edit was rolled back."): Promise<boolean> {
    if (ops.length === 0) return false;
    this.finishDeferred();
    this.pending.push(ops);
    this.show(this.state.room);
    return this.writes.run(async () => {
      const change = await this.write(failure, () => api.applyOps(this.id, ops));
      this.pending = this.pending.filter((other) => other !== ops);
      this.show(this.state.room);
      if (change) this.remember(change.id);
      else this.flash(touchedIds(ops));
      return change !== undefined;
    });
  }

  /** Makes a change by a request of the caller's, in turn with the edits. Rejects if the server refuses. */
  commit(request: () => Promise<Change>): Promise<void> {
    return this.writes.run(async () => {
      const change = await request();
      await this.absorb(change);
      if (change.id) this.remember(change.id);
    });
  }

  /** Makes a change the next one that Undo reverses. */
  remember(changeId: string): void {
    this.set({ undoable: [...this.state.undoable, changeId], redoable: [] });
  }

  /** Undoes the given change, or else this tab's latest. */
  undo(changeId?: string): Promise<void> {
    return this.reverse("undoable", "redoable", changeId);
  }

  /** Undoes the given undo, or else this tab's latest. */
  redo(undoId?: string): Promise<void> {
    return this.reverse("redoable", "undoable", undoId);
  }

  async rename(title: string): Promise<void> {
    try {
      const renamed = await api.renameRoom(this.id, title);
      if (this.state.room) this.set({ room: { ...this.state.room, title: renamed.title } });
    } catch (error) {
      notices.fail("The room could not be renamed.", error);
    }
  }

  async viewVersion(version: bigint): Promise<void> {
    try {
      this.set({ past: await api.getRoom(this.id, version) });
    } catch (error) {
      notices.fail("That version could not be loaded.", error);
    }
  }

  viewLatest(): void {
    this.set({ past: undefined });
  }

  private reverse(
    from: "undoable" | "redoable",
    to: "undoable" | "redoable",
    changeId?: string,
  ): Promise<void> {
    this.finishDeferred();
    return this.writes.run(async () => {
      const id = changeId ?? this.state[from].at(-1);
      if (!id) return;
      const drop = () => this.set({ [from]: this.state[from].filter((other) => other !== id) });
      const change = await this.write("That could not be undone.", () =>
        api.undoChange(this.id, id).catch((error: unknown) => {
          // A change that can never be undone must not block the ones before it.
          if (!hasCode(error, "UNAVAILABLE")) drop();
          throw error;
        }),
      );
      if (!change) return;
      drop();
      this.set({ [to]: [...this.state[to], change.id] });
    });
  }

  /** Makes a request that changes the room, and returns once the room holds its result. */
  private async write(failure: string, request: () => Promise<Change>): Promise<Change | undefined> {
    try {
      const change = await request();
      await this.absorb(change);
      return change;
    } catch (error) {
      notices.fail(failure, error);
      if (hasCode(error, "PERMISSION_DENIED", "NOT_FOUND")) void this.refresh();
      return undefined;
    }
  }

  private async absorb(change: Change): Promise<void> {
    // One that found nothing to do is not stored, and has no id.
    if (change.id) this.receive(change);
    // Someone else's change came in between, and the stream has not delivered it yet.
    if (change.version > (this.state.room?.version ?? 0n)) await this.refresh();
    if (change.warnings.length > 0) notices.tell(change.summary, change.warnings);
  }

  private show(room: Room | undefined): void {
    if (room) this.set({ room, diagram: predict(room, this.pending.flat()) });
  }

  private flash(rolledBack: ReadonlySet<string>): void {
    this.set({ rolledBack });
    setTimeout(() => {
      if (this.state.rolledBack === rolledBack) this.set({ rolledBack: new Set() });
    }, ROLLBACK_SHOWN_MS);
  }
}
