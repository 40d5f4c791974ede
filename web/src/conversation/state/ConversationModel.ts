import type { Position } from "../../api/events";
import { hasCode } from "../../api/http";
import * as api from "../../api/sessions";
import { Author, type Message, type Plan, type Session, type Stage, type Turn } from "../../api/types";
import { Queue } from "../../lib/async";
import { drafts } from "../../lib/drafts";
import { newId } from "../../lib/id";
import { Model } from "../../lib/model";
import { notices } from "../../lib/notices";
import { stored } from "../../lib/storage";
import { MessageOutbox, type OutboxState } from "./MessageOutbox";
import { reportRefusal } from "./refusal";
import { append, firstStage, reconcile, runningInput } from "./thread";
import { answersFrom, type GivenAnswer, type Picks, places } from "./unsent";

/** How far the running turn has come. It is best effort, and may be empty after a reload. */
export interface Progress {
  stage?: Stage;
  plan?: Plan;
}

export interface ConversationState extends OutboxState {
  loading: boolean;
  /** Why the conversation cannot be shown. */
  failure?: unknown;
  /** Unset in a new conversation, which is created by its first message. */
  session?: Session;
  /** Settled turns by id, for their time and tokens. */
  turns: ReadonlyMap<string, Turn>;
  progress: Progress;
  /** Set until the server has stored a skip, an approval or a discard. Words wait in `outgoing`. */
  sending: boolean;
  allowEdits: boolean;
}

/** Whether another turn would be refused. */
export function isBusy({ loading, sending, outgoing, session }: ConversationState): boolean {
  return loading || sending || outgoing !== undefined || runningInput(session) !== undefined;
}

/** The user's conversation in a room. */
export class ConversationModel extends Model<ConversationState> {
  /** The session that this tab had open before a reload. */
  private readonly lastOpen;
  /** Keeps a turn from overtaking the switch that allows its edits. */
  private readonly writes = new Queue();
  private readonly outbox: MessageOutbox;
  /** Rises each time another conversation is chosen, so that late answers can be dropped. */
  private epoch = 0;
  /** How many switches of Allow edits are on their way, and how many times it has been set in all. */
  private readonly switches = { waiting: 0, seen: 0 };

  constructor(
    readonly roomId: string,
    private readonly onDrawn: (changeId: string) => void,
  ) {
    super({
      loading: true,
      turns: new Map(),
      progress: {},
      sending: false,
      delayed: false,
      allowEdits: true,
    });
    this.lastOpen = stored("sessionStorage", `session.${roomId}`);
    this.outbox = new MessageOutbox(roomId, this.writes, {
      session: () => this.state.session,
      changed: (state) => this.set(state),
      created: (session) => this.show(session),
      stored: (message) => this.receive(message),
      refused: (error) => {
        reportRefusal("message", error);
        void this.refresh();
      },
    });
  }

  get position(): Position["session"] {
    const { session } = this.state;
    return session && { id: session.id, cursor: session.cursor };
  }

  /** Opens the conversation that has something unsent, or that this tab last had, or else the latest. */
  load(): Promise<void> {
    const outgoing = this.outbox.restore();
    return this.switchTo(async () => {
      if (outgoing && !outgoing.sessionId) return undefined;
      const sessions = await api.listSessions(this.roomId);
      if (sessions.some(({ id }) => id === outgoing?.sessionId)) return outgoing?.sessionId;
      this.outbox.withdraw();
      return (sessions.find(({ id }) => id === this.lastOpen.get()) ?? sessions[0])?.id;
    });
  }

  /** Opens an earlier conversation, or without an id a new one. */
  open(id?: string): Promise<void> {
    this.outbox.withdraw();
    return this.switchTo(() => Promise.resolve(id));
  }

  async refresh(): Promise<void> {
    const id = this.state.session?.id;
    if (!id) return;
    const { seen } = this.switches;
    try {
      const fresh = await api.getSession(id);
      this.update(id, (held) => reconcile(held, fresh));
      if (seen === this.switches.seen) this.receiveSettings(fresh);
      this.resend();
    } catch (error) {
      if (hasCode(error, "NOT_FOUND") && id === this.state.session?.id) await this.open();
    }
  }

  receive(message: Message): void {
    const held = this.state.session;
    const session = held && append(held, message);
    if (!session || session === held) return;
    this.set({ session });
    this.resend();
    if (message.author !== Author.AGENT) return;
    this.set({ progress: {} });
    if (message.detail.case === "result") this.onDrawn(message.detail.value.changeId);
    void this.refresh();
    this.noteTurns(api.getTurn(session.id, message.turnId).then((turn) => [turn]));
  }

  /** Takes the title and Allow edits, as another tab may have set them. */
  receiveSettings({ id, title, allowEdits }: Session): void {
    if (id !== this.state.session?.id) return;
    this.update(id, (held) => ({ ...held, title }));
    if (this.switches.waiting > 0 || allowEdits === this.state.allowEdits) return;
    this.switches.seen++;
    this.set({ allowEdits });
  }

  progress(turnId: string, progress: Progress): void {
    const settled = this.state.session?.messages.some(
      (sent) => sent.turnId === turnId && sent.author === Author.AGENT,
    );
    if (!settled) this.set({ progress: { ...this.state.progress, ...progress } });
  }

  /**
   * Starts a turn, and resolves to false if it is refused. Words are kept until they are stored, and a
   * message takes along the answers that are picked.
   */
  async send(input: api.TurnInput): Promise<boolean> {
    if (isBusy(this.state)) return false;
    const { session } = this.state;
    this.set({ progress: { stage: firstStage(input) } });
    if (input.case === "message") {
      const picked =
        session && answersFrom(session, drafts.get(places.picks(session.id)) as Picks | undefined);
      return this.sendWords(picked ?? [], input.value.text ?? "");
    }
    if (input.case === "answers") {
      const given = input.value.answers ?? [];
      const answers = given.map(({ questionId = "", question = "", answer = "" }) => ({
        questionId,
        question,
        answer,
      }));
      return this.sendWords(answers, "");
    }
    if (!session) return false;

    this.set({ sending: true });
    try {
      const turn = await this.writes.run(() => api.startTurn(session.id, input));
      if (turn.input && session.id === this.state.session?.id) this.receive(turn.input);
      return true;
    } catch (error) {
      reportRefusal(input.case, error);
      void this.refresh();
      return false;
    } finally {
      this.set({ sending: false });
    }
  }

  /** Tries again to send what is unsent. */
  resend(): void {
    if (!this.state.loading && !this.state.failure) void this.outbox.flush();
  }

  /** Takes back what is unsent, to be edited. */
  withdraw(): void {
    this.outbox.withdraw();
  }

  async discard(planId: string): Promise<void> {
    await this.send({ case: "discard", value: { planId } });
  }

  async stop(): Promise<void> {
    const { session } = this.state;
    const running = runningInput(session);
    if (!session || !running) return;
    try {
      const { reply } = await api.cancelTurn(session.id, running.turnId);
      if (reply && session.id === this.state.session?.id) this.receive(reply);
    } catch (error) {
      // A turn that has settled or begun to draw is about to show its own reply.
      if (!hasCode(error, "FAILED_PRECONDITION")) notices.fail("The turn could not be stopped.", error);
    }
  }

  async setAllowEdits(allowEdits: boolean): Promise<void> {
    const { session } = this.state;
    this.set({ allowEdits });
    this.switches.waiting++;
    try {
      if (session) await this.writes.run(() => api.setAllowEdits(session.id, allowEdits));
    } catch (error) {
      this.set({ allowEdits: !allowEdits });
      notices.fail("The setting was not saved.", error);
    }
    this.switches.waiting--;
    this.switches.seen++;
  }

  /** A session comes with its latest messages only. This fetches the rest. */
  async loadEarlier(): Promise<void> {
    const id = this.state.session?.id;
    if (!id) return;
    await notices.attempt("Earlier messages could not be loaded.", async () => {
      const all = await api.listMessages(id);
      this.update(id, (held) => {
        const earlier = all.filter(({ cursor }) => cursor < (held.messages[0]?.cursor ?? 0n));
        return { ...held, messages: [...earlier, ...held.messages] };
      });
    });
  }

  async delete(id: string): Promise<void> {
    if (id === this.state.session?.id) await this.open();
    await api.deleteSession(id);
  }

  private sendWords(answers: GivenAnswer[], text: string): Promise<boolean> {
    const { session, allowEdits } = this.state;
    const after = Number(session?.cursor ?? 0);
    return this.outbox.send({ answers, text, requestId: newId(), sessionId: session?.id, allowEdits, after });
  }

  private async switchTo(choose: () => Promise<string | undefined>): Promise<void> {
    const epoch = ++this.epoch;
    this.set({ loading: true, failure: undefined, session: undefined, progress: {}, allowEdits: true });
    try {
      const id = await choose();
      const session = id ? await api.getSession(id) : undefined;
      if (epoch !== this.epoch) return;
      if (session) {
        this.show(session);
        this.noteTurns(api.listTurns(session.id));
      }
      this.set({ loading: false });
      this.resend();
    } catch (failure) {
      if (epoch === this.epoch) this.set({ loading: false, failure });
    }
  }

  private show(session: Session): void {
    this.lastOpen.set(session.id);
    this.set({ session, failure: undefined, allowEdits: session.allowEdits });
  }

  private update(id: string, change: (held: Session) => Session): void {
    const { session } = this.state;
    if (session?.id === id) this.set({ session: change(session) });
  }

  /** Time and tokens are a footnote, so failing to fetch them is not worth a notice. */
  private noteTurns(request: Promise<Turn[]>): void {
    request.then(
      (turns) => {
        const settled = turns.filter((turn) => turn.reply).map((turn) => [turn.id, turn] as const);
        this.set({ turns: new Map([...this.state.turns, ...settled]) });
      },
      () => undefined,
    );
  }
}
