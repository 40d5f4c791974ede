//! What people have done in a room, and who is there.

use charrette_proto::canvas::v1::{Change, ListChangesResponse, UpdatePresenceRequest};

use crate::{client::Client, error::Result};

impl Client {
    /// The first page of a room's log, newest first. Retries.
    pub async fn latest_changes(&self, room_id: &str) -> Result<Vec<Change>> {
        let list = self.get(&["rooms", room_id, "changes"]).query("newestFirst", "true");
        Ok(list.retrying().message::<ListChangesResponse>().await?.changes)
    }

    pub async fn update_presence(&self, request: &UpdatePresenceRequest) -> Result<()> {
        self.post(&["rooms", &request.room_id, "presence"]).body(request)?.send().await.map(drop)
    }
}
