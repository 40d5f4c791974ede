import { hasCode, isUnanswered } from "../../api/http";
import type { Change, Difference, Preview, Room } from "../../api/types";
import { previewOf } from "../../import/state/update";
import type { Upload } from "../../import/state/upload";
import { newId } from "../../lib/id";
import { Model } from "../../lib/model";
import { notices } from "../../lib/notices";
import { isEmpty } from "./changes";
import type { RoomModel } from "./RoomModel";

export interface Outcome {
  change: Change;
  difference?: Difference;
}

/** Where an update comes from: some files, or another room. */
export type Source = { job: Job; dryRun: () => Promise<Outcome> } & (
  { kind: "files"; upload: Upload } | { kind: "room"; room: Room }
);

export interface Job {
  /** What is being read. */
  name: string;
  /** What to say if that fails. */
  failure: string;
}

/** What a source would do to the room. */
export interface Update extends Outcome {
  source: Source;
  /** The room's version that it was worked out for. */
  version: bigint;
  preview: Preview;
}

interface UpdateState {
  /** The name of what is being read or stored. */
  busy?: string;
  /** It awaits approval. */
  update?: Update;
}

/** A change that the server works out, and that is previewed before it is stored. */
export class UpdateModel extends Model<UpdateState> {
  constructor(
    private readonly room: RoomModel,
    private readonly onStored: () => void,
  ) {
    super({});
  }

  /** Keeps the preview in step with the room. Returns the function that stops following. */
  follow(): () => void {
    return this.room.store.subscribe(() => void this.catchUp());
  }

  async workOut(source: Source, id = newId()): Promise<Update> {
    const { change, difference } = await source.dryRun();
    // A change has the version that it would make, unless it is empty.
    const version = change.version - (isEmpty(change) ? 0n : 1n);
    return { source, change, difference, version, preview: previewOf(id, change) };
  }

  offer(update: Update): void {
    this.set({ update });
  }

  /** Stores exactly what is previewed, and resolves to whether it did. If the room has changed, it is previewed again. */
  async apply(request: (expectedVersion: bigint) => Promise<Change>): Promise<boolean> {
    const { update, busy } = this.state;
    if (!update || busy) return false;
    let stored = false;
    await this.work(update.source.job, async () => {
      try {
        await this.save(() => request(update.version));
        stored = true;
      } catch (error) {
        // The preview stays, to be tried again.
        if (isUnanswered(error)) {
          notices.fail("That could not be confirmed.", error);
          return;
        }
        if (!hasCode(error, "ABORTED")) throw error;
        notices.tell(
          "Nothing was stored, because the room has changed. Check the new preview, then try again.",
        );
        await this.room.refresh();
      }
    });
    return stored;
  }

  /** Makes a change in place of the one that is previewed, if any is. */
  async save(request: () => Promise<Change>): Promise<void> {
    await this.room.commit(request, this.state.update?.change.warnings);
    this.cancel();
    this.onStored();
  }

  cancel(): void {
    this.set({ update: undefined });
  }

  /** A failure ends the preview, which might otherwise stay out of date. */
  async work({ name, failure }: Job, task: () => Promise<void>): Promise<void> {
    this.set({ busy: name });
    try {
      await task();
    } catch (error) {
      notices.fail(failure, error);
      this.cancel();
    }
    this.set({ busy: undefined });
    await this.catchUp();
  }

  private async catchUp(): Promise<void> {
    const { update, busy } = this.state;
    if (!update || busy || (this.room.state.room?.version ?? 0n) <= update.version) return;
    await this.work(update.source.job, async () => {
      const fresh = await this.workOut(update.source, update.preview.planId);
      if (this.state.update) this.offer(fresh);
    });
  }
}
