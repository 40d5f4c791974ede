import { Check, RotateCcw, Sparkles } from "lucide-react";
import { useInfo } from "../account/context";
import { nameOf, useName } from "../account/people";
import { SubjectKind } from "../api/types";
import { AskButton } from "../conversation/AskButton";
import { useModel } from "../lib/model";
import { notices } from "../lib/notices";
import { useEditable, useWorkspace } from "../room/context";
import { mayEdit } from "../room/state/diagram";
import { IconButton } from "../ui/IconButton";
import { CommentBox } from "./CommentBox";
import { CommentText } from "./CommentText";
import { focusList } from "./focus";
import { places } from "./state/CommentsModel";
import { agentRequest, nounOf, subjectOf } from "./state/subjects";
import { isUnsent, said, type Thread } from "./state/threads";

export function ThreadCard({ thread }: { thread: Thread }) {
  const { first, replies } = thread;
  const workspace = useWorkspace();
  const { comments } = workspace;
  const { user, signIn } = useInfo();
  const room = useModel(workspace.room, (state) => state.predicted);
  const [editable, resolver] = [useEditable(), useName(first.resolvedBy)];
  const subject = subjectOf(room, first);
  const isPart = subject.kind !== SubjectKind.ROOM;
  const mayResolve = (mayEdit(room) || first.author === user) && !isUnsent(first);

  const toggle = () => {
    focusList();
    comments.resolve(first, !first.resolved);
    if (!first.resolved)
      notices.offer("Resolved the thread.", { label: "Reopen", run: () => comments.resolve(first, false) });
  };
  const request = () =>
    agentRequest(
      subject,
      said(thread).map(({ author, text }) => [signIn ? nameOf(author) : "", text]),
    );
  return (
    <article className="comment-thread stack" aria-label={subject.name} data-thread={first.id}>
      <header className="row top">
        <h3 className="grow">
          {isPart && !subject.removed ? (
            <button title="Show it" onClick={() => workspace.showPart(first.on)}>
              {subject.name}
            </button>
          ) : (
            subject.name
          )}{" "}
          <span className="muted">{isPart && `${subject.removed ? "removed " : ""}${nounOf(subject)}`}</span>
        </h3>
        {mayResolve && (
          <IconButton
            icon={first.resolved ? RotateCcw : Check}
            label={first.resolved ? "Reopen" : "Resolve"}
            onClick={toggle}
          />
        )}
      </header>
      <ol className="stack">
        {[first, ...replies].map((comment) => (
          <CommentText key={comment.id} comment={comment} />
        ))}
      </ol>
      {first.resolved && (
        <p className="muted prompt-note">Resolved{signIn && resolver && ` by ${resolver}`}</p>
      )}
      {!isUnsent(first) && (
        <CommentBox
          place={places.reply(workspace.room.id, first.id)}
          label={first.resolved ? "Reply and reopen" : "Reply"}
          action="Reply"
          onSend={(text) => comments.reply(first, text)}
        />
      )}
      {editable && !first.resolved && (
        <div className="row">
          <AskButton className="button quiet small" request={request}>
            <Sparkles /> Hand to the agent
          </AskButton>
        </div>
      )}
    </article>
  );
}
