import { InputKind, type Message } from "../api/types";
import type { GivenAnswer } from "./state/unsent";

/** The inputs that are acts rather than words. */
const ACTS: Partial<Record<InputKind, string>> = {
  [InputKind.SKIP]: "You skipped the questions",
  [InputKind.GENERATE]: "You approved the plan",
  [InputKind.PROPOSAL]: "You proposed a plan",
  [InputKind.DISCARD]: "You discarded the plan",
};

export function UserMessage({ message: { detail, input, text } }: { message: Message }) {
  if (ACTS[input]) return <p className="said aside">{ACTS[input]}</p>;
  if (detail.case !== "answers") return <p className="said prose">{text}</p>;
  return <AnswerList answers={detail.value.answers} />;
}

export function AnswerList({ answers }: { answers: GivenAnswer[] }) {
  return (
    <dl className="said answers">
      {answers.map(({ questionId, question, answer }) => (
        <div key={questionId}>
          <dt>{question}</dt>
          <dd className="prose">{answer}</dd>
        </div>
      ))}
    </dl>
  );
}
