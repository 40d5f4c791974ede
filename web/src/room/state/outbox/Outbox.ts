import { hasCode, isTransient } from "../../../api/http";
import { backoff, sleep } from "../../../lib/async";
import { newId } from "../../../lib/id";
import { Model } from "../../../lib/model";
import { notices } from "../../../lib/notices";
import { headline, isReversible } from "../changes";
import { Backlog } from "./Backlog";
import { announceRefusal, explainRefusal, replaces, retractRefusal } from "./refusals";
import { type Action, holdsWork, sendWrite, type Stored, undoes, type Write } from "./write";
import type { WriteStore } from "./WriteStore";

interface OutboxState {
  /** In the order that they will be sent. */
  waiting: Write[];
  /** Kept, with what was typed in them, until the person discards them. */
  refused: Write[];
  /** The last attempt got no answer, or one that says to try later. */
  failing: boolean;
}

/** How a write ended. One that had nothing left to do has no field. */
export interface Outcome extends Stored {
  error?: unknown;
}

/** An attempt that runs out of time doubles the next one's, so that a slow edit still gets through. */
const FIRST_TIMEOUT_MS = 10_000;
const LONGEST_TIMEOUT_MS = 160_000;
/** A write that the server keeps failing on must not hold up the rest for ever. */
const ATTEMPTS_AFTER_A_FAULT = 3;

/**
 * A user's writes to one room. They are kept in the browser and sent in order, each until the server
 * answers. Every tab may send the first, as its request id makes a repeat harmless, so tabs need no lock.
 */
export class Outbox extends Model<OutboxState> {
  private readonly backlog: Backlog;
  private readonly listeners = new Set<(write: Write, outcome: Outcome) => void>();
  private paused = false;
  private sending = false;
  /** Ends the attempt that is under way, and the wait after it. */
  private interruption = new AbortController();
  private setbacks = { failures: 0, timeouts: 0, faults: 0 };

  constructor(
    private readonly roomId: string,
    store?: WriteStore,
  ) {
    super({ waiting: [], refused: [], failing: false });
    this.backlog = new Backlog(store);
  }

  get atRisk(): boolean {
    return this.backlog.atRisk;
  }

  /** `listener` is called before the write leaves `waiting`. Returns the function that stops it. */
  onSettled(listener: (write: Write, outcome: Outcome) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Resolves to true once nothing waits, or to false as soon as the server is out of reach. */
  async drained(): Promise<boolean> {
    while (this.state.waiting.length > 0 && !this.state.failing) {
      await new Promise<void>((resolve) => {
        const stop = this.store.subscribe(() => {
          stop();
          resolve();
        });
      });
    }
    return !this.state.failing;
  }

  /** Returns the write's id. */
  add(action: Action, description: string): string {
    const id = newId();
    this.enqueue({ id, action, description });
    return id;
  }

  /** Puts a refused write at the end of the queue. */
  resend(refused: Write): void {
    retractRefusal(refused);
    this.enqueue({ ...refused, refusal: undefined });
  }

  discard(refused: Write): void {
    this.forget(refused);
    this.load();
  }

  /** Sends nothing until `resume`, but still takes writes. */
  pause(): void {
    this.paused = true;
    this.interruption.abort();
  }

  resume(): void {
    this.paused = false;
    this.sync();
  }

  /** Takes in what other tabs have stored, and sends whatever waits. */
  sync(): void {
    this.load();
    void this.sendAll();
  }

  /** The connection is back, so there is no need to sit out a wait or a stalled attempt. */
  retryNow(): void {
    if (this.state.failing) this.interruption.abort();
  }

  private enqueue(write: Omit<Write, "order">): void {
    const order = Math.max(Date.now(), (this.backlog.list().at(-1)?.order ?? 0) + 1);
    this.backlog.add({ ...write, order });
    this.sync();
  }

  private load(): void {
    const writes = this.backlog.list();
    const waiting = writes.filter(({ refusal }) => !refusal);
    const refused = writes.filter(({ refusal }) => refusal);
    this.set({ waiting, refused, failing: this.state.failing && waiting.length > 0 });
  }

  private async sendAll(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    try {
      for (let [write] = this.state.waiting; write && !this.paused; [write] = this.state.waiting) {
        const outcome = this.isMoot(write) ? {} : await this.attempt(write);
        if (outcome) this.settle(write, outcome);
        this.load();
      }
    } finally {
      this.sending = false;
    }
  }

  /** What has no request id is not repeated once another tab has sent it. */
  private isMoot({ id, action }: Write): boolean {
    if (["rename", "revise comment"].includes(action.kind)) return !this.backlog.isOutstanding(id);
    // Had its target made a change, the undo would name that by now.
    return action.kind === "undo" && action.targetWaits;
  }

  /** Resolves to nothing, after a wait, if the write must be sent again. */
  private async attempt(write: Write): Promise<Outcome | undefined> {
    const { setbacks } = this;
    const { signal: interrupted } = (this.interruption = new AbortController());
    const late = new AbortController();
    const timeoutMs = Math.min(FIRST_TIMEOUT_MS * 2 ** setbacks.timeouts, LONGEST_TIMEOUT_MS);
    const timer = setTimeout(() => late.abort(), timeoutMs);
    try {
      return await sendWrite(this.roomId, write, AbortSignal.any([interrupted, late.signal]));
    } catch (error) {
      const faulted = hasCode(error, "INTERNAL", "UNKNOWN");
      if (faulted ? ++setbacks.faults >= ATTEMPTS_AFTER_A_FAULT : !isTransient(error)) return { error };
      if (late.signal.aborted) setbacks.timeouts++;
      if (!faulted) this.set({ failing: true });
    } finally {
      clearTimeout(timer);
    }
    await sleep(backoff(setbacks.failures++), interrupted);
    return undefined;
  }

  private settle(write: Write, outcome: Outcome): void {
    const { change, error } = outcome;
    this.setbacks = { failures: 0, timeouts: 0, faults: 0 };
    this.set({ failing: false });
    // Before the write goes, so that a tab that closes in between leaves no undo without a target.
    if (isReversible(change)) this.aimUndos(write, change.id);
    if (error === undefined) {
      if (!holdsWork(write)) retractRefusal(write);
      this.backlog.delete(write.id);
      for (const refused of this.state.refused) if (replaces(write, refused)) this.forget(refused);
      if (change?.warnings.length) notices.tell(headline(change), change.warnings, change.id);
    } else {
      const refused = { ...write, refusal: explainRefusal(error) };
      if (holdsWork(write)) this.backlog.setAside(refused);
      else this.backlog.delete(write.id);
      announceRefusal(refused);
    }
    for (const listener of this.listeners) listener(write, outcome);
  }

  private forget(refused: Write): void {
    retractRefusal(refused);
    this.backlog.delete(refused.id);
  }

  private aimUndos(stored: Write, changeId: string): void {
    for (const write of this.backlog.list()) {
      if (!undoes(write, stored.id)) continue;
      this.backlog.update({ ...write, action: { kind: "undo", target: changeId, targetWaits: false } });
    }
  }
}
