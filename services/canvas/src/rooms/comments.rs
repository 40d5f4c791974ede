//! Adding, listing, changing and deleting comments.

mod rules;

use charrette_proto::canvas::v1::{
    Comment, CreateCommentRequest, ListCommentsRequest, ListCommentsResponse, MemberRole,
    UpdateCommentRequest,
};
use charrette_proto::time::{now_millis, timestamp};
use charrette_runtime::id;
use charrette_runtime::input::RequestKey;
use charrette_runtime::page::{self, PageSize};

use self::rules::Actor;
use super::Rooms;
use crate::error::Result;
use crate::request::Caller;

impl Rooms {
    pub async fn add_comment(
        &self,
        caller: &Caller,
        request: CreateCommentRequest,
    ) -> Result<Comment> {
        let key = RequestKey::new(&request.request_id, &request)?;
        let version = self.access(caller, MemberRole::Viewer).await?.version;
        let room = self.contents.at(&caller.room_id, version, version).await?;

        let mut writer = self.store.write_comments(&caller.room_id).await?;
        if let Some(key) = &key
            && let Some((first, digest)) = writer.added_by(&caller.user, &key.id).await?
        {
            key.check_repeat(&digest)?;
            return Ok(first);
        }
        let place = if request.reply_to.is_empty() {
            rules::thread_on(&room, &request.on)?
        } else {
            let mut first = writer.get(&request.reply_to).await?;
            if !first.reply_to.is_empty() {
                first = writer.get(&first.reply_to).await?;
            }
            // Nobody would see a reply in a thread that stayed closed.
            if first.resolved {
                rules::set_resolved(&mut first, None);
                writer.update(&mut first).await?;
            }
            rules::reply_to(first, &request.on)?
        };
        let mut comment = Comment {
            id: id::new(),
            room_id: caller.room_id.clone(),
            author: caller.user.to_string(),
            text: request.text,
            ..place
        };
        writer.insert(&mut comment, key.as_ref(), now_millis()).await?;
        writer.commit().await?;
        self.feeds.announce(&caller.room_id);
        Ok(comment)
    }

    pub async fn comments(
        &self,
        caller: &Caller,
        request: &ListCommentsRequest,
    ) -> Result<ListCommentsResponse> {
        let size = PageSize::new(request.page_size);
        let after = page::number_token(&request.page_token)?.unwrap_or(0);
        self.access(caller, MemberRole::Viewer).await?;
        let mut comments = self.store.comments(request, after, size.limit()).await?;
        let next_page_token = size.cut(&mut comments, |comment| comment.number.to_string());
        Ok(ListCommentsResponse { comments, next_page_token })
    }

    pub async fn update_comment(
        &self,
        caller: &Caller,
        UpdateCommentRequest { comment_id, text, resolved, .. }: UpdateCommentRequest,
    ) -> Result<Comment> {
        self.revise_comment(caller, &comment_id, |comment, actor| {
            if let Some(text) = text {
                rules::edit(comment, actor, text, timestamp(now_millis()))?;
            }
            resolved.map_or(Ok(()), |resolved| rules::resolve(comment, actor, resolved))
        })
        .await
    }

    pub async fn delete_comment(&self, caller: &Caller, comment_id: &str) -> Result<()> {
        self.revise_comment(caller, comment_id, rules::delete).await.map(drop)
    }

    /// Stores what `revise` makes of a comment, if that is any different.
    async fn revise_comment(
        &self,
        caller: &Caller,
        comment_id: &str,
        revise: impl FnOnce(&mut Comment, Actor<'_>) -> Result<()>,
    ) -> Result<Comment> {
        let role = self.access(caller, MemberRole::Viewer).await?.role;
        let mut writer = self.store.write_comments(&caller.room_id).await?;
        let before = writer.get(comment_id).await?;
        let mut comment = before.clone();
        revise(&mut comment, Actor { user: caller.user.as_str(), role })?;
        if comment != before {
            writer.update(&mut comment).await?;
            writer.commit().await?;
            self.feeds.announce(&caller.room_id);
        }
        Ok(comment)
    }
}
