import { allPages, call, encode, path, send } from "./http";
import * as pb from "./types";

/** Oldest first. */
export async function listComments(roomId: string) {
  const pages = await allPages(pb.ListCommentsResponseSchema, path`/rooms/${roomId}/comments`);
  return pages.flatMap((page) => page.comments);
}

/** One try. The caller repeats it with the same `requestId`. */
export function createComment(
  roomId: string,
  fields: { text: string; on: string; replyTo: string; requestId: string },
  signal: AbortSignal,
) {
  const request = {
    method: "POST",
    body: encode(pb.CreateCommentRequestSchema, fields),
    signal,
    attempts: 1,
  } as const;
  return call(pb.CommentSchema, path`/rooms/${roomId}/comments`, request);
}

/** One try. */
export function updateComment(
  roomId: string,
  id: string,
  fields: { text?: string; resolved?: boolean },
  signal: AbortSignal,
) {
  const request = {
    method: "PATCH",
    body: encode(pb.UpdateCommentRequestSchema, fields),
    signal,
    attempts: 1,
  } as const;
  return call(pb.CommentSchema, path`/rooms/${roomId}/comments/${id}`, request);
}

export async function deleteComment(roomId: string, id: string) {
  await send(path`/rooms/${roomId}/comments/${id}`, { method: "DELETE" });
}
