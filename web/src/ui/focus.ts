/** The pane or panel around a control, which can take the focus once the control has gone. */
export function paneOf(control: Element | null): HTMLElement | undefined {
  return control?.parentElement?.closest<HTMLElement>("[tabindex]") ?? undefined;
}

/** A `ref` for controls that may be removed while one of them has the focus. */
export function leavesFocusInPane(controls: HTMLElement | null): () => void {
  return () => {
    if (controls?.contains(document.activeElement)) paneOf(controls)?.focus({ preventScroll: true });
  };
}
