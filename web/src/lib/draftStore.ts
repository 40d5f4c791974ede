const PREFIX = "charrette.draft:";
export const MOST_DRAFTS = 100;
/** A fifth of what browsers allow a site, which leaves room for edits that wait to be sent. */
export const MOST_CHARACTERS = 1_000_000;
export const LIFETIME_MS = 30 * 24 * 60 * 60 * 1000;

interface Entry {
  at: number;
  value: unknown;
}

/** Each draft has its own item, so that two tabs never overwrite each other's. */
export function draftKey(user: string, place: string): string {
  return PREFIX + JSON.stringify([user, place]);
}

/** The places for which this browser holds a draft of the user's. */
export function draftPlaces(user: string, held: Iterable<string>): string[] {
  const start = draftKey(user, "").slice(0, -'"]'.length);
  const keys = [...new Set([...held, ...storedKeys()])].filter((key) => key.startsWith(start));
  return keys.map((key) => (JSON.parse(key.slice(PREFIX.length)) as [string, string])[1]);
}

function storedKeys(): string[] {
  try {
    const all = Array.from({ length: localStorage.length }, (_, index) => localStorage.key(index) ?? "");
    return all.filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

export function readDraft(key: string): unknown {
  try {
    const entry = parse(localStorage.getItem(key));
    return entry && Date.now() - entry.at < LIFETIME_MS ? entry.value : undefined;
  } catch {
    return undefined;
  }
}

/** Stores a value, or removes `undefined`. Returns false if the browser would not keep it. */
export function writeDraft(key: string, value: unknown): boolean {
  try {
    // If the new text is refused, the old must not come back in its place.
    localStorage.removeItem(key);
    if (value === undefined) return true;
    const text = JSON.stringify({ at: Date.now(), value } satisfies Entry);
    if (text.length > MOST_CHARACTERS) return false;
    makeRoom(text.length);
    localStorage.setItem(key, text);
    return true;
  } catch {
    return value === undefined;
  }
}

/** Removes expired drafts, and the oldest until one more of this size is within the limits. */
function makeRoom(size: number): void {
  const newestFirst = storedKeys()
    .map((key) => {
      const text = localStorage.getItem(key) ?? "";
      return { key, size: text.length, at: parse(text)?.at ?? 0 };
    })
    .sort((a, b) => b.at - a.at);
  let total = size;
  for (const [index, draft] of newestFirst.entries()) {
    total += draft.size;
    const expired = Date.now() - draft.at >= LIFETIME_MS;
    if (expired || index + 1 >= MOST_DRAFTS || total > MOST_CHARACTERS) localStorage.removeItem(draft.key);
  }
}

function parse(text: string | null): Entry | undefined {
  try {
    const entry = JSON.parse(text ?? "") as Partial<Entry> | null;
    return typeof entry?.at === "number" ? { at: entry.at, value: entry.value } : undefined;
  } catch {
    return undefined;
  }
}
