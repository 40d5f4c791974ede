import { ArrowDown, SkipForward } from "lucide-react";
import { type KeyboardEvent, useRef, useState } from "react";
import type { Session } from "../../api/types";
import { useDraft } from "../../lib/drafts";
import { count } from "../../lib/format";
import { useWorkspace } from "../../room/context";
import { Dialog } from "../../ui/Dialog";
import { answersFrom, type Picks, places, shownPicks } from "../state/unsent";
import { QuestionField } from "./QuestionField";
import { useFieldsBelow } from "./useFieldsBelow";

/** The open questions. Enter goes on to the next, and Ctrl+Enter sends. */
export function QuestionsForm({ session }: { session: Session }) {
  const { conversation } = useWorkspace();
  const [kept, keep] = useDraft<Picks>(places.picks(session.id));
  const picks = shownPicks(session, kept);
  const answers = answersFrom(session, picks);
  const questions = session.openQuestions;
  const form = useRef<HTMLFormElement>(null);
  const below = useFieldsBelow(form);
  const [skipping, setSkipping] = useState(false);

  const send = () => void conversation.send({ case: "answers", value: { answers } });
  const skip = async () => {
    if (await conversation.send({ case: "skip", value: {} })) keep(undefined);
  };
  const goTo = (index: number) => {
    const field = form.current?.querySelectorAll("fieldset")[index];
    field?.scrollIntoView({ block: "nearest" });
    return field;
  };
  const onEnter = (index: number, { ctrlKey, metaKey }: KeyboardEvent) => {
    if (ctrlKey || metaKey || questions.length === 1) form.current?.requestSubmit();
    else if (index + 1 < questions.length)
      goTo(index + 1)
        ?.querySelector("input")
        ?.focus();
    else form.current?.querySelector<HTMLElement>(".primary")?.focus();
  };
  return (
    <>
      <form
        ref={form}
        className="card"
        aria-label="Questions"
        onSubmit={(event) => {
          event.preventDefault();
          if (answers.length > 0) send();
        }}
      >
        {questions.map((question, index) => (
          <QuestionField
            key={question.id}
            question={question}
            answer={picks[question.question] ?? ""}
            onAnswer={(answer) => keep({ ...picks, [question.question]: answer })}
            onEnter={(event) => onEnter(index, event)}
          />
        ))}
        <div className="card-actions">
          {below > 0 && (
            <button
              type="button"
              className="button quiet more-below"
              onClick={() =>
                goTo(questions.length - below)
                  ?.querySelector<HTMLElement>("button, input")
                  ?.focus()
              }
            >
              <ArrowDown /> {count(below, "more question")}
            </button>
          )}
          <button
            type="button"
            className="button grow"
            title="Plan now, on stated assumptions"
            onClick={() => (answers.length > 0 ? setSkipping(true) : void skip())}
          >
            <SkipForward /> Skip and plan
          </button>
          <button className="button primary grow" disabled={answers.length === 0}>
            Send answers
          </button>
        </div>
      </form>
      {skipping && (
        <Dialog title="Plan without your answers?" onClose={() => setSkipping(false)}>
          <p>
            You have answered {answers.length} of {count(questions.length, "question")}. Skipping leaves your
            answers out of the plan.
          </p>
          <form method="dialog" className="row end wrap">
            <button className="button" onClick={() => void skip()}>
              Leave them out
            </button>
            <button className="button primary" data-autofocus onClick={send}>
              Send them
            </button>
          </form>
        </Dialog>
      )}
    </>
  );
}
