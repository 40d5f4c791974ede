import type { MessageInitShape } from "@bufbuild/protobuf";
import { newId } from "../lib/id";
import type { Theme } from "../lib/theme";
import { clientId } from "./clientId";
import { allPages, call, encode, path, type Request, send } from "./http";
import * as pb from "./types";

export function createRoom(fields: {
  title?: string;
  template?: string;
  provisionalTitle?: boolean;
  requestId?: string;
}) {
  const body = encode(pb.CreateRoomRequestSchema, { requestId: newId(), ...fields, clientId: clientId() });
  return call(pb.RoomSchema, path`/rooms`, { method: "POST", body });
}

export function listRooms(query: {
  query: string;
  order: "created" | "edited";
  pageSize: number;
  pageToken: string;
}) {
  return call(pb.ListRoomsResponseSchema, path`/rooms`, { query });
}

export function getRoom(id: string, version?: bigint, signal?: AbortSignal) {
  return call(pb.RoomSchema, path`/rooms/${id}`, { query: { version }, signal });
}

export function renameRoom(id: string, title: string, options?: Pick<Request, "signal" | "attempts">) {
  const body = encode(pb.UpdateRoomRequestSchema, { title });
  return call(pb.RoomSchema, path`/rooms/${id}`, { ...options, method: "PATCH", body });
}

export async function deleteRoom(id: string) {
  await send(path`/rooms/${id}`, { method: "DELETE" });
}

/** One try at a write. The caller repeats it with the same `requestId`. */
interface Attempt {
  requestId: string;
  signal: AbortSignal;
}

function postChange(url: string, body: string, signal: AbortSignal) {
  return call(pb.ChangeSchema, url, { method: "POST", body, signal, attempts: 1 });
}

export function applyOps(id: string, ops: pb.Op[], { requestId, signal }: Attempt) {
  const body = encode(pb.ApplyChangeRequestSchema, { ops, requestId, clientId: clientId() });
  return postChange(path`/rooms/${id}/changes`, body, signal);
}

export function undoChange(id: string, changeId: string, { requestId, signal }: Attempt) {
  const body = encode(pb.UndoChangeRequestSchema, { requestId, clientId: clientId() });
  return postChange(path`/rooms/${id}/changes/${changeId}/undo`, body, signal);
}

export function restoreVersion(id: string, version: bigint, expectedVersion: bigint, attempt: Attempt) {
  const fields = { version, expectedVersion, requestId: attempt.requestId, clientId: clientId() };
  return postChange(
    path`/rooms/${id}/restore`,
    encode(pb.RestoreVersionRequestSchema, fields),
    attempt.signal,
  );
}

/** A page of the changes after a version, oldest first, and without their deltas. */
export async function listChanges(id: string, afterVersion: bigint) {
  const query = { afterVersion, brief: true, pageSize: 200 };
  return (await call(pb.ListChangesResponseSchema, path`/rooms/${id}/changes`, { query })).changes;
}

/** The change that made `version`, with its deltas. */
export async function getChange(id: string, version: bigint) {
  const query = { afterVersion: version - 1n, pageSize: 1 };
  return (await call(pb.ListChangesResponseSchema, path`/rooms/${id}/changes`, { query })).changes[0];
}

export function importFile(id: string, file: Blob) {
  const query = { requestId: newId(), clientId: clientId() };
  return call(pb.ChangeSchema, path`/rooms/${id}/import`, { method: "POST", query, body: file });
}

export interface ScanOptions {
  sync?: boolean;
  dryRun?: boolean;
  expectedVersion?: bigint;
  page?: string;
}

export function scanFiles(
  id: string,
  sources: { path: string; content: Uint8Array }[],
  options: ScanOptions,
) {
  const files = sources.map(({ path, content }) => ({
    path,
    body: { case: "content" as const, value: content },
  }));
  const body = encode(pb.ScanFilesRequestSchema, {
    ...options,
    files,
    requestId: newId(),
    clientId: clientId(),
  });
  return call(pb.ScanFilesResponseSchema, path`/rooms/${id}/scan`, { method: "POST", body });
}

/** What the change that made `version` did. */
export function compareVersions(id: string, version: bigint) {
  return call(pb.DifferenceSchema, path`/rooms/${id}/difference`, { query: { version } });
}

/** The same, as a picture. */
export async function exportChanges(id: string, version: bigint, theme: Theme) {
  const query = { format: "svg", since: version - 1n, version, theme };
  return (await send(path`/rooms/${id}/export`, { query })).blob();
}

/** A view of a version. By default, the whole of the latest. */
export interface ViewQuery {
  view?: string;
  hide?: string[];
  collapse?: string[];
  version?: bigint;
}

export function viewRoom(id: string, query: ViewQuery) {
  return call(pb.ViewRoomResponseSchema, path`/rooms/${id}/view`, { query: { ...query } });
}

/** The warnings say what the file cannot show. */
export async function exportRoom(id: string, format: string, query: ViewQuery & { theme: Theme }) {
  const response = await send(path`/rooms/${id}/export`, { query: { format, ...query } });
  const warnings = response.headers.get("x-charrette-warnings")?.split(", ").map(decodeURIComponent) ?? [];
  return { file: await response.blob(), warnings };
}

/** With `without`, also what stops if that component or group fails. */
export function reviewRoom(id: string, version: bigint, without?: string) {
  return call(pb.ReviewSchema, path`/rooms/${id}/review`, { query: { version, without } });
}

export function acceptFinding(id: string, { rule, ids }: pb.Finding, reason: string) {
  const body = encode(pb.AcceptFindingRequestSchema, {
    rule,
    ids,
    reason,
    requestId: newId(),
    clientId: clientId(),
  });
  return call(pb.ChangeSchema, path`/rooms/${id}/review/accept`, { method: "POST", body });
}

export async function listTemplates() {
  return (await call(pb.ListTemplatesResponseSchema, path`/templates`)).templates;
}

export async function exportTemplate(id: string, format: string, theme: Theme) {
  return (await send(path`/templates/${id}/export`, { query: { format, theme } })).blob();
}

export async function listMembers(id: string) {
  return (await allPages(pb.ListMembersResponseSchema, path`/rooms/${id}/members`)).flatMap(
    (page) => page.members,
  );
}

export function setMember(id: string, user: string, role: pb.MemberRole) {
  const body = encode(pb.SetMemberRequestSchema, { role });
  return call(pb.MemberSchema, path`/rooms/${id}/members/${user}`, { method: "PUT", body });
}

export async function removeMember(id: string, user: string) {
  await send(path`/rooms/${id}/members/${user}`, { method: "DELETE" });
}

/** Tried once: the next update replaces a lost one. */
export async function updatePresence(
  id: string,
  fields: MessageInitShape<typeof pb.UpdatePresenceRequestSchema>,
) {
  const body = encode(pb.UpdatePresenceRequestSchema, fields);
  await send(path`/rooms/${id}/presence`, { method: "POST", body, attempts: 1, keepalive: fields.left });
}
