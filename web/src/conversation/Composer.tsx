import { ArrowUp, Square } from "lucide-react";
import { useState } from "react";
import { InputKind } from "../api/types";
import { useModel } from "../lib/model";
import { stored } from "../lib/storage";
import { useWorkspace } from "../room/context";
import { IconButton } from "../ui/IconButton";
import { PromptInput } from "../ui/PromptInput";
import { type ConversationState, isBusy } from "./state/ConversationModel";
import { runningInput } from "./state/thread";

/** Where the user types. What has not been sent survives a reload and a refusal. */
export function Composer() {
  const { conversation } = useWorkspace();
  const state = useModel(conversation, (all) => all);
  const [draft] = useState(() => stored("sessionStorage", `draft.${conversation.roomId}`));
  const [text, setText] = useState(() => draft.get());
  const write = (next: string) => {
    draft.set(next);
    setText(next);
  };
  const ready = !isBusy(state) && text.trim() !== "";
  const running = runningInput(state.session);

  const send = async () => {
    write("");
    const accepted = await conversation.send({ case: "message", value: { text: text.trim() } });
    if (!accepted) write(text + draft.get());
  };
  return (
    <form
      className="prompt-frame"
      onSubmit={(event) => {
        event.preventDefault();
        if (ready) void send();
      }}
    >
      <PromptInput
        aria-label="Message"
        placeholder={hint(state)}
        value={text}
        onChange={(event) => write(event.target.value)}
      />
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
