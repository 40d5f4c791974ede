import { useEffect, useRef } from "react";
import { useDraft } from "../lib/drafts";
import { count } from "../lib/format";
import { PromptInput } from "../ui/PromptInput";
import { focusAtEnd, focusList } from "./focus";
import { MAX_COMMENT_LENGTH } from "./state/CommentsModel";

interface Props {
  /** Where its text is kept until it is sent. */
  place: string;
  label: string;
  action: string;
  onSend: (text: string) => void;
  /** Makes it a form that can be left, which then starts with the focus. */
  onCancel?: () => void;
}

export function CommentBox({ place, label, action, onSend, onCancel }: Props) {
  const [text = "", keep] = useDraft<string>(place);
  const excess = Array.from(text.trim()).length - MAX_COMMENT_LENGTH;
  const ready = text.trim() !== "" && excess <= 0;
  const form = useRef<HTMLFormElement>(null);
  const isPassing = onCancel !== undefined;
  useEffect(() => {
    if (isPassing) focusAtEnd(form.current?.querySelector("textarea"));
  }, [isPassing]);
  return (
    <form
      ref={form}
      className="comment-box prompt-frame"
      onSubmit={(event) => {
        event.preventDefault();
        if (!ready) return;
        if (isPassing) focusList();
        else form.current?.querySelector("textarea")?.focus();
        onSend(text.trim());
        keep(undefined);
      }}
    >
      <PromptInput
        rows={1}
        dir="auto"
        aria-label={label}
        placeholder={`${label}…`}
        value={text}
        onChange={({ target }) => keep(target.value === "" && !onCancel ? undefined : target.value)}
      />
      {excess > 0 && (
        <p className="prompt-note destructive" role="alert">
          This is {count(excess, "character")} too long. A comment holds{" "}
          {MAX_COMMENT_LENGTH.toLocaleString("en")}.
        </p>
      )}
      {(text !== "" || onCancel) && (
        <div className="row end">
          {onCancel && (
            <button
              type="button"
              className="button quiet small"
              onClick={() => {
                focusList();
                onCancel();
              }}
            >
              Cancel
            </button>
          )}
          <button className="button primary small" disabled={!ready}>
            {action}
          </button>
        </div>
      )}
    </form>
  );
}
