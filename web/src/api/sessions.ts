import type { MessageInitShape } from "@bufbuild/protobuf";
import { newId } from "../lib/id";
import { clientId } from "./clientId";
import { allPages, call, encode, path, type Request, send } from "./http";
import * as pb from "./types";

/** One of the inputs that start a turn. */
export type TurnInput = NonNullable<MessageInitShape<typeof pb.StartTurnRequestSchema>["input"]>;

export function getInfo() {
  return call(pb.GetInfoResponseSchema, path`/info`);
}

export function createSession(roomId: string, allowEdits: boolean, requestId = newId(), request?: Request) {
  const body = encode(pb.CreateSessionRequestSchema, { allowEdits, requestId });
  return call(pb.SessionSchema, path`/rooms/${roomId}/sessions`, { ...request, method: "POST", body });
}

/** The caller's sessions in a room, newest first. */
export async function listSessions(roomId: string) {
  const pages = await allPages(pb.ListSessionsResponseSchema, path`/rooms/${roomId}/sessions`);
  return pages.flatMap((page) => page.sessions);
}

export function getSession(id: string) {
  return call(pb.SessionSchema, path`/sessions/${id}`);
}

export function setAllowEdits(id: string, allowEdits: boolean) {
  const body = encode(pb.UpdateSessionRequestSchema, { allowEdits });
  return call(pb.SessionSchema, path`/sessions/${id}`, { method: "PATCH", body });
}

export async function deleteSession(id: string) {
  await send(path`/sessions/${id}`, { method: "DELETE" });
}

export function startTurn(id: string, input: TurnInput, requestId = newId(), request?: Request) {
  const body = encode(pb.StartTurnRequestSchema, { input, requestId, clientId: clientId() });
  return call(pb.TurnSchema, path`/sessions/${id}/turns`, { ...request, method: "POST", body });
}

export function getTurn(id: string, turnId: string) {
  return call(pb.TurnSchema, path`/sessions/${id}/turns/${turnId}`);
}

export async function listTurns(id: string) {
  return (await allPages(pb.ListTurnsResponseSchema, path`/sessions/${id}/turns`)).flatMap(
    (page) => page.turns,
  );
}

export function cancelTurn(id: string, turnId: string) {
  const body = encode(pb.CancelTurnRequestSchema, {});
  return call(pb.TurnSchema, path`/sessions/${id}/turns/${turnId}/cancel`, { method: "POST", body });
}

export async function listMessages(id: string) {
  const pages = await allPages(pb.ListMessagesResponseSchema, path`/sessions/${id}/messages`);
  return pages.flatMap((page) => page.messages);
}

/** Gives up on a stalled connection, so that the caller can ask again. */
export function getPreview(id: string) {
  return call(pb.PreviewSchema, path`/sessions/${id}/preview`, { signal: AbortSignal.timeout(30_000) });
}
