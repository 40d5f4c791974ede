export function focusAtEnd(box: HTMLTextAreaElement | null | undefined): void {
  box?.focus();
  box?.setSelectionRange(box.value.length, box.value.length);
}

/** For when the control in use is about to go. Left on the page, keys would be the canvas's shortcuts. */
export function focusList(): void {
  document.querySelector<HTMLElement>(".comments-body")?.focus({ preventScroll: true });
}
