//! Views of rooms.

use charrette_proto::canvas::v1::ViewRoomResponse;

use crate::{client::Client, error::Result};

impl Client {
    /// The smaller room that a view such as `around:Checkout` shows. Retries.
    pub async fn view(&self, room_id: &str, view: &str) -> Result<ViewRoomResponse> {
        self.get(&["rooms", room_id, "view"]).query("view", view).retrying().message().await
    }
}
