import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { useInfo } from "../account/context";
import { useName } from "../account/people";
import { type Comment, MemberRole } from "../api/types";
import { useDraft } from "../lib/drafts";
import { ago } from "../lib/format";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { ConfirmDialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { CommentBox } from "./CommentBox";
import { focusList } from "./focus";
import { places } from "./state/CommentsModel";
import { isUnsent } from "./state/threads";

/** One comment, which its author may change. */
export function CommentText({ comment }: { comment: Comment }) {
  const { comments, room } = useWorkspace();
  const { user, signIn } = useInfo();
  const author = useName(comment.author);
  const owner = useModel(room, (state) => state.room?.role === MemberRole.OWNER);
  const place = places.revision(room.id, comment.id);
  const [revision, setRevision] = useDraft<string>(place);
  const [deleting, setDeleting] = useState(false);
  if (comment.deleted) return <li className="muted">This comment was deleted.</li>;

  const [own, unsent] = [comment.author === user, isUnsent(comment)];
  const when = unsent ? "Not sent yet" : ago(comment.createdAt) + (comment.editedAt ? " · edited" : "");
  return (
    <li className="comment">
      <div className="row byline">
        <p className="grow">
          {signIn && <bdi className="choice">{author}</bdi>} <span className="muted">{when}</span>
        </p>
        {own && !unsent && revision === undefined && (
          <IconButton icon={Pencil} label="Edit the comment" onClick={() => setRevision(comment.text)} />
        )}
        {(own || owner) && !unsent && (
          <IconButton icon={Trash2} label="Delete the comment" onClick={() => setDeleting(true)} />
        )}
      </div>
      {revision === undefined ? (
        <p className="prose" dir="auto">
          {comment.text}
        </p>
      ) : (
        <CommentBox
          place={place}
          label="Your comment"
          action="Save"
          onSend={(text) => text !== comment.text && comments.reword(comment, text)}
          onCancel={() => setRevision(undefined)}
        />
      )}
      {deleting && (
        <ConfirmDialog
          title="Delete this comment?"
          action="Delete"
          onConfirm={() => void comments.delete(comment).then(focusList)}
          onClose={() => setDeleting(false)}
        >
          Its text is erased for everyone, and replies to it stay. This cannot be undone.
        </ConfirmDialog>
      )}
    </li>
  );
}
