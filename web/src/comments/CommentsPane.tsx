import "./comments.css";
import { X } from "lucide-react";
import { type FocusEvent, useEffect, useRef, useState } from "react";
import { drafts } from "../lib/drafts";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { Failure } from "../ui/Failure";
import { IconButton } from "../ui/IconButton";
import { Section } from "../ui/Section";
import { CommentBox } from "./CommentBox";
import { focusAtEnd } from "./focus";
import { useThreads } from "./hooks";
import { places } from "./state/CommentsModel";
import { findSubject, nounOf } from "./state/subjects";
import type { Thread } from "./state/threads";
import { ThreadCard } from "./ThreadCard";

/** The room's threads, the newest first, under the box for another. */
export function CommentsPane() {
  const { room, comments, panes } = useWorkspace();
  const { stored, failure, subject } = useModel(comments, (state) => state);
  const threads = useThreads()
    .filter(({ first }) => !subject || first.on === subject)
    .reverse();
  // A thread stays where it is while someone writes in it, and does not fold away with a reply half written.
  const [writing, setWriting] = useState<{ id?: string; folded: boolean }>({ folded: false });
  const isFolded = ({ first: { id, resolved } }: Thread) =>
    id === writing.id ? writing.folded && resolved : resolved && !drafts.get(places.reply(room.id, id));
  const [open, resolved] = [threads.filter((thread) => !isFolded(thread)), threads.filter(isFolded)];
  const onFocus = ({ target }: FocusEvent) => {
    const id = target.closest("textarea")?.closest<HTMLElement>("[data-thread]")?.dataset.thread;
    setWriting({ id, folded: target.closest("details") !== null });
  };
  const cards = (some: Thread[]) =>
    some.map((thread) => <ThreadCard key={thread.first.id} thread={thread} />);
  return (
    <section className="comments" aria-label="Comments">
      <header className="pane-header row">
        <h2 className="grow">Comments</h2>
        <IconButton
          icon={X}
          className="wide-only"
          label="Close the comments"
          onClick={() => panes.closeAside()}
        />
      </header>
      <div className="comments-body stack loose" tabIndex={0} onFocus={onFocus}>
        <NewThread />
        {!stored && failure !== undefined && <Failure error={failure} onRetry={() => void comments.load()} />}
        {cards(open)}
        {stored && open.length === 0 && !subject && (
          <p className="empty">
            No thread is open. To start one on a component, a connection, a flow or a decision, choose its
            Comment button.
          </p>
        )}
        <Section title="Resolved" size={resolved.length}>
          <div className="stack loose">{cards(resolved)}</div>
        </Section>
      </div>
    </section>
  );
}

function NewThread() {
  const { comments, room } = useWorkspace();
  const { subject: id, writing } = useModel(comments, (state) => state);
  const subject = findSubject(
    useModel(room, (state) => state.predicted),
    id,
  );
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!writing) return;
    focusAtEnd(frame.current?.querySelector("textarea"));
    comments.focused();
  }, [comments, writing]);
  const label = id && subject ? `Comment on this ${nounOf(subject)}` : "Comment on the whole design";
  return (
    <div ref={frame} className="stack">
      {id && (
        <div className="row top">
          <p className="grow prose">
            {subject ? <strong>{subject.name}</strong> : "What you were commenting on has been removed."}
          </p>
          <button className="link" onClick={() => comments.show("")}>
            All comments
          </button>
        </div>
      )}
      <CommentBox
        place={places.thread(room.id)}
        label={label}
        action="Comment"
        onSend={(text) => {
          comments.start(subject ? id : "", text);
          if (!subject) comments.show("");
        }}
      />
    </div>
  );
}
