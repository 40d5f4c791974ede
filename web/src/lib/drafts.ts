import { useCallback, useSyncExternalStore } from "react";
import { draftKey, draftPlaces, readDraft, writeDraft } from "./draftStore";
import { notices } from "./notices";

/**
 * What the user has typed or picked and not yet sent, by place, such as `${roomId}/message`.
 * It outlives a reload and a new sign-in, and only the same user gets it back. Values are plain JSON.
 */
export class Drafts {
  private user = "";
  /** What this tab has read or written. It is all there is where the browser keeps nothing. */
  private readonly held = new Map<string, unknown>();
  private readonly listeners = new Set<() => void>();
  private warned = false;

  /** Call it before anything reads a draft. */
  belongTo(user: string): void {
    this.user = user;
  }

  get(place: string): unknown {
    const key = draftKey(this.user, place);
    if (!this.held.has(key)) this.held.set(key, readDraft(key));
    return this.held.get(key);
  }

  /** The places that start with `prefix` and hold a draft. */
  under(prefix: string): string[] {
    const places = draftPlaces(this.user, this.held.keys());
    return places.filter((place) => place.startsWith(prefix) && this.get(place) !== undefined);
  }

  /** `undefined` clears the draft. */
  set(place: string, value: unknown): void {
    if (value === this.get(place)) return;
    const key = draftKey(this.user, place);
    this.held.set(key, value);
    if (!writeDraft(key, value) && !this.warned) {
      this.warned = true;
      notices.tell("This browser has no room to keep what you type. Send it before you close the page.");
    }
    for (const listener of this.listeners) listener();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };
}

export const drafts = new Drafts();

/** Like `useState`, but kept as a draft. Set it to `undefined` once it is sent or given up. */
export function useDraft<T>(place: string): [T | undefined, (value: T | undefined) => void] {
  const value = useSyncExternalStore(drafts.subscribe, () => drafts.get(place) as T | undefined);
  return [value, useCallback((next) => drafts.set(place, next), [place])];
}

/** The same for a text, which is cleared by emptying it. */
export function useTextDraft(place: string): [string, (text: string) => void] {
  const [text = "", keep] = useDraft<string>(place);
  return [text, useCallback((next) => keep(next || undefined), [keep])];
}
