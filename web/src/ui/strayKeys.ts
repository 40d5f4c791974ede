import { notices } from "../lib/notices";

export const TEXT_FIELD = "input:not([type=radio], [type=checkbox]), textarea";
const INTERRUPTED = "The field that you were typing in has gone. Click or press Escape to go on.";

/** Whether the user is in a field, and has done nothing to leave it. */
let inField = false;

/** Whether the page has taken the focus away from a field, as when a colleague removes what it was for. */
function isTypingInterrupted(): boolean {
  return inField && document.activeElement === document.body;
}

/** Whether the user is in a field, or was until the page took it away. */
export function isTyping(): boolean {
  return inField;
}

/** Keeps what is typed or pasted for a field that has gone from running as shortcuts. */
export function ignoreStrayKeys(): void {
  const first = { capture: true };
  const follow = ({ target }: Event) => {
    inField = target instanceof Element && target.matches(`${TEXT_FIELD}, select`);
  };
  const swallow = (event: Event) => {
    event.stopImmediatePropagation();
    notices.tell(INTERRUPTED);
  };

  for (const type of ["focusin", "pointerdown"]) addEventListener(type, follow, first);
  for (const type of ["cut", "paste"])
    addEventListener(type, (event) => isTypingInterrupted() && swallow(event), first);
  addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Escape" || event.key === "Tab") inField = false;
      else if (isTypingInterrupted()) swallow(event);
      else if (event.key === "Enter") inField = false;
      else follow(event);
    },
    first,
  );
}

/** Call it when a key in a field ran a command, which may remove the field at the user's own wish. */
export function endTyping(): void {
  inField = false;
}
