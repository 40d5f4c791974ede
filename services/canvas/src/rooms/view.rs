//! Laying out a view of a room.

use charrette_layout::Automatic;
use charrette_proto::canvas::v1::ViewRoomResponse;
use charrette_view::{Request, resolve, select};

use super::Rooms;
use crate::error::Result;
use crate::request::Caller;
use crate::workers::Job;

impl Rooms {
    /// Selecting is quick for any room. What is selected decides the lane for its layout.
    pub async fn view(
        &self,
        caller: &Caller,
        version: Option<i64>,
        request: Request,
    ) -> Result<ViewRoomResponse> {
        let (room, user) = (self.get(caller, version).await?, Some(&caller.user));
        let selection = move || Ok(select(&room, resolve(&room, &request)?));
        let mut shown = self.workers.run(user, Job::View, selection).await?;
        let job = Job::of_view(&shown.room);
        let layout = move || {
            shown.lay_out(&Automatic);
            Ok(shown.into())
        };
        self.workers.run(user, job, layout).await
    }
}
