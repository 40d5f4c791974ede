import { newId } from "../lib/id";
import type { Theme } from "../lib/theme";
import { clientId } from "./clientId";
import { call, encode, path, send } from "./http";
import * as pb from "./types";

export interface CopyOptions {
  /** The server picks one if it is empty. */
  title: string;
  copyMembers: boolean;
  requestId: string;
}

export function copyRoom(from: string, fromVersion: bigint | undefined, options: CopyOptions) {
  const body = encode(pb.CreateRoomRequestSchema, { ...options, from, fromVersion, clientId: clientId() });
  return call(pb.RoomSchema, path`/rooms`, { method: "POST", body });
}

/** A copy of the session's room, with its waiting plan drawn. */
export function copyWithPlan(sessionId: string, planId: string, options: CopyOptions) {
  const body = encode(pb.CreateAlternativeRequestSchema, { ...options, planId });
  return call(pb.RoomSchema, path`/sessions/${sessionId}/alternative`, { method: "POST", body });
}

/** The latest copies of a room that the user can open. */
export async function listCopies(from: string) {
  return (await call(pb.ListRoomsResponseSchema, path`/rooms`, { query: { from, pageSize: 50 } })).rooms;
}

type Version = Pick<pb.Room, "id" | "version">;

/** How `room` differs from `other`. */
export function compareRooms(room: Version, other: Version) {
  const query = { version: room.version, against: other.id, since: other.version };
  return call(pb.DifferenceSchema, path`/rooms/${room.id}/difference`, { query });
}

/** The same, as a picture. */
export async function exportComparison(room: Version, other: Version, theme: Theme) {
  const query = { format: "svg", version: room.version, against: other.id, since: other.version, theme };
  return (await send(path`/rooms/${room.id}/export`, { query })).blob();
}

interface AdoptOptions {
  dryRun?: boolean;
  expectedVersion?: bigint;
  decision?: { title: string; rationale: string };
  skipDecision?: boolean;
  reject?: boolean;
}

export async function adoptRoom(id: string, from: Version, options: AdoptOptions) {
  const fields = {
    ...options,
    from: from.id,
    fromVersion: from.version,
    requestId: newId(),
    clientId: clientId(),
  };
  const request = { method: "POST", body: encode(pb.AdoptRoomRequestSchema, fields) } as const;
  const { change, difference } = await call(pb.AdoptRoomResponseSchema, path`/rooms/${id}/adopt`, request);
  if (!change) throw new Error("the server's answer is incomplete");
  return { change, difference };
}
