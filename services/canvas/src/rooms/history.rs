//! Reading a room's log.

use charrette_proto::canvas::v1::{ListChangesResponse, MemberRole};
use charrette_runtime::page::{self, PageSize};

use super::Rooms;
use crate::error::Result;
use crate::request::Caller;

impl Rooms {
    /// A page of changes. `token` is the version of the last change on the page before.
    pub async fn changes(
        &self,
        caller: &Caller,
        size: PageSize,
        token: Option<i64>,
        newest_first: bool,
    ) -> Result<ListChangesResponse> {
        let latest = self.access(caller, MemberRole::Viewer).await?.version;
        if token.is_some_and(|version| !(1..=latest).contains(&version)) {
            return Err(page::bad_token().into());
        }
        let versions = if newest_first {
            let last = token.map_or(latest, |version| version - 1);
            (last - size.limit() + 1).max(1)..=last
        } else {
            let first = token.unwrap_or(0) + 1;
            first..=(first + size.limit() - 1).min(latest)
        };
        let mut changes = match (versions.is_empty(), newest_first) {
            (true, _) => Vec::new(),
            (false, true) => self.store.newest_changes(&caller.room_id, versions).await?,
            (false, false) => self.store.oldest_changes(&caller.room_id, versions).await?,
        };
        // The batch may have ended early too, so the versions say whether a page follows.
        size.cut(&mut changes, |_| String::new());
        let end = if newest_first { 1 } else { latest };
        let resume_from = changes.last().map(|change| change.version).filter(|&last| last != end);
        let next_page_token = resume_from.map(|version| version.to_string()).unwrap_or_default();
        Ok(ListChangesResponse { changes, next_page_token })
    }
}
