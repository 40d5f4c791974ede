//! Draws the plan that the user was shown, in the room as it was when they were shown it.

use anyhow::{Context, bail, ensure};
use charrette_proto::{
    ErrorCode, Reason,
    design::v1::Plan,
    session::v1::{Generate, Message, message::Detail, start_turn_request::Input},
};

use super::{conversation::Conversation, outcome::removes_something};

/// How often a plan is tried when there is nobody to ask.
const ATTEMPTS: usize = 5;

/// The reply, or `None` if what was shown is out of date. What changed has then been shown.
pub async fn draw(chat: &mut Conversation) -> anyhow::Result<Option<Message>> {
    let plan = chat.undrawn_plan().context("there is no plan to draw")?;
    ensure!(
        chat.allows_edits() || !needs_edits(plan),
        "nothing was drawn: the plan changes what is on the canvas, which needs --allow-edits"
    );
    let Some(shown) = chat.shown_outcome().filter(|shown| shown.plan_id == plan.id) else {
        return chat.preview_again().await.map(|()| None);
    };
    let version = shown.room_version;
    let approval = Generate { plan_id: plan.id.clone(), expected_version: Some(version) };
    let drawn = chat.turn(Input::Generate(approval)).await;
    let is_conflict = match &drawn {
        Err(error) => is_stale(error) && chat.undrawn_plan().is_some(),
        // A change that lands after the turn is accepted fails it, with no code of its own.
        Ok(reply) => failed_without_cause(reply) && chat.room().await?.version != version,
    };
    if is_conflict { chat.preview_again().await.map(|()| None) } else { drawn.map(Some) }
}

/// With nobody to ask again, goes on after a conflict only with the same plan, if it removes nothing.
pub async fn draw_unasked(chat: &mut Conversation) -> anyhow::Result<Message> {
    let approved = chat.shown_plan_id().to_owned();
    for _ in 0..ATTEMPTS {
        if let Some(reply) = draw(chat).await? {
            return Ok(reply);
        }
        let plan = chat.undrawn_plan().filter(|plan| plan.id == approved);
        let plan = plan.context("nothing was drawn: the plan was replaced elsewhere")?;
        ensure!(
            !removes_something(plan)
                && chat.shown_outcome().is_some_and(|it| it.removals.is_empty()),
            "nothing was drawn: the room has changed, and the plan removes something; \
             check it, then draw it with --continue"
        );
    }
    bail!("nothing was drawn: the room changed during each of {ATTEMPTS} attempts")
}

fn needs_edits(plan: &Plan) -> bool {
    let flows = plan.planned_flows.iter().filter_map(|it| Some(&it.replaces.as_ref()?.plan_id));
    let sections = plan.sections.iter().filter_map(|it| Some(&it.replaces.as_ref()?.plan_id));
    !plan.edits.is_empty() || flows.chain(sections).any(String::is_empty)
}

fn is_stale(error: &anyhow::Error) -> bool {
    let error = error.downcast_ref::<charrette_client::Error>();
    error.is_some_and(|it| it.is_for(Reason::StaleVersion) || it.is_for(Reason::StalePlan))
}

fn failed_without_cause(reply: &Message) -> bool {
    matches!(&reply.detail, Some(Detail::ErrorCode(code)) if ErrorCode::parse(code) == Some(ErrorCode::Generic))
}
