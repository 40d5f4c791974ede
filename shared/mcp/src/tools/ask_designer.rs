//! `ask_designer`.

use charrette_proto::{
    design::v1::{Answer, Answers},
    session::v1::{Skip, TypedMessage, start_turn_request::Input},
};
use serde::Deserialize;

use crate::{
    call::Call,
    conversation::{self, Sessions},
    failure::{Failure, Result},
    reply::Reply,
    room::{NewRoom, RETRY_SECONDS, Target},
    text::{outcome, plan::Audience},
    turn,
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Arguments {
    room: String,
    title: String,
    message: String,
    answers: Vec<Answer>,
    skip: bool,
}

pub async fn run(call: &Call, arguments: Arguments) -> Result<Reply> {
    let Arguments { room, title, message, answers, skip } = arguments;
    let key = serde_json::json!([message, answers, skip]).to_string();
    let input = match (!message.trim().is_empty(), !answers.is_empty(), skip) {
        (true, false, false) => Input::Message(TypedMessage { text: message.clone() }),
        (false, true, false) => Input::Answers(Answers { answers }),
        (false, false, true) => Input::Skip(Skip {}),
        _ => return Err(Failure::new("Give exactly one of `message`, `answers` and `skip`.")),
    };
    let is_about_questions = !matches!(input, Input::Message(_));
    if is_about_questions && room.trim().is_empty() {
        return Err(Failure::new("Give the `room` that the questions came with."));
    }

    let new = NewRoom {
        title: &title,
        subject: message.trim().lines().next().unwrap_or_default(),
        is_provisional: true,
        key: &key,
        reuse_for: RETRY_SECONDS,
    };
    let target = Target::open(call, &room, new).await?;
    let sessions = Sessions::of(call, &target.room.id).await?;
    let asking = sessions.ours().find(|it| is_about_questions && !it.open_questions.is_empty());
    let session = match asking.or_else(|| sessions.ours().next()) {
        Some(session) => session.clone(),
        None => sessions.start(call).await?,
    };

    let key = format!("{} {key}", session.allow_edits);
    let replied = turn::run(call, &session, input, &key).await;
    if let Err(error) = &replied {
        target.abandon_if_invalid(call, error).await;
    }
    let message = replied?;
    conversation::notify_tabs(call, &target.room.id).await;
    outcome::of(call, &session, &message, Audience::Reader).await
}
