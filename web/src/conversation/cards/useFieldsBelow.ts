import { type RefObject, useEffect, useState } from "react";

/** So much of a question has to show above the buttons for it to be noticed. */
const NOTICED_PIXELS = 64;

/** How many of a form's fieldsets lie under its sticky buttons, or further down. */
export function useFieldsBelow(form: RefObject<HTMLFormElement | null>): number {
  const [below, setBelow] = useState(0);
  useEffect(() => {
    const card = form.current;
    const [thread, bar] = [card?.closest(".thread"), card?.querySelector(".card-actions")];
    if (!card || !thread || !bar) return;
    const measure = () => {
      const edge = bar.getBoundingClientRect().top - NOTICED_PIXELS;
      const later = [...card.querySelectorAll("fieldset")].slice(1);
      setBelow(later.filter((field) => field.getBoundingClientRect().top > edge).length);
    };
    const sizes = new ResizeObserver(measure);
    sizes.observe(thread);
    sizes.observe(card);
    thread.addEventListener("scroll", measure, { passive: true });
    return () => {
      sizes.disconnect();
      thread.removeEventListener("scroll", measure);
    };
  }, [form]);
  return below;
}
