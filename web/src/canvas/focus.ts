/** Gives the keyboard to a node, a link or a group, or else to the canvas. */
export function focusOnCanvas(id?: string): void {
  (drawnElement(id) ?? document.querySelector<HTMLElement>(".canvas"))?.focus({ preventScroll: true });
}

export function drawnElement(id: string | undefined): HTMLElement | null {
  return id ? document.querySelector(`.canvas [data-id="${CSS.escape(id)}"]`) : null;
}
