// The user's words on their way to the agent: in the message box, picked as answers, or being sent.
import type { TurnInput } from "../../api/sessions";
import { Author, type Session } from "../../api/types";
import { drafts } from "../../lib/drafts";
import { newId } from "../../lib/id";

/** The longest message that the server accepts. */
export const MAX_MESSAGE_LENGTH = 32_000;

export interface GivenAnswer {
  questionId: string;
  question: string;
  answer: string;
}

/** Answers by the text of their question, since a later round may use the same ids. */
export type Picks = Partial<Record<string, string>>;

/** What was sent and is not known to be stored. With both, the answers go first, as a turn of their own. */
export interface Outgoing {
  answers: GivenAnswer[];
  text: string;
  /** The same on every attempt, so that the server stores it once. */
  requestId: string;
  /** Unset until a new conversation has been created. */
  sessionId?: string;
  allowEdits: boolean;
  /** The conversation's cursor when it was sent. */
  after: number;
}

export const places = {
  message: (roomId: string) => `${roomId}/message`,
  outgoing: (roomId: string) => `${roomId}/outgoing`,
  picks: (sessionId: string) => `${sessionId}/answers`,
};

/** Leaves a message for a new room's conversation to send as it opens. */
export function leaveFirstMessage(roomId: string, text: string): void {
  const outgoing: Outgoing = { answers: [], text, requestId: newId(), allowEdits: true, after: 0 };
  drafts.set(places.outgoing(roomId), outgoing);
}

/** Puts a text back in the message box, before anything typed since. */
export function returnToBox(roomId: string, text: string): void {
  const typed = drafts.get(places.message(roomId)) as string | undefined;
  if (text) drafts.set(places.message(roomId), typed ? `${text}\n\n${typed}` : text);
}

/** What the form shows: the user's picks, or else the answers of a turn that has just failed. */
export function shownPicks({ messages }: Session, picks: Picks | undefined): Picks {
  const [input, reply] = messages.slice(-2).map(({ detail }) => detail);
  if (picks || input?.case !== "answers" || reply?.case !== "errorCode") return picks ?? {};
  return Object.fromEntries(input.value.answers.map(({ question, answer }) => [question, answer]));
}

export function answersFrom({ openQuestions }: Session, picks: Picks | undefined): GivenAnswer[] {
  return openQuestions
    .map(({ id, question }) => ({ questionId: id, question, answer: picks?.[question]?.trim() ?? "" }))
    .filter(({ answer }) => answer);
}

/** The next turn to start. */
export function nextTurn({ answers, text, requestId }: Outgoing): { input: TurnInput; requestId: string } {
  return answers.length > 0
    ? { input: { case: "answers", value: { answers } }, requestId: `${requestId}-answers` }
    : { input: { case: "message", value: { text } }, requestId };
}

/** Whether the conversation shows that the next turn has started. The stream may tell before the request. */
export function hasArrived({ answers, text, after }: Outgoing, session: Session | undefined): boolean {
  return (session?.messages ?? []).some(
    (message) =>
      message.cursor > after &&
      message.author === Author.USER &&
      (answers.length > 0 ? message.detail.case === "answers" : message.text === text),
  );
}

/** By how many characters a message is too long. Zero if it fits. */
export function excess(text: string): number {
  return text.length <= MAX_MESSAGE_LENGTH ? 0 : Math.max(0, Array.from(text).length - MAX_MESSAGE_LENGTH);
}
