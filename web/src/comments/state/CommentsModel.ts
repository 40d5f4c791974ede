import { deleteComment, listComments } from "../../api/comments";
import type { Comment } from "../../api/types";
import { drafts } from "../../lib/drafts";
import { Model } from "../../lib/model";
import { notices } from "../../lib/notices";
import { quote } from "../../room/state/describe";
import type { Outbox } from "../../room/state/outbox/Outbox";

/** The longest comment that the server accepts. */
export const MAX_COMMENT_LENGTH = 10_000;

interface CommentsState {
  /** By id, as the server has them. Unset until they have been listed. */
  stored?: ReadonlyMap<string, Comment>;
  /** Why they could not be listed. */
  failure?: unknown;
  /** The id of the part whose threads are on show, and which a new one is about. Empty for all. */
  subject: string;
  /** Set until the box for a new comment has taken the focus. */
  writing: boolean;
}

export const places = {
  thread: (roomId: string) => `${roomId}/comment`,
  subject: (roomId: string) => `${roomId}/comment/on`,
  reply: (roomId: string, threadId: string) => `${roomId}/comment/reply/${threadId}`,
  revision: (roomId: string, commentId: string) => `${roomId}/comment/revision/${commentId}`,
};

/** A room's comments. What the user writes waits in the room's outbox, in order with their edits. */
export class CommentsModel extends Model<CommentsState> {
  /** What has arrived since the latest listing began, and so may be missing from it. */
  private arrivals = new Map<string, Comment>();

  constructor(
    private readonly roomId: string,
    private readonly outbox: Outbox,
  ) {
    const subject = drafts.get(places.thread(roomId)) ? drafts.get(places.subject(roomId)) : "";
    super({ subject: typeof subject === "string" ? subject : "", writing: false });
  }

  /** Returns the function that stops following. */
  follow(): () => void {
    return this.outbox.onSettled((_, { comment }) => comment && this.receive(comment));
  }

  /** A stream does not replay comments, so call it each time that one opens. */
  async load(): Promise<void> {
    const arrivals = (this.arrivals = new Map<string, Comment>());
    try {
      const listed = await listComments(this.roomId);
      if (arrivals !== this.arrivals) return;
      const stored = new Map(listed.map((comment) => [comment.id, comment]));
      for (const comment of arrivals.values()) keepLatest(stored, comment);
      this.replace(stored);
      this.set({ failure: undefined });
    } catch (failure) {
      if (arrivals === this.arrivals) this.set({ failure });
    }
  }

  receive(comment: Comment): void {
    keepLatest(this.arrivals, comment);
    if (this.state.stored) this.replace(keepLatest(new Map(this.state.stored), comment));
  }

  /** Narrows the list to one part, or with an empty id widens it again. */
  show(subject: string, writing = false): void {
    drafts.set(places.subject(this.roomId), subject || undefined);
    this.set({ subject, writing });
  }

  leave(): void {
    if (!drafts.get(places.thread(this.roomId))) this.show("");
  }

  focused(): void {
    this.set({ writing: false });
  }

  start(on: string, text: string): void {
    this.add({ on, replyTo: "", text }, `Comment ${quote(text)}`);
  }

  reply({ id }: Comment, text: string): void {
    this.add({ on: "", replyTo: id, text }, `Reply ${quote(text)}`);
  }

  reword({ id }: Comment, text: string): void {
    this.outbox.add({ kind: "revise comment", id, text }, `Change a comment to ${quote(text)}`);
  }

  resolve({ id }: Comment, resolved: boolean): void {
    this.outbox.add({ kind: "revise comment", id, resolved }, `${resolved ? "Resolve" : "Reopen"} a thread`);
  }

  async delete({ id }: Comment): Promise<void> {
    await notices.attempt("The comment was not deleted.", async () => {
      await deleteComment(this.roomId, id);
      await this.load();
    });
  }

  /** What was being typed in a thread that has gone moves to the box for a new one. */
  private replace(stored: ReadonlyMap<string, Comment>): void {
    const before = this.state.stored;
    const left = [...stored.values()].filter(({ deleted }) => !deleted);
    const [texts, threads] = [
      new Set(left.map(({ id }) => id)),
      new Set(left.map((it) => it.replyTo || it.id)),
    ];
    this.set({ stored });
    const rescueAll = (prefix: string, remains: (id: string) => boolean) => {
      for (const place of drafts.under(prefix)) {
        const id = place.slice(prefix.length);
        if (!remains(id)) this.rescue(place, before?.get(id)?.on ?? "");
      }
    };
    rescueAll(places.revision(this.roomId, ""), (id) => texts.has(id));
    rescueAll(places.reply(this.roomId, ""), (id) => texts.has(id) || threads.has(id));
  }

  private rescue(place: string, on: string): void {
    const [text, box] = [drafts.get(place), places.thread(this.roomId)];
    drafts.set(box, [drafts.get(box), text].filter(Boolean).join("\n\n"));
    drafts.set(place, undefined);
    this.show(on, true);
    notices.tell("The comment was deleted as you wrote. Your text is in the box for a new thread.");
  }

  private add(fields: Pick<Comment, "on" | "replyTo" | "text">, description: string): void {
    const numbers = [...(this.state.stored?.values() ?? [])].map(({ number }) => number);
    this.outbox.add({ kind: "comment", ...fields, after: Math.max(0, ...numbers) }, description);
  }
}

function keepLatest(comments: Map<string, Comment>, comment: Comment): Map<string, Comment> {
  const held = comments.get(comment.id);
  return held && held.revision > comment.revision ? comments : comments.set(comment.id, comment);
}
