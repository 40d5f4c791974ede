import { fromJson, type JsonValue, toJson } from "@bufbuild/protobuf";
import { createComment, updateComment } from "../../../api/comments";
import { ApiError } from "../../../api/http";
import * as api from "../../../api/rooms";
import { type Change, type Comment, type Op, OpSchema } from "../../../api/types";
import { LISTS } from "../effects";
import { touchedIds } from "../ops";

/** An undo's target is a change's id, or while `targetWaits` the id of a write that has yet to make one. */
export type Action =
  | { kind: "edit"; ops: Op[] }
  | { kind: "undo"; target: string; targetWaits: boolean }
  | { kind: "restore"; version: number; expectedVersion: number }
  | { kind: "rename"; title: string }
  /** `after` is the number of the room's latest comment when this was written. */
  | { kind: "comment"; text: string; on: string; replyTo: string; after: number }
  | { kind: "revise comment"; id: string; text?: string; resolved?: boolean };

const KINDS: Action["kind"][] = ["edit", "undo", "restore", "rename", "comment", "revise comment"];

/** What a write made. A rename makes neither. */
export interface Stored {
  change?: Change;
  comment?: Comment;
}

/** Something that a person did to a room, until the server has stored it. */
export interface Write {
  /** Also its request id, so the server stores it once however often it is sent. */
  id: string;
  /** Writes are sent lowest first. It is a time, so that it orders those of several tabs. */
  order: number;
  action: Action;
  /** In words, such as "Rename “API” to “Gateway”". */
  description: string;
  /** Why the server refused it. */
  refusal?: string;
}

/** Whether `write` is an undo of the change or write with this id. */
export function undoes({ action }: Write, id: string): boolean {
  return action.kind === "undo" && action.target === id;
}

/** An undo or a restore holds nothing of the person's, so one that is refused need not be kept. */
export function holdsWork({ action }: Write): boolean {
  return action.kind !== "undo" && action.kind !== "restore";
}

/** Makes one attempt. */
export async function sendWrite(
  roomId: string,
  { id: requestId, action }: Write,
  signal: AbortSignal,
): Promise<Stored> {
  const attempt = { requestId, signal };
  switch (action.kind) {
    case "edit":
      return { change: await edit(roomId, action.ops, attempt) };
    case "undo":
      return { change: await api.undoChange(roomId, action.target, attempt) };
    case "restore": {
      const [version, expected] = [BigInt(action.version), BigInt(action.expectedVersion)];
      return { change: await api.restoreVersion(roomId, version, expected, attempt) };
    }
    case "rename":
      await api.renameRoom(roomId, action.title, { signal, attempts: 1 });
      return {};
    case "comment":
      return { comment: await createComment(roomId, { ...action, requestId }, signal) };
    case "revise comment":
      return { comment: await updateComment(roomId, action.id, action, signal) };
  }
}

/** If a colleague has already removed some of what an edit only removes, the rest is sent. */
async function edit(
  roomId: string,
  ops: Op[],
  { requestId, signal }: { requestId: string; signal: AbortSignal },
): Promise<Change | undefined> {
  try {
    return await api.applyOps(roomId, ops, { requestId, signal });
  } catch (error) {
    const isOvertaken = error instanceof ApiError && error.reason === "UNKNOWN_ID";
    if (!isOvertaken || !ops.every(({ op }) => op.case?.startsWith("remove"))) throw error;
  }
  const room = await api.getRoom(roomId, undefined, signal);
  const present = new Set(LISTS.flatMap((list) => room[list].map(({ id }) => id)));
  const rest = ops.filter((op) => [...touchedIds([op])].some((id) => present.has(id)));
  if (rest.length === 0) return undefined;
  return api.applyOps(roomId, rest, { requestId: `${requestId}-rest`, signal });
}

export function encodeWrite(write: Write): string {
  return JSON.stringify(write, (name, value: unknown) =>
    name === "ops" ? (value as Op[]).map((op) => toJson(OpSchema, op)) : value,
  );
}

/** Unset if the text is not a write, or holds an op that only a later release knows. */
export function decodeWrite(text: string): Write | undefined {
  try {
    const write = JSON.parse(text, (name, value: unknown) =>
      name === "ops" ? (value as JsonValue[]).map((op) => fromJson(OpSchema, op)) : value,
    ) as Write;
    return KINDS.includes(write.action.kind) ? write : undefined;
  } catch {
    return undefined;
  }
}
