import { ArrowUp, Square } from "lucide-react";
import { InputKind } from "../api/types";
import { useDraft, useTextDraft } from "../lib/drafts";
import { count } from "../lib/format";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { IconButton } from "../ui/IconButton";
import { PromptInput } from "../ui/PromptInput";
import { type ConversationState, isBusy } from "./state/ConversationModel";
import { runningInput } from "./state/thread";
import { answersFrom, excess, type Picks, places } from "./state/unsent";
import { TooLong } from "./TooLong";

/** Where the user types. What has not been sent survives a reload and a refusal. */
export function Composer() {
  const { conversation } = useWorkspace();
  const state = useModel(conversation, (all) => all);
  const { session } = state;
  const [text, write] = useTextDraft(places.message(conversation.roomId));
  const [picks] = useDraft<Picks>(places.picks(session?.id ?? ""));
  const picked = session ? answersFrom(session, picks).length : 0;
  const ready = !isBusy(state) && text.trim() !== "" && excess(text) === 0;
  const running = runningInput(session);

  return (
    <form
      className="prompt-frame composer"
      onSubmit={(event) => {
        event.preventDefault();
        if (!ready) return;
        // Send is about to be disabled. A touch screen is spared its keyboard.
        if (matchMedia("(pointer: fine)").matches) event.currentTarget.querySelector("textarea")?.focus();
        write("");
        void conversation.send({ case: "message", value: { text: text.trim() } });
      }}
    >
      <PromptInput
        aria-label="Message"
        placeholder={hint(state)}
        value={text}
        onChange={(event) => write(event.target.value)}
      />
      <TooLong text={text} />
      {ready && picked > 0 && (
        <p className="prompt-note muted">Your {count(picked, "answer")} above will be sent first.</p>
      )}
      <div className="row">
        <label
          className="switch"
          title="Lets plans change and remove what is already drawn, and what people wrote in the document. You approve each plan first."
        >
          <input
            type="checkbox"
            role="switch"
            checked={state.allowEdits}
            onChange={(event) => void conversation.setAllowEdits(event.target.checked)}
          />
          Allow edits
        </label>
        <span className="grow" />
        {running && running.input !== InputKind.GENERATE && running.input !== InputKind.DISCARD ? (
          <button type="button" className="button small" onClick={() => void conversation.stop()}>
            <Square /> Stop
          </button>
        ) : (
          <IconButton
            type="submit"
            className="primary"
            icon={ArrowUp}
            label="Send"
            shortcut="Enter"
            disabled={!ready}
          />
        )}
      </div>
    </form>
  );
}

function hint({ session }: ConversationState): string {
  if (runningInput(session)) return "Write your next message…";
  if (session?.openQuestions.length) return "Or answer in your own words…";
  if (session?.undrawnPlan) return "Ask for a change to the plan…";
  return "Describe a system or a change…";
}
