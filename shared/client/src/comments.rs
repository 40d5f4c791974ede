//! A room's comments.

use charrette_proto::canvas::v1::{
    Comment, CreateCommentRequest, ListCommentsResponse, UpdateCommentRequest,
};
use reqwest::Method;

use crate::{
    client::{Client, PAGE_SIZE},
    error::Result,
};

/// A comment and the replies to it, oldest first.
#[derive(Clone, Debug)]
pub struct Thread {
    pub first: Comment,
    pub replies: Vec<Comment>,
}

impl Thread {
    /// Sorts comments that are oldest first into their threads.
    pub fn all_in(comments: Vec<Comment>) -> Vec<Self> {
        let mut threads: Vec<Self> = Vec::new();
        for comment in comments {
            match threads.iter_mut().rfind(|thread| thread.first.id == comment.reply_to) {
                Some(thread) => thread.replies.push(comment),
                None => threads.push(Self { first: comment, replies: Vec::new() }),
            }
        }
        threads
    }

    /// The ids of those who wrote in it or resolved it.
    pub fn users(&self) -> impl Iterator<Item = &str> {
        let authors = self.replies.iter().map(|reply| reply.author.as_str());
        [self.first.author.as_str(), &self.first.resolved_by].into_iter().chain(authors)
    }
}

impl Client {
    /// A room's comments from every page, oldest first. `resolved` picks threads by that. Retries.
    pub async fn comments(&self, room_id: &str, resolved: Option<bool>) -> Result<Vec<Comment>> {
        let resolved = resolved.map(|it| it.to_string()).unwrap_or_default();
        let (mut comments, mut token) = (Vec::new(), String::new());
        loop {
            let list = self.get(&["rooms", room_id, "comments"]).query("pageSize", PAGE_SIZE);
            let list = list.query("pageToken", &token).query_if_set("resolved", &resolved);
            let page: ListCommentsResponse = list.retrying().message().await?;
            comments.extend(page.comments);
            token = page.next_page_token;
            if token.is_empty() {
                return Ok(comments);
            }
        }
    }

    /// Retries if the request has a `request_id`.
    pub async fn create_comment(&self, request: &CreateCommentRequest) -> Result<Comment> {
        let create = self.post(&["rooms", &request.room_id, "comments"]).body(request)?;
        create.retrying_with(&request.request_id).message().await
    }

    /// Retries.
    pub async fn update_comment(&self, request: &UpdateCommentRequest) -> Result<Comment> {
        let path = ["rooms", &request.room_id, "comments", &request.comment_id];
        self.request(Method::PATCH, &path).body(request)?.retrying().message().await
    }

    pub async fn delete_comment(&self, room_id: &str, comment_id: &str) -> Result<()> {
        let path = ["rooms", room_id, "comments", comment_id];
        self.request(Method::DELETE, &path).send().await.map(drop)
    }
}
