import { createRoom, deleteRoom, importFile } from "../api/rooms";
import { createSession, startTurn } from "../api/sessions";
import type { Template } from "../api/types";
import { titleFrom } from "../lib/format";
import { notices } from "../lib/notices";

// The ways to start a room. Each resolves to its id.

export async function startBlank(): Promise<string> {
  return (await createRoom({})).id;
}

export async function startFromTemplate({ id, title }: Template): Promise<string> {
  return (await createRoom({ template: id, title })).id;
}

export function startFromPrompt(text: string): Promise<string> {
  return createAndFill({ title: titleFrom(text), provisionalTitle: true }, async (roomId) => {
    const session = await createSession(roomId, true);
    await startTurn(session.id, { case: "message", value: { text } });
  });
}

export function startFromFile(file: File): Promise<string> {
  return createAndFill({ title: file.name.replace(/\.[^.]+$/, "") }, async (roomId) => {
    const { summary, warnings } = await importFile(roomId, file);
    if (warnings.length > 0) notices.tell(summary, warnings);
  });
}

/** A room that could not be filled is taken away again, so that failures leave no clutter. */
async function createAndFill(
  fields: Parameters<typeof createRoom>[0],
  fill: (roomId: string) => Promise<void>,
): Promise<string> {
  const { id } = await createRoom(fields);
  try {
    await fill(id);
    return id;
  } catch (error) {
    await Promise.allSettled([deleteRoom(id)]);
    throw error;
  }
}
