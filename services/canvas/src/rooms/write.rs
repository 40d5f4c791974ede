//! The one path by which a room changes: queue, compute, then commit on condition of the version.

use std::sync::Arc;
use std::time::{Duration, Instant};

use charrette_auth::User;
use charrette_diagram::change::{self, Outcome, Tally, Undo};
use charrette_formats::{ImportFormat, Imported};
use charrette_proto::canvas::v1::{Change, MemberRole, Op, Room};
use charrette_proto::design::v1::{Brief, Plan};
use charrette_proto::stored_format;
use charrette_proto::time::{now_millis, timestamp};
use charrette_runtime::id;

use super::Rooms;
use crate::error::{Error, Result};
use crate::layout::AutoLayout;
use crate::metrics;
use crate::request::Caller;
use crate::store::{Commit, Head, Idempotency, require};
use crate::workers::Job;

/// How long a write keeps trying while other replicas' writes beat it.
const RETRY_TIMEOUT: Duration = Duration::from_secs(30);

/// A requested change.
pub struct Write {
    pub source: Source,
    pub idempotency: Idempotency,
    pub expected_version: Option<i64>,
}

/// What a change is made from. Cloning is cheap, since a lost race computes it again.
#[derive(Clone)]
pub enum Source {
    Ops(Arc<[Op]>),
    Plan(Arc<(Plan, Option<Brief>)>),
    File { content: Arc<Vec<u8>>, format: Option<ImportFormat>, source: String },
    Undo { change_id: String, begun: Option<Arc<Undo>> },
}

/// Works out a change from a room and a seed for new ids.
type Rule = Box<dyn FnOnce(&Room, &str) -> Result<(Outcome, Tally)> + Send>;

impl Rooms {
    /// Applies a write, or returns what it did the first time.
    #[tracing::instrument(level = "debug", name = "change", skip_all, fields(charrette.room.id = %caller.room_id))]
    pub async fn write(&self, caller: &Caller, write: Write) -> Result<(Change, Tally)> {
        let until_stored = async {
            let started = Instant::now();
            while started.elapsed() < RETRY_TIMEOUT {
                if let Some(done) = self.attempt(caller, &write).await? {
                    return Ok(done);
                }
            }
            Err(Error::Contended)
        };
        self.queues.in_turn(&caller.room_id, until_stored).await
    }

    /// What a write would do now. Any member may ask.
    #[tracing::instrument(level = "debug", skip_all, fields(charrette.room.id = %caller.room_id))]
    pub async fn preview(&self, caller: &Caller, write: Write) -> Result<(Change, Tally)> {
        let head = self.head(caller).await?;
        let (job, rule, room) = self.prepare(caller, &write, head.info.version).await?;
        let (Outcome { mut change, plan_title, .. }, tally) =
            self.workers.run(job, move || rule(&room, "")).await?;
        stamp(&mut change, String::new(), &caller.room_id, &caller.user, now_millis());
        if head.has_provisional_title {
            change.room_title = plan_title;
        }
        Ok((change, tally))
    }

    /// `None` if another replica changed the room first.
    async fn attempt(&self, caller: &Caller, write: &Write) -> Result<Option<(Change, Tally)>> {
        // Read the version before the receipt. If a duplicate of this request commits in between,
        // either its receipt is found or the version is stale and this commit fails.
        let head = self.store.head(&caller.room_id, &caller.user).await?;
        if let Some(stored) = self.stored_result(caller, &write.idempotency, head.as_ref()).await? {
            return Ok(Some(stored));
        }
        let head = head.ok_or(Error::RoomNotFound)?;
        require(head.info.role(), MemberRole::Editor)?;
        // A format is raised only with the version, which the commit checks.
        if head.format > stored_format::LATEST {
            return Err(Error::NewerFormat);
        }

        let (job, rule, before) = self.prepare(caller, write, head.info.version).await?;
        let (Caller { user, room_id }, now) = (caller.clone(), now_millis());
        let compute = move || {
            let change_id = id::new();
            let (Outcome { room, mut change, plan_title }, tally) = rule(&before, &change_id)?;
            stamp(&mut change, change_id, &room_id, &user, now);
            if head.has_provisional_title {
                change.room_title = plan_title;
            }
            Ok((Commit::new(change, tally, &room, &head), room))
        };
        let (commit, after) = self.workers.run(job, compute).await?;

        let tally = commit.tally;
        let Some(change) = self.store.commit(commit, &write.idempotency, now).await? else {
            metrics::COMMITS.with_label_values(&["lost"]).inc();
            return Ok(None);
        };
        metrics::COMMITS.with_label_values(&["stored"]).inc();
        self.feeds.announce(&caller.room_id);
        self.contents.remember(&caller.room_id, Arc::new(after));
        Ok(Some((change, tally)))
    }

    /// The stored result of an earlier run of this write. Its author gets it even without access.
    async fn stored_result(
        &self,
        Caller { user, room_id }: &Caller,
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

    /// Reads all that a write needs, so that computing it needs no database.
    async fn prepare(
        &self,
        caller: &Caller,
        write: &Write,
        version: i64,
    ) -> Result<(Job, Rule, Arc<Room>)> {
        if let Some(expected) = write.expected_version.filter(|&expected| expected != version) {
            return Err(Error::StaleVersion { expected, current: version });
        }
        let now = Some(timestamp(now_millis()));
        let untallied = |outcome| (outcome, Tally::default());
        let (job, rule): (Job, Rule) = match write.source.clone() {
            Source::Ops(ops) => (
                Job::of_ops(&ops),
                Box::new(move |room, seed| {
                    Ok(untallied(change::apply_ops_at(room, &ops, seed, now, &AutoLayout)?))
                }),
            ),
            Source::Plan(planned) => (
                Job::of_plan(&planned.0),
                Box::new(move |room, _| {
                    let (plan, brief) = &*planned;
                    Ok(change::apply_plan_at(room, plan, brief.as_ref(), now, &AutoLayout)?)
                }),
            ),
            Source::File { content, format, source } => (
                Job::Import,
                Box::new(move |room, seed| {
                    let Imported { room: diagram, warnings } =
                        charrette_formats::import_named(&content, format, &source)?;
                    Ok(untallied(change::import(room, diagram, warnings, seed, &AutoLayout)?))
                }),
            ),
            Source::Undo { change_id, begun } => {
                let undo = self.prepare_undo(caller, &change_id, begun.as_deref(), version).await?;
                (Job::Undo, Box::new(move |room, _| Ok(untallied(undo.apply(room, &AutoLayout)?))))
            }
        };
        Ok((job, rule, self.contents.at(&caller.room_id, version, version).await?))
    }
}

/// Fills in a change's id, room, author and time.
pub(super) fn stamp(change: &mut Change, id: String, room_id: &str, author: &User, now: i64) {
    change.id = id;
    change.room_id = room_id.to_owned();
    change.author = author.to_string();
    change.created_at = Some(timestamp(now));
}
