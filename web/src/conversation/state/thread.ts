import type { TurnInput } from "../../api/sessions";
import { Author, InputKind, type Message, type Preview, type Session, Stage } from "../../api/types";
import { titleFrom } from "../../lib/title";

/** The server names a conversation by its first message, which it cuts short with "…". */
export function conversationTitle(session: Pick<Session, "title"> | undefined): string {
  const title = session?.title ?? "";
  return (title.endsWith("…") ? titleFrom(title) : title) || "New conversation";
}

/** The session once `message` has followed its last. Anything but the next message is ignored. */
export function append(session: Session, message: Message): Session {
  if (message.cursor !== session.cursor + 1n) return session;
  const next = { ...session, cursor: message.cursor, messages: [...session.messages, message] };
  const { detail } = message;
  switch (detail.case) {
    case "questions":
      return { ...next, openQuestions: detail.value.questions };
    case "plan":
      return { ...next, openQuestions: [], undrawnPlan: detail.value };
    case "result":
      return { ...next, openQuestions: [], undrawnPlan: undefined };
    default:
      return endsDiscard(message, session.messages.at(-1)) ? { ...next, undrawnPlan: undefined } : next;
  }
}

/** Whether this message asked the questions that are open. */
export function isOpenRound({ openQuestions, messages }: Session, messageId: string): boolean {
  return (
    openQuestions.length > 0 &&
    messages.findLast(({ detail }) => detail.case === "questions")?.id === messageId
  );
}

/** What has become of one of the session's plans. */
export function fateOf({ undrawnPlan, messages }: Session, planId: string) {
  if (undrawnPlan?.id === planId) return "Awaiting approval";
  const made = messages.findLastIndex(({ detail }) => detail.case === "plan" && detail.value.id === planId);
  const ending = messages.find(
    (message, index) =>
      index > made &&
      (message.detail.case === "plan" ||
        message.detail.case === "result" ||
        endsDiscard(message, messages[index - 1])),
  );
  if (ending?.detail.case === "plan") return "Replaced";
  return ending?.detail.case === "result" ? "Drawn" : "Discarded";
}

/** Whether `message` is the reply to a discard that worked. */
function endsDiscard(message: Message, previous: Message | undefined): boolean {
  return previous?.input === InputKind.DISCARD && message.detail.case !== "errorCode";
}

/** The input that draws a plan as it was previewed, and is refused if the plan or the room has moved on. */
export function drawInput({ planId, roomVersion }: Preview): TurnInput {
  return { case: "generate", value: { planId, expectedVersion: roomVersion } };
}

/** Combines the session that is held with a fresh read, which the stream may have overtaken. */
export function reconcile(held: Session, fresh: Session): Session {
  if (fresh.cursor < held.cursor) return { ...held, title: fresh.title, brief: fresh.brief };
  const firstFresh = fresh.messages[0]?.cursor ?? 1n;
  const joinsUp = firstFresh <= held.cursor + 1n;
  const earlier = joinsUp ? held.messages.filter(({ cursor }) => cursor < firstFresh) : [];
  return { ...fresh, messages: [...earlier, ...fresh.messages] };
}

/** The input of the turn that is running: every turn opens with the user's message and ends with the agent's. */
export function runningInput(session: Session | undefined): Message | undefined {
  const last = session?.messages.at(-1);
  return last?.author === Author.USER ? last : undefined;
}

/** The input that runs a failed turn again. A proposal has none, since its message does not hold it. */
export function retryInput(session: Session, turnId: string, preview?: Preview): TurnInput | undefined {
  const sent = session.messages.find(
    (message) => message.turnId === turnId && message.author === Author.USER,
  );
  if (!sent || sent.input === InputKind.PROPOSAL) return undefined;
  if (sent.detail.case === "answers") return { case: "answers", value: sent.detail.value };
  if (sent.input === InputKind.SKIP) return { case: "skip", value: {} };
  if (sent.input === InputKind.GENERATE) return preview && drawInput(preview);
  if (sent.input === InputKind.DISCARD)
    return session.undrawnPlan && { case: "discard", value: { planId: session.undrawnPlan.id } };
  return { case: "message", value: { text: sent.text } };
}

/** The stage that a turn begins in, shown until the server reports one. */
export function firstStage(input: TurnInput): Stage {
  if (input.case === "generate") return Stage.DRAWING;
  if (input.case === "discard") return Stage.UNSPECIFIED;
  return input.case === "skip" ? Stage.PLANNING : Stage.ANALYZING;
}
