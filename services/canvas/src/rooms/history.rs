//! Reading a room's log, and comparing its versions.

use std::sync::Arc;

use charrette_proto::canvas::v1::{Difference, ListChangesResponse, MemberRole, Room};
use charrette_runtime::page::{self, PageSize};

use super::Rooms;
use crate::error::Result;
use crate::request::{Caller, known_version};
use crate::workers::Job;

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

    /// How the room at `version`, or as it is now, differs from itself at `since` or just before.
    pub async fn compare(
        &self,
        caller: &Caller,
        since: Option<i64>,
        version: Option<i64>,
    ) -> Result<Difference> {
        let latest = self.access(caller, MemberRole::Viewer).await?.version;
        let version = known_version(version, latest)?;
        let since = known_version(since.or(Some((version - 1).max(0))), latest)?;
        let old = self.contents.at(&caller.room_id, since, latest).await?;
        let new = self.contents.at(&caller.room_id, version, latest).await?;
        let compare = move || Ok(charrette_difference::compare(&old, &new));
        self.workers.run(Some(&caller.user), Job::Compare, compare).await
    }

    /// The room's contents at a version, for a member.
    pub(super) async fn earlier(&self, caller: &Caller, version: i64) -> Result<Arc<Room>> {
        let latest = self.access(caller, MemberRole::Viewer).await?.version;
        self.contents.at(&caller.room_id, known_version(Some(version), latest)?, latest).await
    }
}
