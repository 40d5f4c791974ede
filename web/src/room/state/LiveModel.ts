import { type EventHandlers, watchRoom } from "../../api/events";
import { hasCode } from "../../api/http";
import type { CommentsModel } from "../../comments/state/CommentsModel";
import type { CodingAgentModel } from "../../conversation/state/CodingAgentModel";
import type { ConversationModel } from "../../conversation/state/ConversationModel";
import { backoff, sleep } from "../../lib/async";
import { Model } from "../../lib/model";
import type { PresenceModel } from "./PresenceModel";
import type { RoomModel } from "./RoomModel";
import { inStreamSlot } from "./streamSlots";

/** A tab without a slot for its stream listens this long, this often. */
const GLANCE_MS = 400;
const GLANCE_GAP_MS = 2000;

/** The tab's one event stream. It resumes from what the models hold, so nothing is missed. */
export class LiveModel extends Model<{ offline: boolean }> {
  private running?: AbortController;
  private hasSlot = false;
  private failures = 0;

  constructor(
    private readonly room: RoomModel,
    private readonly conversation: ConversationModel,
    private readonly presence: PresenceModel,
    private readonly codingAgent: CodingAgentModel,
    private readonly comments: CommentsModel,
  ) {
    super({ offline: false });
  }

  /** Starts listening, or starts over at once. */
  connect(): void {
    this.running?.abort();
    this.running = new AbortController();
    void this.follow(this.running.signal);
  }

  /** The tab in use gets a stream of its own, at the cost of one that is merely visible. */
  prefer(): void {
    if (this.running && !this.hasSlot) this.connect();
  }

  disconnect(): void {
    this.running?.abort();
    this.running = undefined;
    this.presence.leave();
  }

  private async follow(stop: AbortSignal): Promise<void> {
    // A moment's pause lets the previous stream give its slot back.
    await sleep(0);
    for (let first = true; !stop.aborted && !this.room.state.failure; first = false) {
      this.hasSlot = true;
      const hadSlot = await inStreamSlot(first, (evicted) =>
        this.listen(AbortSignal.any([stop, evicted]), () => this.readSettings()),
      );
      if (hadSlot) {
        await sleep(backoff(this.failures), stop);
      } else {
        this.hasSlot = false;
        await this.glance(stop);
        await sleep(GLANCE_GAP_MS, stop);
      }
    }
  }

  /** A stream does not replay titles, roles or Allow edits, which may have changed while it was closed. */
  private readSettings(): void {
    void this.room.refresh();
    void this.conversation.refresh();
  }

  private glance(stop: AbortSignal): Promise<void> {
    const done = new AbortController();
    return this.listen(AbortSignal.any([stop, done.signal]), () => setTimeout(() => done.abort(), GLANCE_MS));
  }

  private async listen(stop: AbortSignal, opened: () => void): Promise<void> {
    const { room, conversation, presence, codingAgent, comments } = this;
    const handlers: EventHandlers = {
      open: () => {
        this.failures = 0;
        this.set({ offline: false });
        presence.join();
        codingAgent.check();
        void comments.load();
        opened();
      },
      change: (change) => room.receive(change),
      room: (info) => room.receiveInfo(info),
      comment: (comment) => comments.receive(comment),
      presence: (update) => {
        presence.receive(update);
        codingAgent.receive(update);
      },
      message: (message) => conversation.receive(message),
      session: (session) => conversation.receiveSettings(session),
      stage: (event) => conversation.progress(event.turnId, { stage: event.stage }),
      partial: (event) => conversation.progress(event.turnId, { plan: event.plan }),
      detached: () => void conversation.refresh(),
    };
    try {
      await watchRoom(
        room.id,
        { version: room.state.room?.version ?? 0n, session: conversation.position },
        handlers,
        stop,
      );
    } catch (error) {
      if (stop.aborted) return;
      // One failure is routine: a replica was replaced, or a proxy timed out.
      this.set({ offline: ++this.failures > 1 });
      if (hasCode(error, "NOT_FOUND", "PERMISSION_DENIED")) {
        await room.refresh();
        if (!room.state.failure) await conversation.refresh();
      }
    }
  }
}
