import { timestampMs } from "@bufbuild/protobuf/wkt";
import { listSessions } from "../../api/sessions";
import type { Presence, Session } from "../../api/types";
import { Queue } from "../../lib/async";
import { Model } from "../../lib/model";
import { notices } from "../../lib/notices";
import { stored } from "../../lib/storage";
import { type ConversationModel, isBusy } from "./ConversationModel";

/** The MCP tools give both, in `shared/mcp/src/conversation.rs`. */
const TITLE = "Coding agent";
const PRESENCE_ID = "coding-agent";
/** Presence is best effort, and does not pass between two processes on one SQLite file. */
const POLL_MS = 10_000;

interface CodingAgentState {
  /** The coding agent's conversation, while opening it would interrupt the user. */
  waiting?: Session;
}

/** Opens the conversation of the user's coding agent when a new plan or questions wait in it. */
export class CodingAgentModel extends Model<CodingAgentState> {
  private readonly checks = new Queue();
  private following = false;
  private hasChecked = false;

  constructor(private readonly conversation: ConversationModel) {
    super({});
  }

  /** Returns the function that stops following. */
  follow(): () => void {
    this.following = true;
    const poll = setInterval(() => document.hidden || this.check(), POLL_MS);
    const noteShown = () => {
      const { session } = this.conversation.state;
      if (session?.title !== TITLE) return;
      markSeen(session);
      if (session.id === this.state.waiting?.id) this.set({ waiting: undefined });
    };
    const unsubscribe = this.conversation.store.subscribe(noteShown);
    noteShown();
    return () => {
      this.following = false;
      clearInterval(poll);
      unsubscribe();
    };
  }

  receive({ clientId }: Presence): void {
    if (clientId === PRESENCE_ID) this.check();
  }

  /** A check that fails is made good by the next. */
  check(): void {
    if (!this.following) return;
    this.checks
      .run(async () => this.consider(await listSessions(this.conversation.roomId)))
      .catch(() => undefined);
  }

  private async consider(sessions: Session[]): Promise<void> {
    const latestFirst = sessions.toSorted((one, other) => updatedMs(other) - updatedMs(one));
    const theirs = latestFirst.find(({ title }) => title === TITLE);
    // A tab that has just opened need not go back to what the user has since moved on from.
    if (theirs && !this.hasChecked && theirs !== latestFirst[0]) markSeen(theirs);
    this.hasChecked = true;

    const { state } = this.conversation;
    const shown = state.session;
    const isNews = theirs !== undefined && theirs.id !== shown?.id && awaitsUser(theirs) && !isSeen(theirs);
    // Leaving open questions would lose the answers that are typed but not sent.
    const wouldInterrupt = isBusy(state) || Boolean(shown?.openQuestions.length);
    this.set({ waiting: isNews && wouldInterrupt ? theirs : undefined });
    if (!isNews || wouldInterrupt || !this.following) return;
    if (shown)
      notices.tell("This is your coding agent’s conversation. Yours is under Earlier conversations.");
    await this.conversation.open(theirs.id);
  }
}

function awaitsUser({ undrawnPlan, openQuestions }: Session): boolean {
  return undrawnPlan !== undefined || openQuestions.length > 0;
}

function updatedMs({ updatedAt }: Session): number {
  return updatedAt ? timestampMs(updatedAt) : 0;
}

/** How far this tab has shown a conversation, so that it is not opened twice for the same plan. */
function seenCursor({ id }: Session) {
  return stored("sessionStorage", `seen.${id}`);
}

function markSeen(session: Session): void {
  seenCursor(session).set(String(session.cursor));
}

function isSeen(session: Session): boolean {
  return Number(seenCursor(session).get()) >= session.cursor;
}
