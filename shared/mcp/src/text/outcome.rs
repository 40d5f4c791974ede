//! A turn's reply as a tool's result.

use charrette_proto::{
    ErrorCode, Reason,
    design::v1::{Decline, Plan, Question},
    session::v1::{DrawResult, Message, Session, message::Detail},
};
use itertools::Itertools;

use super::{
    data::Data,
    plan::{self, Audience},
};
use crate::{
    call::Call,
    failure::{EDITS_ARE_OFF, Failure, Result},
    reply::Reply,
};

/// `before` is the session as it was when the call began.
pub async fn of(
    call: &Call,
    before: &Session,
    message: &Message,
    audience: Audience,
) -> Result<Reply> {
    let reply = |plan_id| call.reply(&before.room_id, plan_id);
    match &message.detail {
        Some(Detail::Plan(plan)) => {
            let mut reply = reply(Some(&plan.id));
            if before.undrawn_plan.as_ref().is_some_and(|earlier| earlier.id != plan.id) {
                reply.say("This replaces the plan that was waiting, which was never drawn.");
            }
            plan::describe(&mut reply, plan, &problems(call, before, plan).await, audience);
            Ok(reply)
        }
        Some(Detail::Result(result)) => Ok(drawn(reply(Some(&result.plan_id)), result)),
        Some(Detail::Questions(round)) => Ok(asked(reply(None), &round.questions)),
        Some(Detail::ErrorCode(code)) => {
            let mut reply = reply(None);
            reply.say("The turn failed, and changed nothing:");
            reply.show(&Data::of(&message.text));
            reply.say(advice(ErrorCode::parse(code)));
            Err(Failure(reply))
        }
        Some(Detail::Answers(_)) | None => said(reply(None), message, audience),
    }
}

/// The plan's own warnings, and those that only a dry run finds, such as a flow that loses steps.
async fn problems(call: &Call, session: &Session, plan: &Plan) -> Vec<String> {
    let found = match call.client.preview(&session.id).await {
        Ok(preview) if preview.plan_id == plan.id => preview.warnings,
        // It has been replaced or drawn already.
        Ok(_) => Vec::new(),
        Err(error) if error.is_for(Reason::NoPlan) => Vec::new(),
        Err(error) => vec![format!("It could not be tried on the room: {error}")],
    };
    plan.warnings.iter().cloned().chain(found).unique().collect()
}

fn drawn(mut reply: Reply, result: &DrawResult) -> Reply {
    let size = plan::size(&[
        (result.node_count as usize, "component"),
        (result.edge_count as usize, "link"),
        (result.edit_count as usize, "edit"),
        (result.flow_count as usize, "flow"),
        (result.decisions.len(), "decision"),
        (result.section_count as usize, "section"),
    ]);
    reply.say(&format!("The plan is drawn, with {size}."));
    let mut data = Data::default();
    data.list("Warnings", result.warnings.clone());
    reply.show(&data);
    reply
}

fn asked(mut reply: Reply, questions: &[Question]) -> Reply {
    let mut data = Data::default();
    for Question { id, question, why, options } in questions {
        data.line(&format!("- questionId {id}: {question} {why}"));
        if !options.is_empty() {
            data.line(&format!("  Suggested: {}", options.join(" | ")));
        }
    }
    reply.say("The designer asks:");
    reply.show(&data);
    reply.say("Call ask_designer with this room and `answers`, in any words, or with `skip`.");
    reply
}

fn said(mut reply: Reply, message: &Message, audience: Audience) -> Result<Reply> {
    if message.decline() == Decline::AddOnly {
        reply.say(EDITS_ARE_OFF);
        return Err(Failure(reply));
    }
    reply.say(match audience {
        Audience::Author => "The proposal would change nothing, so it made no plan:",
        Audience::Reader => "The designer replies:",
    });
    reply.show(&Data::of(if message.markdown.is_empty() {
        &message.text
    } else {
        &message.markdown
    }));
    Ok(reply)
}

fn advice(code: Option<ErrorCode>) -> &'static str {
    match code {
        Some(ErrorCode::UsageLimit | ErrorCode::Busy | ErrorCode::ModelSetup) => {
            "Design it yourself with propose_change, which needs no model, or call again later."
        }
        Some(ErrorCode::Cancelled) => "It was stopped. Call again only if the user still wants it.",
        Some(ErrorCode::RoomGone | ErrorCode::Forbidden) => "Choose a room with list_rooms.",
        Some(ErrorCode::RoomFull) => "Remove something first, or use a new room.",
        Some(ErrorCode::Timeout | ErrorCode::Generic) | None => "Call again, or ask for less.",
    }
}
