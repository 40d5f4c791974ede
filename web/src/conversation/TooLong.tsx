import { count } from "../lib/format";
import { excess, MAX_MESSAGE_LENGTH } from "./state/unsent";

/** Says why a message cannot be sent. A `maxLength` would cut a pasted text without a word. */
export function TooLong({ text }: { text: string }) {
  const over = excess(text);
  if (over === 0) return null;
  return (
    <p className="prompt-note destructive" role="alert">
      This is {count(over, "character")} too long. A message holds {MAX_MESSAGE_LENGTH.toLocaleString("en")}.
    </p>
  );
}
