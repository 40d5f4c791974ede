import type { TurnInput } from "../../api/sessions";
import { Author, InputKind, type Message, type Session, Stage } from "../../api/types";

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
      return next;
  }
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

/** The input that runs a failed turn again. */
export function retryInput(session: Session, turnId: string): TurnInput | undefined {
  const sent = session.messages.find(
    (message) => message.turnId === turnId && message.author === Author.USER,
  );
  if (!sent) return undefined;
  if (sent.detail.case === "answers") return { case: "answers", value: sent.detail.value };
  if (sent.input === InputKind.SKIP) return { case: "skip", value: {} };
  if (sent.input === InputKind.GENERATE)
    return { case: "generate", value: { planId: session.undrawnPlan?.id } };
  return { case: "message", value: { text: sent.text } };
}

/** The stage that a turn begins in, shown until the server reports one. */
export function firstStage(input: TurnInput): Stage {
  if (input.case === "generate") return Stage.DRAWING;
  return input.case === "skip" ? Stage.PLANNING : Stage.ANALYZING;
}
