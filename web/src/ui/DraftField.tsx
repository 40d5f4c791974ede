import { type ComponentProps, type KeyboardEvent, useEffect, useEffectEvent, useRef, useState } from "react";
import { credentials } from "../api/credentials";

interface Props extends Pick<
  ComponentProps<"input">,
  "className" | "aria-label" | "placeholder" | "autoFocus" | "maxLength" | "inputMode"
> {
  value: string;
  /** Called with the trimmed text, if it differs from `value`. */
  onCommit: (value: string) => void;
  /** Called after Enter or Escape, or when the focus has left. */
  onDone?: () => void;
  /** Typed earlier, and not yet saved. */
  initialDraft?: string;
  /** Called with what is typed and not yet saved, as the focus arrives and whenever that changes. */
  onDraft?: (draft: string | undefined) => void;
  onLeave?: () => void;
  /** An empty text is then discarded. */
  required?: boolean;
  multiline?: boolean;
}

/**
 * A field that saves on Enter and on leaving, and gives up on Escape. It follows `value`, which
 * other people may change, except while something has been typed.
 */
export function DraftField({ value, onCommit, onDone, required, multiline, ...rest }: Props) {
  const { initialDraft, onDraft, onLeave, ...field } = rest;
  const [draft, setDraft] = useState(initialDraft);
  const unsaved = useRef(initialDraft);
  const type = (text: string | undefined) => {
    if (text !== unsaved.current) onDraft?.(text);
    unsaved.current = text;
    setDraft(text);
  };
  const save = () => {
    const text = unsaved.current?.trim();
    type(undefined);
    if (text !== undefined && text !== value && (text || !required)) onCommit(text);
  };
  const [signIn] = useState(credentials.state.signIn);
  const leave = () => {
    // The sign-in page has taken its place in mid-word, so the text stays a draft.
    if (credentials.hasEnded(signIn)) return;
    save();
    onLeave?.();
  };
  // A click elsewhere can remove the field before it has lost the focus.
  const saveOnRemoval = useEffectEvent(leave);
  useEffect(() => () => saveOnRemoval(), []);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") type(undefined);
    else if (event.key === "Enter" && !(multiline && event.shiftKey)) save();
    else return;
    event.preventDefault();
    event.stopPropagation();
    onDone?.();
  };

  const Field = multiline ? "textarea" : "input";
  return (
    <Field
      {...field}
      value={draft ?? value}
      onChange={(event) => type(event.target.value)}
      onKeyDown={onKeyDown}
      onFocus={(event) => {
        onDraft?.(draft);
        if (draft !== undefined) event.target.setSelectionRange(draft.length, draft.length);
        else if (field.autoFocus && initialDraft === undefined) event.target.select();
      }}
      onBlur={() => {
        leave();
        onDone?.();
      }}
    />
  );
}
