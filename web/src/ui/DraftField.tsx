import { type ComponentProps, type KeyboardEvent, useEffect, useEffectEvent, useRef, useState } from "react";

interface Props extends Pick<
  ComponentProps<"input">,
  "className" | "aria-label" | "placeholder" | "autoFocus" | "maxLength" | "inputMode"
> {
  value: string;
  /** Called with the trimmed text, if it differs from `value`. */
  onCommit: (value: string) => void;
  /** Called after Enter or Escape, or when the focus has left. */
  onDone?: () => void;
  /** An empty text is then discarded. */
  required?: boolean;
  multiline?: boolean;
}

/**
 * A field that saves on Enter and on leaving, and gives up on Escape. It follows `value`, which
 * other people may change, except while something has been typed.
 */
export function DraftField({ value, onCommit, onDone, required, multiline, ...field }: Props) {
  const [draft, setDraft] = useState<string>();
  const unsaved = useRef<string>(undefined);
  const type = (text: string | undefined) => {
    unsaved.current = text;
    setDraft(text);
  };
  const save = () => {
    const text = unsaved.current?.trim();
    type(undefined);
    if (text !== undefined && text !== value && (text || !required)) onCommit(text);
  };
  // A click elsewhere can remove the field before it has lost the focus.
  const saveOnRemoval = useEffectEvent(save);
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
        if (field.autoFocus) event.target.select();
      }}
      onBlur={() => {
        save();
        onDone?.();
      }}
    />
  );
}
