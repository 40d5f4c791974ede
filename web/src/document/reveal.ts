/** Takes the view and the keyboard to a part of the document, or to the pane if the part has gone. */
export function reveal(id: string): void {
  const part = document.querySelector<HTMLElement>(`.document [data-part="${CSS.escape(id)}"]`);
  part?.scrollIntoView({ block: "nearest" });
  (part ?? document.querySelector<HTMLElement>(".document-body"))?.focus({ preventScroll: true });
}
