import { type ComponentProps, type KeyboardEvent, useLayoutEffect, useRef } from "react";

/** A text box that grows with its text. Enter submits its form, and Shift+Enter breaks the line. */
export function PromptInput(props: Omit<ComponentProps<"textarea">, "ref"> & { value: string }) {
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = "";
    if (props.value) box.current.style.height = `${box.current.scrollHeight}px`;
  }, [props.value]);
  return <textarea ref={box} rows={2} onKeyDown={submitOnEnter} {...props} />;
}

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}
