import { credentials } from "../../../api/credentials";
import { Outbox } from "./Outbox";
import { KEY_PREFIX, roomsWithWrites, WriteStore } from "./WriteStore";

/** Another tab's writes are left to it, unless they are still in storage after this long. */
const TAKE_OVER_MS = 1000;

/** This tab's outboxes. They outlast a room's page and a sign-in, and send only as the user who wrote. */
class Outboxes {
  private readonly byUser = new Map<string, Map<string, Outbox>>();
  private user = "";
  private paused = true;
  private takeOver?: ReturnType<typeof setTimeout>;

  constructor() {
    credentials.store.subscribe(() => {
      this.paused = true;
      for (const outbox of this.current.values()) outbox.pause();
    });
    window.addEventListener("storage", ({ key }) => {
      if (!key?.startsWith(KEY_PREFIX)) return;
      clearTimeout(this.takeOver);
      this.takeOver = setTimeout(() => this.sendStored(), TAKE_OVER_MS);
    });
    window.addEventListener("online", () => this.current.forEach((outbox) => outbox.retryNow()));
    window.addEventListener("beforeunload", (event) => {
      const all = [...this.byUser.values()].flatMap((rooms) => [...rooms.values()]);
      if (all.some((outbox) => outbox.atRisk)) event.preventDefault();
    });
  }

  /** Sends what the user left waiting in any room, now that the server has said whose `signIn` is. */
  resume(user: string, signIn: string): void {
    if (signIn !== credentials.state.signIn) return;
    this.user = user;
    this.paused = false;
    this.sendStored();
  }

  of(roomId: string): Outbox {
    let outbox = this.current.get(roomId);
    if (!outbox) {
      outbox = new Outbox(roomId, new WriteStore(this.user, roomId));
      if (this.paused) outbox.pause();
      this.byUser.set(this.user, this.current.set(roomId, outbox));
    }
    return outbox;
  }

  private get current(): Map<string, Outbox> {
    return this.byUser.get(this.user) ?? new Map<string, Outbox>();
  }

  private sendStored(): void {
    if (this.paused) return;
    for (const roomId of new Set([...this.current.keys(), ...roomsWithWrites(this.user)]))
      this.of(roomId).resume();
  }
}

export const outboxes = new Outboxes();
