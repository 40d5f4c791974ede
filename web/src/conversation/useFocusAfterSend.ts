import { useEffect } from "react";
import { type ConversationModel, isBusy } from "./state/ConversationModel";

/**
 * A button that starts a turn, such as Draw, is then disabled or removed, and the focus would fall to
 * the top of the page. This hands it to the pane around the button first.
 */
export function useFocusAfterSend(conversation: ConversationModel): void {
  useEffect(
    () =>
      conversation.store.subscribe((now, before) => {
        const focused = document.activeElement;
        if (!isBusy(now) || isBusy(before) || now.loading) return;
        if (!focused?.matches("button, .thread input")) return;
        focused.parentElement?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
      }),
    [conversation],
  );
}
