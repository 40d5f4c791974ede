import { createRoom, deleteRoom } from "../api/rooms";
import { createSession, startTurn } from "../api/sessions";
import type { Template } from "../api/types";
import type { Entry } from "../import/state/entries";
import { withPage } from "../import/state/pages";
import { addCopy, withLeftOut } from "../import/state/send";
import { gather } from "../import/state/upload";
import { titleFrom } from "../lib/format";
import { notices } from "../lib/notices";

// The ways to start a room. Each resolves to its id, or to nothing if the user thinks better of it.

export async function startBlank(): Promise<string> {
  return (await createRoom({})).id;
}

export async function startFromTemplate({ id, title }: Template): Promise<string> {
  return (await createRoom({ template: id, title })).id;
}

export function startFromPrompt(text: string): Promise<string | undefined> {
  return createAndFill({ title: titleFrom(text), provisionalTitle: true }, async (roomId) => {
    const session = await createSession(roomId, true);
    await startTurn(session.id, { case: "message", value: { text } });
    return true;
  });
}

export async function startFromFiles(entries: Entry[]): Promise<string | undefined> {
  const files = await gather(entries);
  const [first, ...others] = entries;
  const name =
    first && "file" in first
      ? first.name.replace(/(\.(drawio|liveblocks|reactflow))?\.[^.]+$/, "")
      : first?.name;
  // Several files have no name between them, so the first plan may give one.
  const fields = others.length > 0 ? { title: "Scanned system", provisionalTitle: true } : { title: name };
  return createAndFill(fields, async (roomId) => {
    const upload = await withPage(roomId, files);
    if (!upload) return false;
    const change = withLeftOut(await addCopy(roomId, upload), upload);
    const { nodes, groups, sections, decisions, summary, warnings } = change;
    if ([nodes, groups, sections, decisions].every((added) => added.length === 0))
      throw new Error(warnings.join(" ") || "nothing was found to draw");
    if (warnings.length > 0) notices.tell(summary, warnings);
    return true;
  });
}

/** A room that is not filled is taken away again, so that failures leave no clutter. */
async function createAndFill(
  fields: Parameters<typeof createRoom>[0],
  fill: (roomId: string) => Promise<boolean>,
): Promise<string | undefined> {
  const { id } = await createRoom(fields);
  let filled = false;
  try {
    filled = await fill(id);
    return filled ? id : undefined;
  } finally {
    if (!filled) await Promise.allSettled([deleteRoom(id)]);
  }
}
