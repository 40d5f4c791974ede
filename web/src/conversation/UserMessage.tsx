import { InputKind, type Message } from "../api/types";

export function UserMessage({ message: { detail, input, text } }: { message: Message }) {
  if (input === InputKind.SKIP) return <p className="said aside">You skipped the questions</p>;
  if (input === InputKind.GENERATE) return <p className="said aside">You approved the plan</p>;
  if (detail.case !== "answers") return <p className="said prose">{text}</p>;
  return (
    <dl className="said answers">
      {detail.value.answers.map(({ questionId, question, answer }) => (
        <div key={questionId}>
          <dt>{question}</dt>
          <dd className="prose">{answer}</dd>
        </div>
      ))}
    </dl>
  );
}
