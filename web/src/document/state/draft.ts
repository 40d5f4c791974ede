import { same } from "../../lib/same";
import type { Part } from "./parts";

/** A part that is being edited. Only the fields that were typed in are held, so the rest stay live. */
export interface Draft<Edited extends Part = Part> {
  /** The part when editing began, or a blank one. */
  base: Edited;
  isNew: boolean;
  typed: Partial<Edited>;
}

/** What the form shows and would save, given the part as the room has it now. */
export function merged<Edited extends Part>(
  { base, typed }: Draft<Edited>,
  stored: Edited | undefined,
): Edited {
  return { ...(stored ?? base), ...typed };
}

export function isTouched({ typed }: Draft): boolean {
  return Object.keys(typed).length > 0;
}

/** What has happened to the part meanwhile that saving would overrule. */
export function clash<Edited extends Part>(
  { base, isNew, typed }: Draft<Edited>,
  stored: Edited | undefined,
): "deleted" | "changed" | undefined {
  if (isNew) return undefined;
  if (!stored) return "deleted";
  const fields = Object.keys(typed) as (keyof Edited)[];
  return fields.some((field) => !same(base[field], stored[field])) ? "changed" : undefined;
}
