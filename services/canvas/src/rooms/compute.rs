//! Working out what a write does to a room, on a worker.

use std::sync::Arc;

use charrette_auth::User;
use charrette_diagram::change::{self, Outcome, Tally, Undo};
use charrette_difference::Unread;
use charrette_formats::Imported;
use charrette_proto::canvas::v1::{AcceptFindingRequest, Change, Op, Room, op};
use charrette_proto::design::v1::{Brief, Plan};
use charrette_proto::time::{now_millis, timestamp};

use super::Rooms;
use super::adopt::{self, Adoption};
use crate::error::Result;
use crate::layout::{AutoLayout, Transition};
use crate::request::{Caller, known_version};
use crate::store::{Commit, Head};
use crate::workers::Job;

/// What a change is made from. Cloning is cheap, since a lost race computes it again.
#[derive(Clone)]
pub enum Source {
    Ops(Arc<Vec<Op>>),
    Plan(Arc<(Plan, Option<Brief>)>),
    Diagram(Arc<Imported>),
    /// A diagram to update the room from, and the files that are missing from it.
    Update {
        diagram: Arc<Imported>,
        unread: Arc<Unread>,
    },
    Acceptance(Arc<AcceptFindingRequest>),
    Adoption(Arc<Adoption>),
    Undo {
        change_id: String,
        begun: Option<Arc<Undo>>,
    },
    /// The version to go back to.
    Restore(i64),
}

/// A change that can be stored while the room is still as it was before it.
pub(super) struct Computed {
    pub commit: Commit,
    pub rooms: Transition,
}

/// Works out a change from a room and a seed for new ids.
type Rule = Box<dyn FnOnce(&Room, &str, &AutoLayout) -> Result<(Outcome, Tally)> + Send>;

impl Source {
    pub(super) fn job(&self) -> Job {
        match self {
            Self::Ops(ops) => Job::of_ops(ops),
            Self::Plan(planned) => Job::of_plan(&planned.0),
            Self::Diagram(_) | Self::Update { .. } | Self::Adoption(_) => Job::Import,
            Self::Acceptance(_) => Job::Review,
            Self::Undo { .. } | Self::Restore(_) => Job::Undo,
        }
    }
}

impl Rooms {
    /// The change's id seeds the ids of what it adds, so an `earlier` run's layout fits this one.
    pub(super) async fn compute(
        &self,
        caller: &Caller,
        source: &Source,
        change_id: &str,
        head: Head,
        earlier: Option<Transition>,
    ) -> Result<Computed> {
        let version = head.info.version;
        let before = self.contents.at(&caller.room_id, version, version).await?;
        let rule = self.rule(caller, source, &before).await?;
        let job = if earlier.is_some() { Job::Recompute } else { source.job() };
        let (Caller { user, room_id, client_id }, change_id) =
            (caller.clone(), change_id.to_owned());
        let adoption = match source {
            Source::Adoption(adoption) => Some(adoption.clone()),
            _ => None,
        };
        let compute = move || {
            let (Outcome { room, mut change, plan_title }, tally) =
                rule(&before, &change_id, &AutoLayout { earlier })?;
            stamp(&mut change, change_id, &room_id, &user, now_millis());
            change.client_id = client_id;
            if head.has_provisional_title {
                change.room_title = plan_title;
            }
            let commit = Commit::new(change, tally, &room, &head)
                .adopting(adoption.as_ref().map(|it| &it.from));
            Ok(Computed { commit, rooms: Transition { before, after: Arc::new(room) } })
        };
        self.workers.run(Some(&caller.user), job, compute).await
    }

    /// Reads all that a write needs, so that computing it needs no database.
    async fn rule(&self, caller: &Caller, source: &Source, room: &Room) -> Result<Rule> {
        let now = Some(timestamp(now_millis()));
        let untallied = |outcome| (outcome, Tally::default());
        Ok(match source.clone() {
            Source::Ops(ops) => Box::new(move |room, seed, layout| {
                Ok(untallied(change::apply_ops_at(room, &ops, seed, now, layout)?))
            }),
            Source::Plan(planned) => Box::new(move |room, _, layout| {
                let (plan, brief) = &*planned;
                match adopt::already_drawn(room, plan) {
                    Some(outcome) => Ok(untallied(outcome)),
                    None => Ok(change::apply_plan_at(room, plan, brief.as_ref(), now, layout)?),
                }
            }),
            Source::Diagram(imported) => Box::new(move |room, seed, layout| {
                let Imported { room: diagram, warnings } = Imported::clone(&imported);
                Ok(untallied(change::import(room, diagram, warnings, seed, layout)?))
            }),
            Source::Update { diagram, unread } => Box::new(move |room, _, layout| {
                let Imported { room: mut read, warnings } = Imported::clone(&diagram);
                charrette_difference::assume_unchanged(room, &mut read, &unread);
                Ok(untallied(charrette_difference::update(room, &read, warnings, layout)?))
            }),
            Source::Acceptance(request) => Box::new(move |room, seed, layout| {
                let AcceptFindingRequest { rule, ids, reason, .. } = &*request;
                let decision = charrette_review::acceptance(room, rule, ids, reason)?;
                let ops = [Op { op: Some(op::Op::SetDecision(decision)) }];
                Ok(untallied(change::apply_ops_at(room, &ops, seed, now, layout)?))
            }),
            Source::Adoption(adoption) => {
                let base = self.base(&caller.room_id, room, &adoption).await?;
                Box::new(move |room, _, layout| {
                    Ok(untallied(adoption.apply(room, &base, now, layout)?))
                })
            }
            Source::Undo { change_id, begun } => {
                let undo = self.prepare_undo(caller, &change_id, begun.as_deref(), room).await?;
                Box::new(move |room, _, layout| Ok(untallied(undo.apply(room, layout)?)))
            }
            Source::Restore(version) => {
                let version = known_version(Some(version), room.version)?;
                let earlier = self.contents.at(&caller.room_id, version, room.version).await?;
                Box::new(move |room, _, _| Ok(untallied(change::restore(room, &earlier)?)))
            }
        })
    }
}

/// Fills in a change's id, room, author and time.
pub(super) fn stamp(change: &mut Change, id: String, room_id: &str, author: &User, now: i64) {
    change.id = id;
    change.room_id = room_id.to_owned();
    change.author = author.to_string();
    change.created_at = Some(timestamp(now));
}
