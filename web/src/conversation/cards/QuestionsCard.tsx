import { SkipForward } from "lucide-react";
import { useState } from "react";
import type { Question } from "../../api/types";
import { useModel } from "../../lib/model";
import { useWorkspace } from "../../room/context";
import { Section } from "../../ui/Section";
import { TextList } from "../../ui/TextList";
import { isBusy } from "../state/ConversationModel";

/** A round of questions: a form while they are open, and a folded list afterwards. */
export function QuestionsCard({ questions }: { questions: Question[] }) {
  const { conversation } = useWorkspace();
  const open = useModel(conversation, ({ session }) =>
    session?.openQuestions.some(({ id }) => id === questions[0]?.id),
  );
  const busy = useModel(conversation, isBusy);
  // Kept here, so that they are still there if the turn that sent them fails.
  const [typed, setTyped] = useState<ReadonlyMap<string, string>>(new Map());
  const answers = [...typed]
    .map(([questionId, answer]) => ({ questionId, answer: answer.trim() }))
    .filter(({ answer }) => answer);

  if (!open || busy) {
    return (
      <Section title="Questions" size={questions.length}>
        <TextList items={questions.map(({ question }) => question)} />
      </Section>
    );
  }
  return (
    <form
      className="card"
      aria-label="Questions"
      onSubmit={(event) => {
        event.preventDefault();
        void conversation.send({ case: "answers", value: { answers } });
      }}
    >
      {questions.map((question) => (
        <QuestionField
          key={question.id}
          question={question}
          answer={typed.get(question.id) ?? ""}
          onAnswer={(answer) => setTyped(new Map(typed).set(question.id, answer))}
        />
      ))}
      <div className="card-actions">
        <button
          type="button"
          className="button grow"
          title="Plan now, on stated assumptions"
          onClick={() => void conversation.send({ case: "skip", value: {} })}
        >
          <SkipForward /> Skip and plan
        </button>
        <button className="button primary grow" disabled={answers.length === 0}>
          Send answers
        </button>
      </div>
    </form>
  );
}

function QuestionField({
  question: { question, why, options },
  answer,
  onAnswer,
}: {
  question: Question;
  answer: string;
  onAnswer: (answer: string) => void;
}) {
  const [chosen, setChosen] = useState(options.includes(answer));
  return (
    <fieldset className="question">
      <legend>{question}</legend>
      {why && <p className="muted">{why}</p>}
      <div className="chips">
        {options.map((option, index) => (
          <button
            key={index}
            type="button"
            className="chip"
            aria-pressed={option === answer}
            onClick={() => {
              setChosen(true);
              onAnswer(option === answer ? "" : option);
            }}
          >
            {option}
          </button>
        ))}
      </div>
      <input
        className="input"
        aria-label={`Your own answer to: ${question}`}
        placeholder={options.length > 0 ? "Something else…" : "Your answer…"}
        value={chosen ? "" : answer}
        onChange={(event) => {
          setChosen(false);
          onAnswer(event.target.value);
        }}
      />
    </fieldset>
  );
}
