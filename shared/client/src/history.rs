//! A room's log, and going back in it.

use charrette_proto::canvas::v1::{Change, ListChangesResponse, RestoreVersionRequest};

use crate::{
    client::{Client, PAGE_SIZE},
    error::Result,
};

impl Client {
    /// Up to `limit` of a room's changes, newest first and without their deltas. Retries.
    pub async fn history(&self, room_id: &str, limit: usize) -> Result<Vec<Change>> {
        let (mut changes, mut token) = (Vec::new(), String::new());
        loop {
            let list = self.get(&["rooms", room_id, "changes"]).query("newestFirst", "true");
            let list = list.query("brief", "true").query("pageSize", PAGE_SIZE);
            let page: ListChangesResponse =
                list.query("pageToken", &token).retrying().message().await?;
            changes.extend(page.changes);
            token = page.next_page_token;
            if token.is_empty() || changes.len() >= limit {
                changes.truncate(limit);
                return Ok(changes);
            }
        }
    }

    /// Retries if the request has a `request_id`.
    pub async fn restore_version(&self, request: &RestoreVersionRequest) -> Result<Change> {
        let restore = self.post(&["rooms", &request.room_id, "restore"]).body(request)?;
        restore.retrying_with(&request.request_id).message().await
    }
}
