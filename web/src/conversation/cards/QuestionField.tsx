import { type KeyboardEvent, useState } from "react";
import type { Question } from "../../api/types";

interface Props {
  question: Question;
  answer: string;
  onAnswer: (answer: string) => void;
  onEnter: (event: KeyboardEvent) => void;
}

export function QuestionField({ question: { question, why, options }, answer, onAnswer, onEnter }: Props) {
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
        enterKeyHint="next"
        value={chosen ? "" : answer}
        onChange={(event) => {
          setChosen(false);
          onAnswer(event.target.value);
        }}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
          event.preventDefault();
          onEnter(event);
        }}
      />
    </fieldset>
  );
}
