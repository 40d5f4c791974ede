//! Merging another room, or a copy's file, into a room.

mod base;

use charrette_diagram::change::Outcome;
use charrette_diagram::{delta, limits};
use charrette_difference::{Merge, Verdict};
use charrette_formats::Imported;
use charrette_proto::canvas::v1::{AdoptRoomRequest, Change, ChangeKind, Room};
use charrette_proto::design::v1::Plan;
use charrette_proto::time::Timestamp;

use self::base::{Base, Lineage};
use super::compute::Source;
use super::write::{Admission, Write, check_version};
use super::{Rooms, title_or};
use crate::error::Result;
use crate::layout::AutoLayout;
use crate::request::{Caller, known_version};
use crate::store::{Head, Idempotency};

/// All that a merge needs and that does not depend on the room's version.
pub struct Adoption {
    /// The other room, with its id, title and version.
    pub from: Room,
    lineage: Lineage,
    into_title: String,
    verdict: Verdict,
    /// From reading a file.
    warnings: Vec<String>,
}

impl Adoption {
    /// For the JSON of a copy of the room that `head` is of.
    pub(super) fn of_file(Imported { mut room, warnings }: Imported, head: &Head) -> Result<Self> {
        let copied = room.copied_from.as_ref().map(|original| original.version);
        let copied = known_version(copied, head.info.version)?;
        if room.id.is_empty() {
            room.id = format!("version-{copied}");
        }
        limits::check_id("the file's id", &room.id)?;
        room.title = title_or(&room.title, "a copy").to_owned();
        Ok(Self {
            lineage: Lineage::of_file(&room.id, &head.info.id, copied),
            from: room,
            into_title: head.info.title.clone(),
            verdict: Verdict::Merge,
            warnings,
        })
    }

    pub(super) fn apply(
        &self,
        room: &Room,
        base: &Base,
        now: Option<Timestamp>,
        layout: &AutoLayout,
    ) -> Result<Outcome> {
        let Self { from, into_title, verdict, warnings, .. } = self;
        let merge = Merge { into_title, from, start: base.start(), verdict, now };
        let mut outcome = merge.apply(room, layout)?;
        outcome.change.warnings.splice(..0, warnings.iter().cloned());
        Ok(outcome)
    }
}

impl Rooms {
    pub async fn adopt(
        &self,
        caller: &Caller,
        request: &AdoptRoomRequest,
        verdict: Verdict,
        idempotency: Idempotency,
    ) -> Result<Change> {
        let &AdoptRoomRequest { ref from, from_version, dry_run, expected_version, .. } = request;
        // A repeat is answered even if the other room has since been deleted.
        let head = match dry_run {
            true => self.head(caller).await?,
            false => match self.admit(caller, &idempotency).await? {
                Admission::New(head) => *head,
                Admission::Repeat(stored) => return Ok(stored.0),
            },
        };
        check_version(expected_version, &head)?;

        let other = Caller::new(caller.user.clone(), from)?;
        self.head_to_copy(&other).await?;
        let adoption = Adoption {
            from: self.get(&other, from_version).await?,
            lineage: self.lineage(&caller.room_id, from).await?,
            into_title: head.info.title,
            verdict,
            warnings: Vec::new(),
        };
        let write =
            Write { source: Source::Adoption(adoption.into()), idempotency, expected_version };
        let (change, _) = match dry_run {
            true => self.preview(caller, write).await?,
            false => self.write(caller, write).await?,
        };
        Ok(change)
    }
}

/// A plan that was shared as a copy still waits in the original. If that copy has been adopted,
/// approving the plan as well draws nothing twice.
pub(super) fn already_drawn(room: &Room, plan: &Plan) -> Option<Outcome> {
    let is_recorded = room.records.iter().any(|record| record.plan_id == plan.id);
    (is_recorded && !room.adoptions.is_empty()).then(|| {
        let change = Change {
            kind: ChangeKind::Plan.into(),
            plan_id: plan.id.clone(),
            summary: "Changed nothing.".into(),
            warnings: vec!["The plan is already drawn: it came with an adopted room.".into()],
            ..delta::diff(room, room)
        };
        let room = Room { version: change.version, ..room.clone() };
        Outcome { room, change, plan_title: plan.title.trim().to_owned() }
    })
}
