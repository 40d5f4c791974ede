//! Reviews of rooms.

use charrette_proto::{
    canvas::v1::{AcceptFindingRequest, Change},
    design::v1::Review,
};

use crate::{client::Client, error::Result};

impl Client {
    /// `without` is the id or name of a component or group to take as failed, or empty.
    pub async fn review(&self, room_id: &str, without: &str) -> Result<Review> {
        self.get(&["rooms", room_id, "review"]).query("without", without).message().await
    }

    /// Retries if the request has a `request_id`.
    pub async fn accept_finding(&self, request: &AcceptFindingRequest) -> Result<Change> {
        let accept = self.post(&["rooms", &request.room_id, "review", "accept"]).body(request)?;
        accept.retrying_with(&request.request_id).message().await
    }
}
