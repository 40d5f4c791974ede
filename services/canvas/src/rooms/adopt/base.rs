//! Finding what two rooms last had in common: an adoption in either direction, or else a copy.

use std::sync::Arc;

use charrette_difference::Start;
use charrette_proto::canvas::v1::{Alias, CopiedFrom, Room};

use super::Adoption;
use crate::error::Result;
use crate::rooms::Rooms;
use crate::rooms::copy::AS_COPIED;

/// How far a copy of a copy is followed back.
const MAX_GENERATIONS: usize = 32;
/// Stands for the latest version of a room, which is later than any that was copied.
const LATEST: i64 = i64::MAX;

/// How the other room is related to this one by copying.
pub struct Lineage {
    /// The other room, what it was copied from, and so on, as far as they are not also ours.
    theirs: Vec<CopiedFrom>,
    /// A room and a version of it that hold what both started from.
    fork: Option<(String, i64)>,
}

impl Lineage {
    pub fn of_file(copy_id: &str, original_id: &str, version: i64) -> Self {
        let theirs = vec![CopiedFrom { room_id: copy_id.into(), version: LATEST }];
        Self { theirs, fork: Some((original_id.into(), version)) }
    }
}

/// A [`Start`] that owns its room.
pub enum Base {
    Shared(Arc<Room>, Vec<Alias>),
    Given(Arc<Room>, Vec<Alias>),
    Unrelated,
}

impl Base {
    pub fn start(&self) -> Start<'_> {
        match self {
            Self::Shared(room, aliases) => Start::Shared { room, aliases },
            Self::Given(room, aliases) => Start::Given { room, aliases },
            Self::Unrelated => Start::Unrelated,
        }
    }
}

impl Rooms {
    pub(super) async fn lineage(&self, room_id: &str, other_id: &str) -> Result<Lineage> {
        let (ours, mut theirs) = (self.ancestors(room_id).await?, self.ancestors(other_id).await?);
        let shared = theirs.iter().enumerate().find_map(|(their_place, ancestor)| {
            Some((ours.iter().position(|it| it.room_id == ancestor.room_id)?, their_place))
        });
        let Some((our_place, their_place)) = shared else {
            return Ok(Lineage { theirs, fork: None });
        };
        // The earlier copy of the shared ancestor holds it as it was, even once that is deleted.
        let to_ancestor = match ours[our_place].version < theirs[their_place].version {
            true => &ours[..our_place],
            false => &theirs[..their_place],
        };
        let fork = to_ancestor.last().map(|copy| (copy.room_id.clone(), AS_COPIED));
        theirs.truncate(their_place.max(1));
        Ok(Lineage { theirs, fork })
    }

    /// A room, what it was copied from, and so on.
    async fn ancestors(&self, room_id: &str) -> Result<Vec<CopiedFrom>> {
        let mut next = Some(CopiedFrom { room_id: room_id.into(), version: LATEST });
        let mut ancestors = Vec::new();
        while let Some(room) = next.filter(|_| ancestors.len() <= MAX_GENERATIONS) {
            next = self.store.copied_from(&room.room_id).await?;
            ancestors.push(room);
        }
        Ok(ancestors)
    }

    /// Adoptions are part of a room's contents, so one that was undone does not count.
    pub(in crate::rooms) async fn base(
        &self,
        room_id: &str,
        room: &Room,
        Adoption { from, lineage, .. }: &Adoption,
    ) -> Result<Base> {
        let taken = lineage.theirs.iter().find_map(|CopiedFrom { room_id, version }| {
            room.adoptions.iter().find(|it| it.from == *room_id && it.from_version <= *version)
        });
        let since = taken.map_or(1, |taken| taken.version);
        let given = (from.adoptions.iter())
            .find(|it| it.from == room_id && (since..=room.version).contains(&it.from_version));
        if let Some(given) = given {
            let base = self.contents.at(room_id, given.from_version, room.version).await?;
            return Ok(Base::Given(base, given.aliases.clone()));
        }
        if let Some(taken) = taken
            && let Some(base) = self.store.adopted(room_id, taken).await?
        {
            return Ok(Base::Shared(base.into(), taken.aliases.clone()));
        }
        let Some((fork_id, version)) = &lineage.fork else { return Ok(Base::Unrelated) };
        Ok(Base::Shared(self.contents.at(fork_id, *version, LATEST).await?, Vec::new()))
    }
}
