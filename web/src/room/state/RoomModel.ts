import { ApiError, hasCode, isUnanswered } from "../../api/http";
import * as api from "../../api/rooms";
import type { Change, Op, Room } from "../../api/types";
import { Model } from "../../lib/model";
import { notices } from "../../lib/notices";
import { applyChange, isReversible } from "./changes";
import { describeOps, quote } from "./describe";
import { type Diagram, EMPTY_DIAGRAM } from "./diagram";
import { Forecast } from "./Forecast";
import { HistoryModel } from "./HistoryModel";
import { touchedIds } from "./ops";
import { Outbox, type Outcome } from "./outbox/Outbox";
import { type Action, undoes, type Write } from "./outbox/write";

interface RoomState {
  /** The room as the server last confirmed it. */
  room?: Room;
  /** The room with the writes that wait on top. */
  predicted?: Room;
  /** The same, and empty until the room has loaded. */
  diagram: Diagram;
  /** Why the room cannot be shown. */
  failure?: unknown;
  /** An earlier version, while the user is looking at it. */
  past?: Room;
  /** What a refused edit had touched, for a moment after it is rolled back. */
  rolledBack: ReadonlySet<string>;
  /** The ids of this tab's changes and waiting writes that Undo and Redo would reverse, the next one last. */
  undoable: string[];
  redoable: string[];
}

type Stack = "undoable" | "redoable";

const ROLLBACK_SHOWN_MS = 1500;
const UNANSWERED = "the server did not answer, so look in History before you try again: it may have arrived";

/** One room. Edits show at once, wait in the outbox until the server answers, and roll back if it refuses. */
export class RoomModel extends Model<RoomState> {
  readonly history: HistoryModel;
  readonly outbox: Outbox;
  private readonly forecast = new Forecast();
  /** Stored writes that `room` has yet to reach, because someone else's change came first. */
  private ahead: { write: Write; version: bigint }[] = [];
  private readonly awaited = new Map<string, (stored: Promise<boolean>) => void>();
  private infoEvents = 0;
  private deferred?: () => void;

  /** With an `outbox`, call `follow`. Without one, writes last only as long as the page. */
  constructor(
    readonly id: string,
    outbox?: Outbox,
  ) {
    super({ diagram: EMPTY_DIAGRAM, rolledBack: new Set(), undoable: [], redoable: [] });
    this.history = new HistoryModel(id);
    this.outbox = outbox ?? new Outbox(id);
    if (!outbox) this.follow();
  }

  /** Follows the outbox, and returns the function that stops. */
  follow(): () => void {
    const stops = [
      this.outbox.store.subscribe((now, before) => {
        if (now.waiting !== before.waiting && now.waiting.length + before.waiting.length > 0) this.show();
      }),
      this.outbox.onSettled((write, outcome) => {
        const stored = this.settle(write, outcome);
        this.awaited.get(write.id)?.(stored);
        this.awaited.delete(write.id);
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }

  async refresh(): Promise<void> {
    const { infoEvents } = this;
    try {
      const fresh = await api.getRoom(this.id);
      const held = this.state.room ?? fresh;
      // The stream may have overtaken the read, with a title or a role of its own or one that a plan gave.
      const info = infoEvents === this.infoEvents ? fresh : held;
      const { title } = held.version > fresh.version ? held : info;
      this.show({ ...(held.version >= fresh.version ? held : fresh), title, role: info.role });
      this.set({ failure: undefined });
    } catch (failure) {
      if (!this.state.room || hasCode(failure, "NOT_FOUND")) this.set({ failure });
    }
  }

  /** Takes a change from the stream or from a response, whichever comes first. */
  receive(change: Change): void {
    const { room } = this.state;
    this.history.record([change]);
    this.forecast.note(change);
    if (change.undoes) notices.withdraw(change.undoes);
    if (room && change.version === room.version + 1n) this.show(applyChange(room, change));
  }

  /** Takes what is not versioned: the title, and the user's role. */
  receiveInfo(info: Partial<Pick<Room, "title" | "role">>): void {
    const { room } = this.state;
    if (!room) return;
    this.infoEvents++;
    const { title = room.title, role = room.role } = info;
    if (title !== room.title || role !== room.role) this.show({ ...room, title, role });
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

  /** Resolves to whether the server stored the edit. In an outage, that is only once it is back. */
  async edit(ops: Op[]): Promise<boolean> {
    if (ops.length === 0) return false;
    this.finishDeferred();
    return this.change({ kind: "edit", ops }, describeOps(ops, this.state.predicted));
  }

  /** Makes the room as it was at `version`, unless it has moved on from `expectedVersion`. */
  async restore(version: bigint, expectedVersion: bigint): Promise<void> {
    const versions = { version: Number(version), expectedVersion: Number(expectedVersion) };
    if (!(await this.change({ kind: "restore", ...versions }, `Restore version ${version}`))) return;
    this.viewLatest();
    if (this.state.room?.version === expectedVersion)
      notices.tell(`The room is already as it was at version ${version}.`);
  }

  rename(title: string): Promise<boolean> {
    return this.outcomeOf(this.outbox.add({ kind: "rename", title }, `Rename the room to ${quote(title)}`));
  }

  resend(refused: Write): void {
    this.outbox.resend(refused);
    if (refused.action.kind === "edit") this.remember(refused.id);
  }

  /** Resolves once the server has every edit. Rejects if it is out of reach. */
  async sendWaiting(): Promise<void> {
    this.finishDeferred();
    if (!(await this.outbox.drained())) throw new ApiError("the server cannot be reached", "UNAVAILABLE");
  }

  /**
   * Makes a change by a request of the caller's, after the edits that wait. Rejects if it cannot.
   * It tells the change's warnings, unless the user has `seen` them all.
   */
  async commit(request: () => Promise<Change>, seen: string[] = []): Promise<void> {
    await this.sendWaiting();
    const change = await request().catch((error: unknown) => {
      throw isUnanswered(error) ? new ApiError(UNANSWERED, "UNAVAILABLE") : error;
    });
    if (change.id) this.remember(change.id);
    await this.absorb(change);
    if (change.warnings.some((it) => !seen.includes(it)))
      notices.tell(change.summary, change.warnings, change.id);
  }

  /** Makes a change the next one that Undo reverses. */
  remember(id: string): void {
    this.set({ undoable: [...this.state.undoable, id], redoable: [] });
  }

  /** Undoes the given change, or else this tab's latest. */
  undo(changeId?: string): Promise<void> {
    return this.reverse("undoable", "redoable", changeId);
  }

  /** Undoes the given undo, or else this tab's latest. */
  redo(undoId?: string): Promise<void> {
    return this.reverse("redoable", "undoable", undoId);
  }

  async viewVersion(version: bigint): Promise<void> {
    await notices.attempt("That version could not be loaded.", async () => {
      this.set({ past: await api.getRoom(this.id, version) });
    });
  }

  viewLatest(): void {
    this.set({ past: undefined });
  }

  private change(action: Action, description: string): Promise<boolean> {
    const id = this.outbox.add(action, description);
    this.remember(id);
    return this.outcomeOf(id);
  }

  private async reverse(from: Stack, to: Stack, changeId?: string): Promise<void> {
    this.finishDeferred();
    const target = changeId ?? this.state[from].at(-1);
    const { waiting } = this.outbox.state;
    if (!target || waiting.some((write) => undoes(write, target))) return;
    const waits = waiting.find(({ id }) => id === target);
    const what = waits?.description ?? this.history.find(target)?.summary.replace(/\.$/, "");
    const action = { kind: "undo" as const, target, targetWaits: waits !== undefined };
    const id = this.outbox.add(action, from === "redoable" ? "Redo" : `Undo: ${what ?? "a change"}`);
    this.set({ [from]: this.state[from].filter((other) => other !== target), [to]: [...this.state[to], id] });
    await this.outcomeOf(id);
  }

  private outcomeOf(writeId: string): Promise<boolean> {
    return new Promise((resolve) => this.awaited.set(writeId, resolve));
  }

  /** Resolves, once the room holds the result, to whether the write was stored. */
  private async settle(write: Write, { change, error }: Outcome): Promise<boolean> {
    // A write that made no change leaves nothing to undo, and must not block the ones before it.
    const made = isReversible(change) ? [change.id] : [];
    const replace = (ids: string[]) => ids.flatMap((id) => (id === write.id ? made : id));
    this.set({ undoable: replace(this.state.undoable), redoable: replace(this.state.redoable) });
    if (error !== undefined) {
      if (write.action.kind === "edit") this.flash(touchedIds(write.action.ops));
      if (hasCode(error, "PERMISSION_DENIED", "NOT_FOUND")) void this.refresh();
      return false;
    }
    if (write.action.kind === "rename") this.receiveInfo({ title: write.action.title });
    if (!change) return true;
    if (change.version > (this.state.room?.version ?? 0n) + 1n)
      this.ahead.push({ write, version: change.version });
    await this.absorb(change);
    return true;
  }

  private async absorb(change: Change): Promise<void> {
    // One that found nothing to do is not stored, and has no id.
    if (change.id) this.receive(change);
    // Someone else's change came in between, and the stream has not delivered it yet.
    if (change.version > (this.state.room?.version ?? 0n)) await this.refresh();
  }

  private show(room = this.state.room): void {
    if (!room) return;
    this.ahead = this.ahead.filter(({ version }) => version > room.version);
    const writes = [...this.ahead.map(({ write }) => write), ...this.outbox.state.waiting];
    const predicted = this.forecast.of(room, writes);
    this.set({ room, predicted, diagram: predicted });
    this.history.reach(room.version);
  }

  private flash(rolledBack: ReadonlySet<string>): void {
    this.set({ rolledBack });
    setTimeout(() => {
      if (this.state.rolledBack === rolledBack) this.set({ rolledBack: new Set() });
    }, ROLLBACK_SHOWN_MS);
  }
}
