import { ApiError, hasCode } from "../../../api/http";
import type { Op } from "../../../api/types";
import { explain, notices } from "../../../lib/notices";
import { holdsWork, type Write } from "./write";

const TEXT_FIELDS = new Set([
  ...["label", "kicker", "technology", "responsibility"],
  ...["title", "text", "steps", "choice", "rationale", "alternatives"],
]);

/** Why the server refused a write, without ids or the API's words. */
export function explainRefusal(error: unknown): string {
  const reason = error instanceof ApiError ? error.reason : "";
  if (reason === "UNKNOWN_ID") return "Something that it needs is no longer in the room.";
  if (reason === "COMMENT_NOT_FOUND") return "The comment has been deleted.";
  if (reason === "STALE_VERSION") return "The room was changed in the meantime.";
  if (reason === "ROOM_NOT_FOUND") return "The room has been deleted, or is no longer shared with you.";
  if (reason === "FORBIDDEN") return "You may no longer edit this room.";
  if (hasCode(error, "INTERNAL", "UNKNOWN")) return "The server failed each time that it was sent.";
  return explain(error);
}

export function announceRefusal(write: Write): void {
  notices.fail(notSaved(write), new Error(write.refusal));
}

/** An error stays on show, and this one is no longer true. */
export function retractRefusal(write: Write): void {
  notices.withdraw(notSaved(write));
}

function notSaved(write: Write): string {
  return `${holdsWork(write) ? "Not saved" : "Not done"}: ${write.description}.`;
}

/** The words in a write, for the person to copy. */
export function typedText({ action }: Write): string {
  if (action.kind === "rename") return action.title;
  if ("text" in action) return action.text ?? "";
  return action.kind === "edit" ? wordsIn(action.ops.map(({ op }) => op.value)) : "";
}

/** The text fields of parts of a room, a line each. */
export function wordsIn(parts: unknown[]): string {
  return texts(parts).join("\n");
}

function texts(value: unknown): string[] {
  if (typeof value === "string") return value ? [value] : [];
  if (Array.isArray(value)) return value.flatMap(texts);
  return Object.entries(value ?? {}).flatMap(([name, field]) => (TEXT_FIELDS.has(name) ? texts(field) : []));
}

/** Whether `stored` is a second try at `refused`: it sets the same fields of the same things. */
export function replaces({ action: stored }: Write, { action: refused }: Write): boolean {
  if (stored.kind !== "edit" || refused.kind !== "edit")
    return stored.kind === refused.kind && stored.kind === "rename";
  return stored.ops.map(footprint).join() === refused.ops.map(footprint).join();
}

function footprint({ op }: Op): string {
  const id = op.value && "id" in op.value ? op.value.id : "";
  const fields = Object.entries<unknown>({ ...op.value }).filter(([, value]) => value !== undefined);
  const names = op.case?.startsWith("update") ? fields.map(([name]) => name).sort() : [];
  return [op.case, id, ...names].join(" ");
}
