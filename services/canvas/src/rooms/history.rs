//! Reading a room's log, and comparing its versions.

use std::ops::RangeInclusive;
use std::sync::Arc;

use charrette_diagram::delta;
use charrette_proto::canvas::v1::{
    Change, Difference, ListChangesRequest, ListChangesResponse, MemberRole, Room,
};
use charrette_runtime::page::{self, PageSize};

use super::Rooms;
use crate::error::Result;
use crate::request::{Caller, known_version};
use crate::workers::Job;

/// A page without deltas has room for more than one read of the log gives.
const BRIEF_BATCHES: usize = 8;

/// The older side of a comparison.
#[derive(Clone, Copy, Debug)]
pub struct Baseline<'a> {
    /// The id of another room, or empty for the same one.
    pub against: &'a str,
    /// By default the other room's latest version, or the same room's previous one.
    pub since: Option<i64>,
}

impl Rooms {
    /// A page of changes. Its token is the version of the last change on the page before.
    pub async fn changes(
        &self,
        caller: &Caller,
        request: &ListChangesRequest,
    ) -> Result<ListChangesResponse> {
        let size = PageSize::new(request.page_size);
        let token = page::number_token(&request.page_token)?;
        let latest = self.access(caller, MemberRole::Viewer).await?.version;
        let earliest = known_version(Some(request.after_version), latest)? + 1;
        if token.is_some_and(|version| !(1..=latest).contains(&version)) {
            return Err(page::bad_token().into());
        }
        let (versions, end) = if request.newest_first {
            let last = token.map_or(latest, |version| version - 1);
            ((last - size.limit() + 1).max(earliest)..=last, earliest)
        } else {
            let first = token.map_or(earliest, |version| earliest.max(version + 1));
            (first..=(first + size.limit() - 1).min(latest), latest)
        };
        let mut changes = self.read_page(request, versions).await?;
        // The reading may have ended early too, so the versions say whether a page follows.
        size.cut(&mut changes, |_| String::new());
        let resume_from = changes.last().map(|change| change.version).filter(|&last| last != end);
        let next_page_token = resume_from.map(|version| version.to_string()).unwrap_or_default();
        Ok(ListChangesResponse { changes, next_page_token })
    }

    /// The first of the changes in `versions`, in the order and form that were asked for.
    async fn read_page(
        &self,
        &ListChangesRequest { ref room_id, newest_first, brief, .. }: &ListChangesRequest,
        versions: RangeInclusive<i64>,
    ) -> Result<Vec<Change>> {
        let ((mut first, mut last), mut changes) = (versions.into_inner(), Vec::new());
        for _ in 0..if brief { BRIEF_BATCHES } else { 1 } {
            if first > last {
                break;
            }
            let mut batch;
            if newest_first {
                batch = self.store.newest_changes(room_id, first..=last).await?;
                last -= batch.len() as i64;
            } else {
                batch = self.store.oldest_changes(room_id, first..=last).await?;
                first += batch.len() as i64;
            }
            if brief {
                batch.iter_mut().for_each(delta::strip);
            }
            changes.append(&mut batch);
        }
        Ok(changes)
    }

    /// How the room at `version`, or as it is now, differs from the baseline.
    pub async fn compare(
        &self,
        caller: &Caller,
        baseline: Baseline<'_>,
        version: Option<i64>,
    ) -> Result<Difference> {
        let latest = self.access(caller, MemberRole::Viewer).await?.version;
        let version = known_version(version, latest)?;
        let old = self.baseline(caller, baseline, version).await?;
        let new = self.contents.at(&caller.room_id, version, latest).await?;
        let compare = move || Ok(charrette_difference::compare(&old, &new));
        self.workers.run(Some(&caller.user), Job::Compare, compare).await
    }

    /// The contents to compare the caller's room at `version` with, if the caller may read them.
    pub(super) async fn baseline(
        &self,
        caller: &Caller,
        Baseline { against, since }: Baseline<'_>,
        version: i64,
    ) -> Result<Arc<Room>> {
        let (room, since) = match against {
            "" => (caller.clone(), since.or(Some((version - 1).max(0)))),
            other => (Caller::new(caller.user.clone(), other)?, since),
        };
        let latest = self.access(&room, MemberRole::Viewer).await?.version;
        self.contents.at(&room.room_id, known_version(since, latest)?, latest).await
    }
}
