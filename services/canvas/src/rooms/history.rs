//! Reading a room's log.

use std::sync::Arc;

use charrette_auth::User;
use charrette_diagram::change::Undo;
use charrette_proto::canvas::v1::{ListChangesResponse, MemberRole};
use charrette_runtime::id;
use charrette_runtime::page::{self, PageSize};

use super::{Rooms, Source, Visit};
use crate::error::{Error, Result};

impl Rooms {
    /// A page of changes. `token` is the version of the last change on the page before.
    pub async fn changes(
        &self,
        visit: &Visit,
        size: PageSize,
        token: Option<i64>,
        newest_first: bool,
    ) -> Result<ListChangesResponse> {
        let latest = self.access(visit, MemberRole::Viewer).await?.version;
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
            (false, true) => self.store.newest_changes(&visit.room_id, versions).await?,
            (false, false) => self.store.oldest_changes(&visit.room_id, versions).await?,
        };
        // The batch may have ended early too, so the versions say whether a page follows.
        size.cut(&mut changes, |_| String::new());
        let end = if newest_first { 1 } else { latest };
        let resume_from = changes.last().map(|change| change.version).filter(|&last| last != end);
        let next_page_token = resume_from.map(|version| version.to_string()).unwrap_or_default();
        Ok(ListChangesResponse { changes, next_page_token })
    }

    /// The source of an undo, with the log read as far as it goes now. That takes long after an
    /// old change, so it is done before the write joins the room's queue.
    pub async fn undoing(&self, visit: &Visit, change_id: String) -> Source {
        let read_ahead = async {
            let latest = self.access(visit, MemberRole::Editor).await?.version;
            self.prepare_undo(visit, &change_id, None, latest).await
        };
        // The write meets any failure again, after it has looked for a first result to repeat.
        let begun = read_ahead.await.ok().map(Arc::new);
        Source::Undo { change_id, begun }
    }

    /// The undoing of a change, having seen what it needs of the log up to `latest`.
    pub(super) async fn prepare_undo(
        &self,
        visit: &Visit,
        change_id: &str,
        begun: Option<&Undo>,
        latest: i64,
    ) -> Result<Undo> {
        let mut undo = match begun {
            Some(undo) => undo.clone(),
            None => self.begin_undo(visit, change_id).await?,
        };
        while let Some(unseen) = undo.unseen(latest) {
            for later in self.store.oldest_changes(&visit.room_id, unseen).await? {
                undo.observe(&later);
            }
        }
        Ok(undo)
    }

    async fn begin_undo(&self, visit: &Visit, change_id: &str) -> Result<Undo> {
        let not_found = || Error::ChangeNotFound(change_id.to_owned());
        if !id::is_well_formed(change_id) {
            return Err(not_found());
        }
        let change = self.store.change(&visit.room_id, change_id).await?.ok_or_else(not_found)?;
        // With sign-in off, everyone on the canvas shares one name.
        let user = Some(&visit.user).filter(|user| **user != User::local());
        Ok(Undo::new(change, user.map(User::as_str)))
    }
}
