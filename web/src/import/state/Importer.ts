import { notices } from "../../lib/notices";
import type { RoomModel } from "../../room/state/RoomModel";
import type { Job, Source, UpdateModel } from "../../room/state/UpdateModel";
import type { Entry } from "./entries";
import { withPage } from "./pages";
import { addCopy, isTooLargeToScan, scan, withLeftOut } from "./send";
import { separate } from "./separate";
import { isAnotherDesign } from "./update";
import { gather, nameOf, type Upload } from "./upload";

/** Brings files into a room. They are added at once, unless they may update what is there. */
export class Importer {
  constructor(
    private readonly room: RoomModel,
    private readonly updates: UpdateModel,
  ) {}

  async bring(entries: Entry[]): Promise<void> {
    const { updates } = this;
    if (updates.state.busy) {
      notices.tell(`Wait until ${updates.state.busy} has been read, then try again.`);
      return;
    }
    updates.cancel();
    await updates.work(reading(nameOf(entries)), async () => {
      const imports = separate(entries);
      // Only one update can wait, so several imports are all added.
      for (const files of imports)
        await updates.work(reading(nameOf(files)), () => this.read(files, imports.length === 1));
    });
  }

  /** Stores the update from these files that is previewed. */
  async apply(upload: Upload): Promise<void> {
    await this.updates.apply(
      async (expectedVersion) => (await scan(this.room.id, upload, { sync: true, expectedVersion })).change,
    );
  }

  async addAsCopy(upload: Upload): Promise<void> {
    const { updates } = this;
    if (updates.state.busy) return;
    await updates.work(reading(upload.name), () => updates.save(() => addCopy(this.room.id, upload)));
  }

  private async read(files: Entry[], mayUpdate: boolean): Promise<void> {
    const { room, updates } = this;
    const upload = await withPage(room.id, await gather(files));
    if (!upload) return;
    const dryRun = () => scan(room.id, upload, { sync: true, dryRun: true });
    const source: Source = { kind: "files", upload, job: reading(upload.name), dryRun };
    const imported = mayUpdate && room.state.diagram.nodes.some(({ origin }) => origin);
    const update = imported && !isTooLargeToScan(upload) && (await updates.workOut(source));
    if (update && !isAnotherDesign(room.state.diagram.nodes, update.change)) updates.offer(update);
    else await updates.save(async () => withLeftOut(await addCopy(room.id, upload), upload));
  }
}

function reading(name: string): Job {
  return { name, failure: `${name} could not be imported.` };
}
