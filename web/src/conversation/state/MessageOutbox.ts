import { ApiError, hasCode } from "../../api/http";
import { createSession, startTurn } from "../../api/sessions";
import type { Message, Session } from "../../api/types";
import type { Queue } from "../../lib/async";
import { drafts } from "../../lib/drafts";
import { runningInput } from "./thread";
import { hasArrived, nextTurn, type Outgoing, places, returnToBox } from "./unsent";

/** A request that takes longer has stalled, and is made again. */
const ATTEMPT_MS = 15_000;

export interface OutboxState {
  outgoing?: Outgoing;
  /** Set once an attempt to send it has failed for a reason that may pass. */
  delayed: boolean;
}

/** What the outbox needs of its conversation. */
export interface OutboxOwner {
  session(): Session | undefined;
  changed(state: OutboxState): void;
  created(session: Session): void;
  stored(message: Message): void;
  refused(error: unknown): void;
}

/** Holds a message or answers, across reloads, until the server has stored or refused them. */
export class MessageOutbox {
  private outgoing?: Outgoing;
  private attempt?: AbortController;

  constructor(
    private readonly roomId: string,
    private readonly writes: Queue,
    private readonly owner: OutboxOwner,
  ) {}

  /** Takes up what an earlier page left unsent. */
  restore(): Outgoing | undefined {
    if (!this.outgoing) this.hold(drafts.get(places.outgoing(this.roomId)) as Outgoing | undefined);
    return this.outgoing;
  }

  /** Resolves to false if the server refuses it. */
  send(outgoing: Outgoing): Promise<boolean> {
    this.hold(outgoing);
    return this.flush();
  }

  /** Sends what is held, unless the conversation shows it already or is in the middle of a turn. */
  async flush(): Promise<boolean> {
    const session = this.owner.session();
    if (this.outgoing && hasArrived(this.outgoing, session)) this.advance(this.outgoing);
    const { outgoing } = this;
    if (!outgoing || this.attempt || runningInput(session)) return true;
    const last = session?.messages.at(-1);
    // The answers that it follows have failed, and sending it would bury their Retry.
    if (last?.detail.case === "errorCode" && last.cursor > outgoing.after) {
      this.withdraw();
      return true;
    }

    const attempt = (this.attempt = new AbortController());
    try {
      await this.deliver(outgoing, attempt.signal);
    } catch (error) {
      if (attempt.signal.aborted) return true;
      if (isRefusal(error)) {
        this.withdraw();
        this.owner.refused(error);
        return false;
      }
      this.attempt = undefined;
      this.owner.changed({ outgoing: this.outgoing, delayed: true });
    }
    return true;
  }

  /** Stops trying. The text returns to the message box, and the answers are still in their form. */
  withdraw(): void {
    returnToBox(this.roomId, this.outgoing?.text ?? "");
    this.finish(undefined);
  }

  private async deliver(outgoing: Outgoing, ended: AbortSignal): Promise<void> {
    const request = { attempts: 1, signal: AbortSignal.any([ended, AbortSignal.timeout(ATTEMPT_MS)]) };
    let { sessionId } = outgoing;
    if (!sessionId) {
      const session = await createSession(this.roomId, outgoing.allowEdits, outgoing.requestId, request);
      ended.throwIfAborted();
      sessionId = session.id;
      this.hold({ ...outgoing, sessionId });
      this.owner.created(session);
    }
    const { input, requestId } = nextTurn(outgoing);
    const turn = await this.writes.run(() => startTurn(sessionId, input, requestId, request));
    if (ended.aborted) return;
    this.advance({ ...outgoing, sessionId });
    if (turn.input) this.owner.stored(turn.input);
  }

  /** Notes that its next turn has started. */
  private advance(outgoing: Outgoing): void {
    const { answers, text, sessionId = "" } = outgoing;
    if (answers.length > 0) drafts.set(places.picks(sessionId), undefined);
    this.finish(answers.length > 0 && text ? { ...outgoing, answers: [] } : undefined);
  }

  private finish(rest: Outgoing | undefined): void {
    this.attempt?.abort();
    this.attempt = undefined;
    this.hold(rest);
  }

  private hold(outgoing: Outgoing | undefined): void {
    this.outgoing = outgoing;
    drafts.set(places.outgoing(this.roomId), outgoing);
    this.owner.changed({ outgoing, delayed: false });
  }
}

/** An expired token is no refusal: the user signs in again, and it is sent then. */
function isRefusal(error: unknown): boolean {
  return error instanceof ApiError && !hasCode(error, "UNAVAILABLE", "DEADLINE_EXCEEDED", "UNAUTHENTICATED");
}
