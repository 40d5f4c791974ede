import { create } from "@bufbuild/protobuf";
import { type Comment, CommentSchema } from "../../api/types";
import type { Write } from "../../room/state/outbox/write";

/** A comment and its replies, oldest first. */
export interface Thread {
  first: Comment;
  replies: Comment[];
}

/** Whether the server has yet to store the comment. */
export function isUnsent({ number }: Comment): boolean {
  return number === 0;
}

/** The threads as they will be once the writes that wait are stored, oldest first. */
export function threadsOf(stored: ReadonlyMap<string, Comment>, waiting: Write[], author: string): Thread[] {
  const known = [...stored.values()].sort((a, b) => a.number - b.number);
  const comments = new Map(known.map((comment) => [comment.id, comment]));
  const revise = (id: string, { text, resolved }: { text?: string; resolved?: boolean }) => {
    const old = comments.get(id);
    if (old) comments.set(id, { ...old, text: text ?? old.text, resolved: resolved ?? old.resolved });
  };
  for (const { id, action } of waiting) {
    if (action.kind === "revise comment") revise(action.id, action);
    if (action.kind !== "comment") continue;
    const { text, on, replyTo, after } = action;
    // The stream may bring it before the request is answered.
    if (known.some((it) => it.number > after && it.author === author && it.text === text)) continue;
    comments.set(id, create(CommentSchema, { id, author, text, on, replyTo }));
    revise(replyTo, { resolved: false });
  }

  const threads = new Map<string, Thread>();
  for (const comment of comments.values()) {
    if (!comment.replyTo) threads.set(comment.id, { first: comment, replies: [] });
    else if (!comment.deleted) threads.get(comment.replyTo)?.replies.push(comment);
  }
  return [...threads.values()].filter(({ first, replies }) => !first.deleted || replies.length > 0);
}

export function isOpen({ first }: Thread): boolean {
  return !first.resolved;
}

/** The comments that have text. */
export function said({ first, replies }: Thread): Comment[] {
  return first.deleted ? replies : [first, ...replies];
}

/** How many comments are in the open threads on each part of the room, or on the bundle that it is in. */
export function openCounts(
  threads: Thread[],
  bundleOf?: ReadonlyMap<string, string>,
): ReadonlyMap<string, number> {
  const counts = new Map<string, number>();
  for (const thread of threads.filter(isOpen)) {
    const id = bundleOf?.get(thread.first.on) ?? thread.first.on;
    counts.set(id, (counts.get(id) ?? 0) + said(thread).length);
  }
  return counts;
}
