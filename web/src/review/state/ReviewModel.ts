import { reviewRoom } from "../../api/rooms";
import type { Finding, Review, Room } from "../../api/types";
import { sleep } from "../../lib/async";
import { Model } from "../../lib/model";
import type { RoomModel } from "../../room/state/RoomModel";
import { findingKey } from "./findings";
import { sameDesign } from "./sameDesign";

export interface ReviewState {
  /** The review of the version on show. It stays in view while an edit is being reviewed. */
  review?: Review;
  /** Why there is no review. */
  failure?: unknown;
  /** The key of the finding that the canvas highlights. */
  chosen?: string;
  /** The finding that the user is giving a reason for. It may have gone since. */
  accepting?: Finding;
  /** The id of the component or group that the user supposes to fail. */
  failed?: string;
  /** The review without `failed`, once it has arrived. */
  outage?: Review;
}

interface Question {
  room: Room;
  /** Set if `room` is an earlier version. */
  pastVersion?: bigint;
  failed?: string;
}

/** The pause between requests while the room keeps changing. */
const PAUSE_MS = 200;

/** The review of the room on show. One request runs at a time, so answers cannot overtake each other. */
export class ReviewModel extends Model<ReviewState> {
  private asked?: Question;
  private fetching = false;
  private following = false;

  constructor(private readonly room: RoomModel) {
    super({});
  }

  /** Returns the function that stops following. */
  follow(): () => void {
    this.following = true;
    const stop = this.room.store.subscribe((now, before) => {
      if (now.past?.version !== before.past?.version) {
        this.asked = undefined;
        this.set({ review: undefined, outage: undefined });
      }
      void this.sync();
    });
    void this.sync();
    return () => {
      this.following = false;
      stop();
    };
  }

  choose(chosen: string | undefined): void {
    this.set({ chosen });
    if (chosen) this.suppose(undefined);
  }

  askReason(accepting: Finding | undefined): void {
    this.set({ accepting });
  }

  /** Asks what happens if a component or a group fails. Without an id, stops asking. */
  suppose(failed: string | undefined): void {
    if (failed === this.state.failed) return;
    this.set({ failed, outage: undefined, ...(failed && { chosen: undefined }) });
    // The answer to the last question still holds the findings and the loads.
    if (this.asked) this.asked = { ...this.asked, failed: undefined };
    void this.sync();
  }

  /** Asks again, if the last request failed. */
  retry(): void {
    if (this.state.failure === undefined) return;
    this.asked = undefined;
    void this.sync();
  }

  private async sync(): Promise<void> {
    const { past, room: latest } = this.room.state;
    const room = past ?? latest;
    if (!room || !this.following) return;
    const { failed } = this.state;
    if (failed && ![...room.nodes, ...room.groups].some(({ id }) => id === failed)) {
      this.suppose(undefined);
      return;
    }
    const { asked } = this;
    if (this.fetching || (asked && asked.failed === failed && sameDesign(asked.room, room))) return;

    this.fetching = true;
    this.asked = { room, pastVersion: past?.version, failed };
    await this.ask(this.asked);
    if (this.room.state.room !== latest) await sleep(PAUSE_MS);
    this.fetching = false;
    await this.sync();
  }

  private async ask({ room, pastVersion, failed }: Question): Promise<void> {
    const onShow = () => pastVersion === this.room.state.past?.version;
    try {
      const review = await reviewRoom(this.room.id, room.version, failed);
      if (!onShow()) return;
      const { chosen } = this.state;
      this.set({
        review,
        failure: undefined,
        outage: failed && failed === this.state.failed ? review : undefined,
        chosen: review.findings.some((finding) => findingKey(finding) === chosen) ? chosen : undefined,
      });
    } catch (failure) {
      if (onShow()) this.set({ review: undefined, outage: undefined, failure });
    }
  }
}
