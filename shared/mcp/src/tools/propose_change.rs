//! `propose_change`.

use charrette_proto::{
    design::v1::Proposal,
    json::{self, Unknown},
    session::v1::{MessageKind, Session, start_turn_request::Input},
};
use serde::Deserialize;
use serde_json::Value;

use super::wrong_shape;
use crate::{
    call::Call,
    conversation::{self, Sessions},
    failure::{Failure, Result},
    reply::Reply,
    room::{NewRoom, RETRY_SECONDS, Target},
    text::{data::Data, outcome, plan::Audience},
    turn,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arguments {
    #[serde(default)]
    room: String,
    #[serde(default)]
    title: String,
    proposal: Value,
}

pub async fn run(call: &Call, arguments: Arguments) -> Result<Reply> {
    let json = as_json(arguments.proposal);
    let proposal = parse(&json)?;
    let new = NewRoom {
        title: &arguments.title,
        subject: if proposal.title.is_empty() { &proposal.summary } else { &proposal.title },
        is_provisional: true,
        key: &json,
        reuse_for: RETRY_SECONDS,
    };
    let target = Target::open(call, &arguments.room, new).await?;
    let (session, has_left_work) = choose_session(call, &target.room.id).await?;

    // The same proposal means something else once the room or the setting has changed.
    let key = format!("{} {} {json}", target.room.version, session.allow_edits);
    let message = match turn::run(call, &session, Input::Proposal(proposal), &key).await {
        Ok(message) if target.is_new && message.kind() == MessageKind::Text => {
            target.abandon(call).await;
            let mut failure =
                Failure::new("The proposal has nothing to draw, so no room was made.");
            failure.0.show(&Data::of(&message.text));
            failure.0.say("Give it `components`, or name the `room` that it changes.");
            return Err(failure);
        }
        Ok(message) => message,
        Err(error) => {
            target.abandon_if_invalid(call, &error).await;
            return Err(error.into());
        }
    };
    conversation::notify_tabs(call, &target.room.id).await;

    let mut reply = outcome::of(call, &session, &message, Audience::Author).await?;
    if has_left_work {
        reply.say(
            "The earlier conversation has questions, a turn or a designer's plan in progress. They \
             are kept, and this proposal is in a new conversation.",
        );
    }
    Ok(reply)
}

/// Some clients send an object as a string of JSON.
fn as_json(proposal: Value) -> String {
    match proposal {
        Value::String(json) if json.trim_start().starts_with('{') => json,
        other => other.to_string(),
    }
}

fn parse(json: &str) -> Result<Proposal> {
    json::read(json, Unknown::Refuse, |_| {}).map_err(|error| {
        let path = error.path.map(|path| format!(".{path}")).unwrap_or_default();
        wrong_shape("propose_change", &format!("proposal{path}: {}", error.cause))
    })
}

/// The session for a proposal, and whether it is new because the last one is in use.
async fn choose_session(call: &Call, room_id: &str) -> Result<(Session, bool)> {
    let sessions = Sessions::of(call, room_id).await?;
    let Some(latest) = sessions.ours().next() else {
        return Ok((sessions.start(call).await?, false));
    };
    let latest = call.client.session(&latest.id).await?;
    match conversation::is_in_use(&latest) {
        true => Ok((sessions.start(call).await?, true)),
        false => Ok((latest, false)),
    }
}
