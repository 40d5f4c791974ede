//! `apply_plan`.

use charrette_proto::{
    Reason,
    session::v1::{Generate, start_turn_request::Input},
};
use serde::Deserialize;

use crate::{
    call::Call,
    conversation::Sessions,
    failure::{Failure, Result},
    reply::Reply,
    room,
    text::{outcome, plan::Audience},
    turn,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arguments {
    room: String,
    plan: String,
}

pub async fn run(call: &Call, Arguments { room, plan }: Arguments) -> Result<Reply> {
    let (room_id, plan_id) = (room::find(call, &room).await?, plan.trim());
    let mut sessions = Sessions::of(call, &room_id).await?;
    if let Some(session) = sessions.awaiting(plan_id) {
        let input = Input::Generate(Generate { plan_id: plan_id.into(), expected_version: None });
        match turn::run(call, session, input, plan_id).await {
            Ok(message) => return outcome::of(call, session, &message, Audience::Author).await,
            // The user may be drawing it in the browser at this moment.
            Err(error) if error.is_for(Reason::TurnRunning) => {
                if let Some(turn) = call.client.session(&session.id).await?.active_turn {
                    call.client.wait_for_turn(&session.id, &turn.id).await?;
                }
            }
            Err(error) if error.is_for(Reason::NoPlan) || error.is_for(Reason::StalePlan) => {}
            Err(error) => return Err(error.into()),
        }
        sessions = Sessions::of(call, &room_id).await?;
    }

    let room = call.client.room(&room_id).await?;
    if room.records.iter().any(|record| record.plan_id == plan_id) {
        let mut reply = call.reply(&room_id, Some(plan_id));
        reply.say("This plan is already drawn, so nothing was drawn again.");
        return Ok(reply);
    }
    if sessions.awaiting(plan_id).is_some() {
        return Err(Failure::new("The conversation was busy, so nothing was drawn. Call again."));
    }
    let waiting = sessions.ours().find_map(|session| session.undrawn_plan.as_ref());
    let mut reply = call.reply(&room_id, waiting.map(|plan| plan.id.as_str()));
    reply.say("Nothing was drawn: that is not a waiting plan. It may have been replaced, discarded or undone.");
    reply.say(match waiting {
        Some(_) => {
            "The plan named above is waiting. Apply it if it is yours, or else propose again."
        }
        None => "Call read_design to see the room, then propose again.",
    });
    Err(Failure(reply))
}
