import { Model } from "./model";

/** A passing remark at the edge of the page. */
export interface Notice {
  id: number;
  tone: "info" | "error";
  text: string;
  details: readonly string[];
  /** What it is about, so that it can be withdrawn once it is no longer true. */
  topic?: string;
  action?: { label: string; run: () => void };
}

const LIFETIME_MS = 8000;
const MOST_PASSING = 3;
const MOST_SHOWN = 20;

class Notices extends Model<{ shown: Notice[] }> {
  private nextId = 1;

  constructor() {
    super({ shown: [] });
  }

  /** A notice with details stays until it is dismissed, since it takes a while to read. */
  tell(text: string, details: readonly string[] = [], topic?: string): void {
    this.show({ id: this.nextId++, tone: "info", text, details, topic });
  }

  /** Says what was done, with a button that follows it up. */
  offer(text: string, action: Notice["action"]): void {
    this.show({ id: this.nextId++, tone: "info", text, details: [], action });
  }

  /** Says what could not be done, and why. It stays until it is dismissed, or withdrawn by `what`. */
  fail(what: string, cause: unknown): void {
    const text = `${what} ${explain(cause)}`;
    this.show({ id: this.nextId++, tone: "error", text, details: [], topic: what });
  }

  /** Runs `act`, and says `what` if it fails. Either way, what was said of an earlier attempt goes. */
  async attempt<T>(what: string, act: () => Promise<T>): Promise<T | undefined> {
    this.withdraw(what);
    try {
      return await act();
    } catch (error) {
      this.fail(what, error);
      return undefined;
    }
  }

  withdraw(topic: string): void {
    for (const notice of this.state.shown) if (notice.topic === topic) this.dismiss(notice.id);
  }

  dismiss(id: number): void {
    this.set({ shown: this.state.shown.filter((notice) => notice.id !== id) });
  }

  clear(): void {
    this.set({ shown: [] });
  }

  private show(notice: Notice): void {
    const others = this.state.shown.filter(({ text }) => text !== notice.text);
    const all = [...others, notice];
    const crowdedOut = all.filter(isPassing).slice(0, -MOST_PASSING);
    this.set({ shown: all.filter((other) => !crowdedOut.includes(other)).slice(-MOST_SHOWN) });
    if (isPassing(notice)) setTimeout(() => this.dismiss(notice.id), LIFETIME_MS);
  }
}

function isPassing({ tone, details }: Notice): boolean {
  return tone === "info" && details.length === 0;
}

export const notices = new Notices();

/** An error's message as a sentence. */
export function explain(cause: unknown): string {
  // The API says which op of a change was at fault, which means nothing to a person.
  const message =
    (cause instanceof Error && cause.message.replace(/^ops\[\d+\]: /, "")) || "something went wrong";
  const startsWithPath = /^\S*[/.:]\w/.test(message);
  const text = startsWithPath ? message : message.charAt(0).toUpperCase() + message.slice(1);
  return /[.!?]$/.test(text) ? text : `${text}.`;
}
