//! Adopting one room into another. `create_room` makes a copy.

use charrette_proto::canvas::v1::{AdoptRoomRequest, AdoptRoomResponse};

use crate::{client::Client, error::Result};

impl Client {
    /// Retries if the request has a `request_id`.
    pub async fn adopt_room(&self, request: &AdoptRoomRequest) -> Result<AdoptRoomResponse> {
        let adopt = self.post(&["rooms", &request.room_id, "adopt"]).body(request)?;
        adopt.retrying_with(&request.request_id).message().await
    }
}
