import { hasCode } from "../../api/http";
import type { Change, Preview } from "../../api/types";
import { newId } from "../../lib/id";
import { Model } from "../../lib/model";
import { notices } from "../../lib/notices";
import type { RoomModel } from "../../room/state/RoomModel";
import type { Entry } from "./entries";
import { withPage } from "./pages";
import { addCopy, isTooLargeToScan, type Outcome, scan, withLeftOut } from "./send";
import { separate } from "./separate";
import { isAnotherDesign, previewOf } from "./update";
import { gather, nameOf, type Upload } from "./upload";

/** What updating the room from some files would do. */
export interface Update extends Outcome {
  upload: Upload;
  /** The room's version that it was worked out for. */
  version: bigint;
  preview: Preview;
}

interface ImportState {
  /** The name of what is being read or stored. */
  busy?: string;
  /** It awaits approval. */
  update?: Update;
}

/** Files that are brought into a room. They are added at once, unless they may update what is there. */
export class ImportModel extends Model<ImportState> {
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

  async bring(entries: Entry[]): Promise<void> {
    if (this.state.busy) {
      notices.tell(`Wait until ${this.state.busy} has been read, then try again.`);
      return;
    }
    this.cancel();
    await this.work(nameOf(entries), async () => {
      const imports = separate(entries);
      // Only one update can wait, so several imports are all added.
      for (const files of imports)
        await this.work(nameOf(files), () => this.read(files, imports.length === 1));
    });
  }

  /** Stores exactly what is previewed. If the room has changed, it is previewed again and waits. */
  async apply(): Promise<void> {
    const { update, busy } = this.state;
    if (!update || busy) return;
    await this.work(update.upload.name, async () => {
      const options = { sync: true, expectedVersion: update.version };
      try {
        await this.save(async () => (await scan(this.room.id, update.upload, options)).change);
      } catch (error) {
        if (!hasCode(error, "ABORTED")) throw error;
        notices.tell(
          "Nothing was updated, because the room has changed. Check the new preview, then apply it.",
        );
        await this.room.refresh();
      }
    });
  }

  async addAsCopy(): Promise<void> {
    const { update, busy } = this.state;
    if (!update || busy) return;
    await this.work(update.upload.name, () => this.save(() => addCopy(this.room.id, update.upload)));
  }

  cancel(): void {
    this.set({ update: undefined });
  }

  private async read(files: Entry[], mayUpdate: boolean): Promise<void> {
    const upload = await withPage(this.room.id, await gather(files));
    if (!upload) return;
    const imported = mayUpdate && this.room.state.diagram.nodes.some(({ origin }) => origin);
    const update = imported && !isTooLargeToScan(upload) && (await this.dryRun(upload, newId()));
    if (update && !isAnotherDesign(this.room.state.diagram.nodes, update.change)) this.set({ update });
    else await this.save(async () => withLeftOut(await addCopy(this.room.id, upload), upload));
  }

  private async dryRun(upload: Upload, id: string): Promise<Update> {
    const { change, difference } = await scan(this.room.id, upload, { sync: true, dryRun: true });
    // A change has the version that it would make, unless it is empty.
    const version = change.version - (difference?.changes.length ? 1n : 0n);
    return { upload, change, difference, version, preview: previewOf(id, change) };
  }

  private async catchUp(): Promise<void> {
    const { update, busy } = this.state;
    if (!update || busy || (this.room.state.room?.version ?? 0n) <= update.version) return;
    await this.work(update.upload.name, async () => {
      const fresh = await this.dryRun(update.upload, update.preview.planId);
      if (this.state.update) this.set({ update: fresh });
    });
  }

  private async save(request: () => Promise<Change>): Promise<void> {
    await this.room.commit(request);
    this.cancel();
    this.onStored();
  }

  /** A failure ends the preview, which might otherwise stay out of date. */
  private async work(name: string, task: () => Promise<void>): Promise<void> {
    this.set({ busy: name });
    try {
      await task();
    } catch (error) {
      notices.fail(`${name} could not be imported.`, error);
      this.cancel();
    }
    this.set({ busy: undefined });
    await this.catchUp();
  }
}
