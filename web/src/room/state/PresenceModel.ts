import { updatePresence } from "../../api/rooms";
import type { Presence } from "../../api/types";
import { sleep } from "../../lib/async";
import { newId } from "../../lib/id";
import { Model } from "../../lib/model";

/** Another tab in the room. */
export interface Peer extends Presence {
  seenAt: number;
}

const SEND_GAP_MS = 80;
const HEARTBEAT_MS = 10_000;
const FORGET_MS = 30_000;

/** Who else is in the room, and telling them where this tab is. */
export class PresenceModel extends Model<{ peers: Peer[] }> {
  private readonly clientId = newId();
  private cursor?: { x: number; y: number };
  private selection: string[] = [];
  private heartbeat?: ReturnType<typeof setInterval>;
  private unsent = false;
  private sending = false;

  constructor(private readonly roomId: string) {
    super({ peers: [] });
  }

  join(): void {
    if (this.heartbeat) return;
    this.heartbeat = setInterval(() => {
      this.keepOnly(({ seenAt }) => Date.now() - seenAt < FORGET_MS);
      void this.announce();
    }, HEARTBEAT_MS);
    void this.announce();
  }

  leave(): void {
    if (!this.heartbeat) return;
    clearInterval(this.heartbeat);
    this.heartbeat = undefined;
    this.set({ peers: [] });
    void this.announce();
  }

  pointAt(cursor: { x: number; y: number } | undefined): void {
    this.cursor = cursor;
    // With nobody watching, the heartbeat is enough.
    if (this.state.peers.length > 0) void this.announce();
  }

  select(ids: Iterable<string>): void {
    this.selection = [...ids];
    if (this.state.peers.length > 0) void this.announce();
  }

  receive(presence: Presence): void {
    const { clientId } = presence;
    if (clientId === this.clientId) return;
    if (presence.left) {
      this.keepOnly((peer) => peer.clientId !== clientId);
      return;
    }
    const { peers } = this.state;
    const seen = { ...presence, seenAt: Date.now() };
    const index = peers.findIndex((peer) => peer.clientId === clientId);
    this.set({ peers: index < 0 ? [...peers, seen] : peers.with(index, seen) });
    // Presence is never stored, so a newcomer learns of this tab only from its answer.
    if (index < 0) void this.announce();
  }

  private keepOnly(keep: (peer: Peer) => boolean): void {
    if (!this.state.peers.every(keep)) this.set({ peers: this.state.peers.filter(keep) });
  }

  /** Sends the latest state, one request at a time, so a fast pointer cannot flood the server. */
  private async announce(): Promise<void> {
    this.unsent = true;
    if (this.sending) return;
    this.sending = true;
    while (this.unsent) {
      this.unsent = false;
      const { clientId, cursor, selection } = this;
      const update = updatePresence(this.roomId, { clientId, cursor, selection, left: !this.heartbeat });
      await Promise.allSettled([update, sleep(SEND_GAP_MS)]);
    }
    this.sending = false;
  }
}
