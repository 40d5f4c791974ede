//! Why a tool failed, and what the caller should change.

use charrette_client::Error;
use charrette_proto::Reason;

use crate::{reply::Reply, text::data::Data};

pub type Result<T> = std::result::Result<T, Failure>;

pub const EDITS_ARE_OFF: &str = "The user has turned off \"Allow edits\" in the browser, in the \
    conversation \"Coding agent\". Until they turn it on, a plan may only add: no `edits`, and no \
    flow or section in place of one that a person wrote. Ask them, or propose only additions.";

/// It becomes a result with `isError`, which the caller's model reads.
#[derive(Debug)]
pub struct Failure(pub Reply);

impl Failure {
    /// Nothing that a room's users wrote may be in `advice`.
    pub fn new(advice: impl AsRef<str>) -> Self {
        let mut reply = Reply::default();
        reply.say(advice.as_ref());
        Self(reply)
    }

    /// The cause may quote a room or a file, so it is marked as data.
    pub fn caused_by(cause: &str, advice: &str) -> Self {
        let mut failure = Self::new("The call failed:");
        failure.0.show(&Data::of(cause));
        failure.0.say(advice);
        failure
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::caused_by(&error.to_string(), advice(&error))
    }
}

fn advice(error: &Error) -> &'static str {
    const FIND_THE_ROOM: &str = "Give `room` an id from list_rooms.";
    const WAIT: &str = "Wait a few seconds, then repeat the same call, which is safe.";
    let refusal = match error {
        Error::UnknownRoom { .. } => return FIND_THE_ROOM,
        Error::Unauthenticated(_) => return "Ask the user to give this server a new token.",
        Error::Refused(refusal) => refusal,
        _ => return "Repeat the call. If it fails again, ask the user to check the server.",
    };
    match Reason::from_str_name(&refusal.reason) {
        Some(Reason::RoomNotFound) => FIND_THE_ROOM,
        Some(Reason::Forbidden) => {
            "The user may only view this room. Ask its owner to make them an editor, or leave \
             `room` out to work in a new one."
        }
        Some(Reason::EditsNotAllowed) => EDITS_ARE_OFF,
        Some(Reason::NoOpenQuestions | Reason::NoMessage) => "Send a `message` instead.",
        Some(Reason::UnknownQuestion) => "Use the ids that came with the latest questions.",
        Some(Reason::RoomFull) => "Remove something first, or use a new room.",
        Some(Reason::TurnRunning) => WAIT,
        _ if refusal.status == 429 || refusal.status.is_server_error() => WAIT,
        _ => "Correct that, and call again.",
    }
}
