const CONTROLS = "button, a[href], summary, [role=option]";
/** Some browsers count no taps, so a double tap is told by its time and distance. */
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 24;

/**
 * Makes a double click on a control count once. The first click may put another control, a dialog's
 * backdrop or the canvas under the pointer, and the second would act on that unseen. Single clicks and
 * keys are never held up. A control that is meant to be clicked in a run has `data-repeatable`.
 */
export function ignoreRepeatClicks(): void {
  let last: { click: MouseEvent; control?: Element } | undefined;
  let ignoring = false;

  const isUnwanted = (repeat: Event) => {
    const control = controlAt(repeat);
    if (!control && !last?.control) return false;
    return control !== last?.control || !control?.hasAttribute("data-repeatable");
  };
  const swallow = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  const first = { capture: true };
  addEventListener(
    "pointerdown",
    (event) => {
      ignoring = event.pointerType === "touch" && isDoubleTap(last?.click, event) && isUnwanted(event);
    },
    first,
  );
  addEventListener("keydown", () => (ignoring = false), first);
  for (const type of ["mousedown", "mouseup", "click", "dblclick"] as const) {
    addEventListener(
      type,
      (event) => {
        // A key, a screen reader or a script made it.
        if (event.detail === 0) return;
        if (type === "mousedown" && event.detail > 1) ignoring ||= isUnwanted(event);
        if (ignoring) swallow(event);
        else if (type === "click") last = { click: event, control: controlAt(event) };
      },
      first,
    );
  }
  // A click on its backdrop closes a dialog whatever is done with the click.
  addEventListener("cancel", (event) => ignoring && swallow(event), first);
}

function controlAt({ target }: Event): Element | undefined {
  return (target instanceof Element && target.closest(CONTROLS)) || undefined;
}

function isDoubleTap(first: MouseEvent | undefined, second: MouseEvent): boolean {
  if (!first || second.timeStamp - first.timeStamp > DOUBLE_TAP_MS) return false;
  return Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DOUBLE_TAP_PIXELS;
}
