//! Checking the requests that copy and adopt rooms.

use charrette_diagram::limits::{MAX_LABEL_CHARS, MAX_PROSE_CHARS};
use charrette_difference::{Reasons, Verdict};
use charrette_proto::Reason;
use charrette_proto::canvas::v1::{AdoptRoomRequest, AdoptionDecision, CreateRoomRequest};
use charrette_runtime::input::named_text;
use charrette_runtime::status;

pub fn check_copy(request: &CreateRoomRequest) -> tonic::Result<()> {
    let CreateRoomRequest { from, from_version, copy_members, template, .. } = request;
    if from.is_empty() && (from_version.is_some() || *copy_members) {
        return refuse("from", "fromVersion and copyMembers need from, the room to copy");
    }
    if !from.is_empty() && !template.is_empty() {
        return refuse("template", "a room starts from a template or from another room, not both");
    }
    Ok(())
}

pub fn verdict(request: &AdoptRoomRequest) -> tonic::Result<Verdict> {
    let AdoptRoomRequest { room_id, from, decision, skip_decision, reject, .. } = request;
    if from.is_empty() {
        return refuse("from", "give from, the id of the room to adopt");
    }
    if from == room_id {
        return refuse("from", "a room cannot adopt itself; restore an earlier version instead");
    }
    if *skip_decision && (*reject || decision.is_some()) {
        return refuse("skipDecision", "skipDecision cannot go with decision or reject");
    }
    let AdoptionDecision { title, rationale } = decision.clone().unwrap_or_default();
    named_text("decision.title", "the decision's title", &title, MAX_LABEL_CHARS)?;
    named_text("decision.rationale", "the rationale", &rationale, MAX_PROSE_CHARS)?;
    Ok(match (skip_decision, reject) {
        (true, _) => Verdict::Merge,
        (false, true) => Verdict::Reject(Reasons { title, rationale }),
        (false, false) => Verdict::Adopt(Reasons { title, rationale }),
    })
}

fn refuse<T>(field: &str, message: &str) -> tonic::Result<T> {
    Err(status::invalid_field(Reason::InvalidValue, field, message))
}
