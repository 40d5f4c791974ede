//! What a thread is about, and who may do what to a comment.

use charrette_diagram::subjects::{self, Subject};
use charrette_diagram::{Error as RuleError, quote};
use charrette_proto::canvas::v1::{Comment, MemberRole, Room, SubjectKind};
use charrette_proto::time::Timestamp;

use crate::error::{Error, Result};

/// The member who acts on a comment.
#[derive(Clone, Copy)]
pub struct Actor<'a> {
    pub user: &'a str,
    pub role: MemberRole,
}

/// An empty comment that starts a thread on the element with this id, or on the room for none.
pub fn thread_on(room: &Room, id: &str) -> Result<Comment> {
    if id.is_empty() {
        return Ok(Comment { on_kind: SubjectKind::Room.into(), ..Comment::default() });
    }
    let unknown = || RuleError::UnknownId(format!("the room has no {} to comment on", quote(id)));
    let Subject { kind, name, .. } = subjects::with_id(room, id).ok_or_else(unknown)?;
    Ok(Comment { on: id.into(), on_kind: kind.into(), on_name: name, ..Comment::default() })
}

/// An empty reply in the thread that `first` starts. `asked_on` may repeat what it is about.
pub fn reply_to(first: Comment, asked_on: &str) -> Result<Comment> {
    let Comment { id, on, on_kind, on_name, .. } = first;
    if !asked_on.is_empty() && asked_on != on {
        return Err(
            RuleError::Invalid("a reply is about the same thing as its thread".into()).into()
        );
    }
    Ok(Comment { reply_to: id, on, on_kind, on_name, ..Comment::default() })
}

pub fn edit(comment: &mut Comment, actor: Actor<'_>, text: String, now: Timestamp) -> Result<()> {
    if comment.deleted {
        return Err(Error::CommentNotFound);
    }
    if comment.author != actor.user {
        return Err(Error::NotAuthor("only its author may edit a comment"));
    }
    if comment.text != text {
        (comment.text, comment.edited_at) = (text, Some(now));
    }
    Ok(())
}

pub fn resolve(comment: &mut Comment, actor: Actor<'_>, resolved: bool) -> Result<()> {
    if !comment.reply_to.is_empty() {
        let cause = "a thread is resolved by its first comment, not by a reply";
        return Err(RuleError::Invalid(cause.into()).into());
    }
    if comment.author != actor.user && actor.role < MemberRole::Editor {
        return Err(Error::NotAuthor(
            "only editors and whoever started a thread may resolve or reopen it",
        ));
    }
    if comment.resolved != resolved {
        set_resolved(comment, resolved.then_some(actor.user));
    }
    Ok(())
}

/// Closes a thread in a user's name, or with none reopens it.
pub fn set_resolved(first: &mut Comment, by: Option<&str>) {
    (first.resolved, first.resolved_by) = (by.is_some(), by.unwrap_or_default().into());
}

pub fn delete(comment: &mut Comment, actor: Actor<'_>) -> Result<()> {
    if comment.author != actor.user && actor.role < MemberRole::Owner {
        return Err(Error::NotAuthor("only its author and the room's owner may delete a comment"));
    }
    (comment.deleted, comment.text) = (true, String::new());
    Ok(())
}
