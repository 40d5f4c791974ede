//! Finding out who has built on a change, in a time that does not depend on how old it is.
//!
//! The log is read only from where the room's index of marks ends.

use std::sync::Arc;

use charrette_auth::User;
use charrette_diagram::change::Undo;
use charrette_proto::canvas::v1::{Change, MemberRole, Room};
use charrette_runtime::id;

use super::Rooms;
use crate::error::{Error, Result};
use crate::request::Caller;
use crate::store::person;

/// The index is brought up to date after every so many changes, so that a write does not pay.
const INDEX_INTERVAL: i64 = 64;

impl Rooms {
    pub(super) fn index_marks_if_due(&self, change: &Change) {
        if change.version % INDEX_INTERVAL != 0 {
            return;
        }
        let (store, room_id, version) =
            (self.store.clone(), change.room_id.clone(), change.version);
        tokio::spawn(async move {
            if let Err(error) = store.index_marks(&room_id, version).await {
                tracing::debug!(%error, "the marks were not indexed; the next round or undo will");
            }
        });
    }

    /// An undo with the log read as far as it goes now, before the write joins the room's queue.
    pub async fn read_ahead_for_undo(&self, caller: &Caller, change_id: &str) -> Option<Arc<Undo>> {
        let read_ahead = async {
            let latest = self.access(caller, MemberRole::Editor).await?.version;
            let mut undo = self.begin_undo(caller, change_id).await?;
            if undo.unseen(latest - INDEX_INTERVAL).is_some() {
                // This has work to do only if an earlier release wrote the room, or a round failed.
                let indexed =
                    self.store.index_marks(&caller.room_id, latest - INDEX_INTERVAL).await?;
                undo.skip_to(indexed.min(latest));
            }
            self.observe(caller, &mut undo, latest).await?;
            Ok::<_, Error>(undo)
        };
        // A failure is not reported here: the write may be a repeat, which returns its stored
        // result. If it is not, it reads the log itself and fails the same way.
        read_ahead.await.ok().map(Arc::new)
    }

    /// An undo that knows all that it needs to be applied to `room`.
    pub(super) async fn prepare_undo(
        &self,
        caller: &Caller,
        change_id: &str,
        begun: Option<&Undo>,
        room: &Room,
    ) -> Result<Undo> {
        let mut undo = match begun {
            Some(undo) => undo.clone(),
            None => self.begin_undo(caller, change_id).await?,
        };
        self.observe(caller, &mut undo, room.version).await?;
        if let Some(skipped) = undo.skipped(room) {
            let (room_id, version) = (&caller.room_id, skipped.after_version);
            let own = person(caller.user.as_str(), &caller.client_id);
            let marks = self.store.marks(room_id, &skipped.ids, version, own.as_deref()).await?;
            if skipped.needs_room {
                undo.recall_room(&*self.contents.at(room_id, version, room.version).await?, room);
            }
            undo.recall_marks(marks);
        }
        Ok(undo)
    }

    async fn observe(&self, caller: &Caller, undo: &mut Undo, latest: i64) -> Result<()> {
        while let Some(unseen) = undo.unseen(latest) {
            for later in self.store.oldest_changes(&caller.room_id, unseen).await? {
                undo.observe(&later);
            }
        }
        Ok(())
    }

    async fn begin_undo(&self, caller: &Caller, change_id: &str) -> Result<Undo> {
        let not_found = || Error::ChangeNotFound(change_id.to_owned());
        if !id::is_well_formed(change_id) {
            return Err(not_found());
        }
        let change = self.store.change(&caller.room_id, change_id).await?.ok_or_else(not_found)?;
        // With sign-in off everyone shares one name, and only a client id tells people apart.
        let mut undo = match (caller.user == User::local(), caller.client_id.as_str()) {
            (false, _) => Undo::new(change, Some(caller.user.as_str())),
            (true, "") => Undo::new(change, None),
            (true, client_id) => {
                Undo::new(change, Some(caller.user.as_str())).with_client(client_id)
            }
        };
        while let Some(earlier_id) = undo.untraced() {
            let earlier = self.store.change(&caller.room_id, earlier_id).await?;
            // A change is deleted only with its room.
            undo.trace(&earlier.ok_or(Error::RoomNotFound)?);
        }
        Ok(undo)
    }
}
