import { createRoom } from "../api/rooms";
import type { Template } from "../api/types";
import { leaveFirstMessage } from "../conversation/state/unsent";
import type { Entry } from "../import/state/entries";
import { withPage } from "../import/state/pages";
import { addCopy, withLeftOut } from "../import/state/send";
import { separate } from "../import/state/separate";
import { gather, nameOf } from "../import/state/upload";
import { notices } from "../lib/notices";
import { titleFrom } from "../lib/title";
import { abandon, deleteAbandoned, holdsNothing } from "./abandoned";

// The ways to start a room. Each resolves to its id, or to nothing if the user thinks better of it.

export async function startBlank(): Promise<string> {
  return (await createRoom({})).id;
}

export async function startFromTemplate({ id, title }: Template): Promise<string> {
  return (await createRoom({ template: id, title })).id;
}

/** A second try with the same `requestId` finds the room that the first made. */
export async function startFromPrompt(text: string, requestId: string): Promise<string> {
  const { id } = await createRoom({ title: titleFrom(text), provisionalTitle: true, requestId });
  leaveFirstMessage(id, text);
  return id;
}

/** A room that is not filled is taken away again, so that failures leave no clutter. */
export async function startFromFiles(entries: Entry[]): Promise<string | undefined> {
  const imports = separate(entries);
  // A title in the file, or else the first plan's, replaces the file's name.
  const { id } = await createRoom({ title: titleOf(imports[0] ?? []), provisionalTitle: true });
  let filled = false;
  for (const files of imports) {
    try {
      if (await fill(id, files)) filled = true;
    } catch (error) {
      notices.fail(`${nameOf(files)} could not be imported.`, error);
    }
  }
  if (filled) return id;
  abandon(id);
  await deleteAbandoned();
  return undefined;
}

/** Resolves to false if the user chooses no page. */
async function fill(roomId: string, files: Entry[]): Promise<boolean> {
  const upload = await withPage(roomId, await gather(files));
  if (!upload) return false;
  const change = withLeftOut(await addCopy(roomId, upload), upload);
  const { summary, warnings } = change;
  if (holdsNothing(change)) throw new Error(warnings.join(" ") || "nothing was found to draw");
  if (warnings.length > 0) notices.tell(summary, warnings);
  return true;
}

function titleOf([first, ...others]: Entry[]): string {
  if (!first || others.length > 0) return "Scanned system";
  return "file" in first ? first.name.replace(/(\.(drawio|liveblocks|reactflow))?\.[^.]+$/, "") : first.name;
}
