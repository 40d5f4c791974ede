import { createParser, type EventSourceMessage } from "eventsource-parser";
import { ApiError, decode, path, send } from "./http";
import * as pb from "./types";

/** Where to resume: the last room version and, with a conversation, the last message that the tab has. */
export interface Position {
  version: bigint;
  session?: { id: string; cursor: bigint };
}

export interface EventHandlers {
  open(): void;
  change(change: pb.Change): void;
  /** The title or the user's role has changed. */
  room(info: pb.RoomInfo): void;
  comment(comment: pb.Comment): void;
  presence(presence: pb.Presence): void;
  message(message: pb.Message): void;
  /** The title or Allow edits has changed. */
  session(session: pb.Session): void;
  stage(event: pb.StageEvent): void;
  partial(event: pb.PartialEvent): void;
  /** The conversation is gone, and the room's events go on. */
  detached(): void;
}

/** The server writes a comment every 15 seconds, so this much silence means a dead connection. */
const SILENCE_MS = 40_000;

/** Follows a room's events until the stream ends. It uses `fetch`, as `EventSource` cannot send a token. */
export async function watchRoom(
  roomId: string,
  from: Position,
  on: EventHandlers,
  signal: AbortSignal,
): Promise<void> {
  const { version, session } = from;
  const query = { session: session?.id, after: session ? `${version}:${session.cursor}` : version };
  const hangUp = new AbortController();
  const watchForSilence = () => setTimeout(() => hangUp.abort(), SILENCE_MS);
  let silence = watchForSilence();
  try {
    const request = { query, attempts: 1, signal: AbortSignal.any([signal, hangUp.signal]) };
    const { body } = await send(path`/rooms/${roomId}/events`, request);
    if (!body) return;
    on.open();
    const parser = createParser({ onEvent: (event) => dispatch(event, on) });
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(silence);
      silence = watchForSilence();
      parser.feed(chunk.value);
    }
  } finally {
    clearTimeout(silence);
    hangUp.abort();
  }
}

function dispatch({ event = "message", data }: EventSourceMessage, on: EventHandlers): void {
  if (!data) return;
  if (event === "change") on.change(decode(pb.ChangeSchema, data));
  else if (event === "room") on.room(decode(pb.RoomInfoSchema, data));
  else if (event === "comment") on.comment(decode(pb.CommentSchema, data));
  else if (event === "presence") on.presence(decode(pb.PresenceSchema, data));
  else if (event === "message") on.message(decode(pb.MessageSchema, data));
  else if (event === "session") on.session(decode(pb.SessionSchema, data));
  else if (event === "stage") on.stage(decode(pb.StageEventSchema, data));
  else if (event === "partial") on.partial(decode(pb.PartialEventSchema, data));
  else if (event === "detached") on.detached();
  else if (event === "error") throw ApiError.parse(data, 503);
}
