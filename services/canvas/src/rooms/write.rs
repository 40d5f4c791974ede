//! The one path by which a room changes: queue, compute, then commit on condition of the version.
//!
//! A change that is slow to compute leaves the queue meanwhile, and joins it again to be stored.
//! If the room has changed by then, it is computed once more, with the layout that it already has.

use std::time::{Duration, Instant};

use charrette_diagram::change::Tally;
use charrette_proto::canvas::v1::{Change, MemberRole};
use charrette_proto::stored_format;
use charrette_proto::time::now_millis;
use charrette_runtime::id;
use futures::future::BoxFuture;
use tokio::time::timeout;

use super::Rooms;
use super::compute::{Computed, Source};
use crate::error::{Error, Result};
use crate::metrics;
use crate::request::Caller;
use crate::store::{Head, Idempotency, require};

/// How long a write keeps trying while other replicas' writes beat it.
const RETRY_TIMEOUT: Duration = Duration::from_secs(30);
/// How long a change that should be quick may compute before it lets the others go first.
const PATIENCE: Duration = Duration::from_millis(50);

/// A requested change.
pub struct Write {
    pub source: Source,
    pub idempotency: Idempotency,
    pub expected_version: Option<i64>,
}

pub(super) enum Admission {
    New(Box<Head>),
    Repeat(Box<(Change, Tally)>),
}

/// How a write's turn in the queue ends.
enum Turn<'a> {
    Stored(Box<(Change, Tally)>),
    StillComputing(BoxFuture<'a, Result<Computed>>),
}

impl Rooms {
    /// Applies a write, or returns what it did the first time.
    #[tracing::instrument(level = "debug", name = "change", skip_all, fields(charrette.room.id = %caller.room_id))]
    pub async fn write(&self, caller: &Caller, write: Write) -> Result<(Change, Tally)> {
        let (change_id, mut computed) = (id::new(), None);
        loop {
            let turn = self.take_turn(caller, &write, &change_id, computed.take());
            match self.queues.in_turn(&caller.room_id, turn).await? {
                Turn::Stored(stored) => return Ok(*stored),
                Turn::StillComputing(computing) => computed = Some(computing.await?),
            }
        }
    }

    /// What a write would do now. Any member may ask.
    #[tracing::instrument(level = "debug", skip_all, fields(charrette.room.id = %caller.room_id))]
    pub async fn preview(&self, caller: &Caller, write: Write) -> Result<(Change, Tally)> {
        let head = self.head(caller).await?;
        check_version(write.expected_version, &head)?;
        let Computed { commit, .. } = self.compute(caller, &write.source, "", head, None).await?;
        Ok((commit.change, commit.tally))
    }

    /// Only the first computation may leave the queue, so that a busy room cannot starve a write.
    async fn take_turn<'a>(
        &'a self,
        caller: &'a Caller,
        write: &'a Write,
        change_id: &'a str,
        computed: Option<Computed>,
    ) -> Result<Turn<'a>> {
        let (mut ready, mut earlier) = computed.map(|it| (it.commit, it.rooms)).unzip();
        let started = Instant::now();
        while started.elapsed() < RETRY_TIMEOUT {
            let head = match self.admit(caller, &write.idempotency).await? {
                Admission::New(head) => *head,
                Admission::Repeat(stored) => return Ok(Turn::Stored(stored)),
            };
            check_version(write.expected_version, &head)?;

            let version = head.info.version;
            let compute = |earlier| self.compute(caller, &write.source, change_id, head, earlier);
            let Computed { commit, rooms } = match (ready.take(), earlier.take()) {
                (Some(commit), Some(rooms)) if rooms.before.version == version => {
                    Computed { commit, rooms }
                }
                (_, Some(rooms)) => compute(Some(rooms)).await?,
                (_, None) => {
                    let mut computing = Box::pin(compute(None));
                    if write.source.job().is_slow() {
                        return Ok(Turn::StillComputing(computing));
                    }
                    match timeout(PATIENCE, &mut computing).await {
                        Ok(computed) => computed?,
                        Err(_) => return Ok(Turn::StillComputing(computing)),
                    }
                }
            };

            let tally = commit.tally;
            // An update or a restore that finds nothing to change makes no version.
            if commit.change.version == version {
                let change = Change { id: String::new(), ..commit.change };
                return Ok(Turn::Stored(Box::new((change, tally))));
            }
            if let Some(change) =
                self.store.commit(commit, &write.idempotency, now_millis()).await?
            {
                metrics::COMMITS.with_label_values(&["stored"]).inc();
                self.feeds.announce(&caller.room_id);
                self.contents.remember(&caller.room_id, rooms.after);
                self.index_marks_if_due(&change);
                return Ok(Turn::Stored(Box::new((change, tally))));
            }
            // Another replica changed the room first.
            metrics::COMMITS.with_label_values(&["lost"]).inc();
            earlier = Some(rooms);
        }
        Err(Error::Contended)
    }

    /// Checks that the caller may change the room, unless this write has already done so.
    pub(super) async fn admit(
        &self,
        caller: &Caller,
        idempotency: &Idempotency,
    ) -> Result<Admission> {
        // Read the version before the receipt. If a duplicate of this request commits in between,
        // either its receipt is found or the version is stale and this commit fails.
        let head = self.store.head(&caller.room_id, &caller.user).await?;
        if let Some(stored) = self.stored_result(caller, idempotency, head.as_ref()).await? {
            return Ok(Admission::Repeat(Box::new(stored)));
        }
        let head = head.ok_or(Error::RoomNotFound)?;
        require(head.info.role(), MemberRole::Editor)?;
        // A format is raised only with the version, which the commit checks.
        if head.format > stored_format::LATEST {
            return Err(Error::NewerFormat);
        }
        Ok(Admission::New(head.into()))
    }

    /// The stored result of an earlier run of this write. Its author gets it even without access.
    async fn stored_result(
        &self,
        Caller { user, room_id, .. }: &Caller,
        idempotency: &Idempotency,
        head: Option<&Head>,
    ) -> Result<Option<(Change, Tally)>> {
        match idempotency {
            Idempotency::Never => Ok(None),
            Idempotency::Request(key) => {
                match self.store.request_receipt(room_id, user, &key.id).await? {
                    Some((change, digest)) => {
                        key.check_repeat(&digest)?;
                        Ok(Some((change, Tally::default())))
                    }
                    None => Ok(None),
                }
            }
            Idempotency::Plan(plan_id) => {
                let is_editor = head.is_some_and(|head| head.info.role() >= MemberRole::Editor);
                let receipt = self.store.plan_receipt(room_id, plan_id).await?;
                Ok(receipt.filter(|(change, _)| is_editor || change.author == user.as_str()))
            }
        }
    }
}

pub(super) fn check_version(expected: Option<i64>, head: &Head) -> Result<()> {
    let current = head.info.version;
    match expected {
        Some(expected) if expected != current => Err(Error::StaleVersion { expected, current }),
        _ => Ok(()),
    }
}
