//! Reviewing a room.

use charrette_proto::design::v1::Review;

use super::Rooms;
use crate::error::Result;
use crate::request::{Caller, known_version};
use crate::workers::Job;

impl Rooms {
    /// `without` names a component or group to treat as failed, or is empty.
    pub async fn review(
        &self,
        caller: &Caller,
        version: Option<i64>,
        without: String,
    ) -> Result<Review> {
        let current = self.head(caller).await?.info.version;
        let room =
            self.contents.at(&caller.room_id, known_version(version, current)?, current).await?;
        let review = move || match without.as_str() {
            "" => Ok(charrette_review::review(&room)),
            part => Ok(charrette_review::review_without(&room, part)?),
        };
        self.workers.run(Some(&caller.user), Job::Review, review).await
    }
}
