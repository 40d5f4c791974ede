//! Drops the undrawn plan, and the requirements that came with it.

use tokio::time::timeout_at;

use super::Run;
use crate::{
    rules::{
        self, Settlement,
        reply::{self, Failure},
    },
    runner::retry,
};

impl Run {
    pub(super) async fn discard(&self, text: String) -> Settlement {
        let before = &self.session.conversation;
        let read = || self.runner.rooms.room(&self.session.user, &self.session.room_id);
        match timeout_at(self.deadline, retry::canvas(read)).await {
            Ok(Ok(room)) => rules::discarded(before, &room.records, text),
            Ok(Err(refusal)) => reply::failure(self.failure_of(&refusal).await).into(),
            Err(_) => reply::failure(Failure::OutOfTime).into(),
        }
    }
}
