import { decodeWrite, encodeWrite, type Write } from "./write";

export const KEY_PREFIX = "charrette.write/";

/** One user's writes to one room, in local storage. Each has its own key, so tabs never overwrite each other. */
export class WriteStore {
  private readonly prefix: string;
  /** By their stored text, so that a long queue is not parsed again for each write. */
  private decoded = new Map<string, Write | undefined>();

  constructor(user: string, roomId: string) {
    this.prefix = `${userPrefix(user)}${roomId}/`;
  }

  /** The writes that are not among `known`. */
  list(known: ReadonlySet<string>): Write[] {
    const texts = namesUnder(this.prefix)
      .filter((id) => !known.has(id))
      .map((id) => localStorage.getItem(this.prefix + id) ?? "");
    this.decoded = new Map(texts.map((text) => [text, this.decoded.get(text) ?? decodeWrite(text)]));
    return [...this.decoded.values()].filter((write) => write !== undefined);
  }

  has(id: string): boolean {
    return unlessForbidden(() => localStorage.getItem(this.prefix + id) !== null, false);
  }

  /** False if the browser's storage is full or forbidden. */
  put(write: Write): boolean {
    return unlessForbidden(() => {
      localStorage.setItem(this.prefix + write.id, encodeWrite(write));
      return true;
    }, false);
  }

  delete(id: string): void {
    if (this.has(id)) localStorage.removeItem(this.prefix + id);
  }
}

/** The rooms for which this browser holds writes of the user's. */
export function roomsWithWrites(user: string): Set<string> {
  return new Set(namesUnder(userPrefix(user)).map((name) => name.slice(0, name.lastIndexOf("/"))));
}

function userPrefix(user: string): string {
  return `${KEY_PREFIX}${encodeURIComponent(user)}/`;
}

function namesUnder(prefix: string): string[] {
  const keys = () => Array.from({ length: localStorage.length }, (_, index) => localStorage.key(index));
  return unlessForbidden(keys, []).flatMap((key) =>
    key?.startsWith(prefix) ? key.slice(prefix.length) : [],
  );
}

function unlessForbidden<T>(access: () => T, otherwise: T): T {
  try {
    return access();
  } catch {
    return otherwise;
  }
}
