//! Plays the user's side of a conversation against the running suite.

use anyhow::bail;
use charrette_proto::{
    ErrorCode,
    canvas::v1::Room,
    design::v1::Question,
    session::v1::{Session, Turn, message::Detail},
};
use serde_json::{Value, json};

use super::case::{self, Case, Decision};
use crate::chat::client::Client;

/// A labelled turn, and what came of it.
#[derive(Debug)]
pub struct Played<'a> {
    pub label: &'a case::Turn,
    /// The session before the turn.
    pub before: Session,
    pub turn: Turn,
    /// The skip that followed questions where only a plan would do. It gives the checks on the
    /// plan, and the later turns, something to work with.
    pub skip: Option<Turn>,
}

pub async fn play<'a>(client: &Client, case: &'a Case) -> anyhow::Result<Vec<Played<'a>>> {
    let session = open(client, case).await?;
    let mut played = Vec::new();
    for label in &case.turns {
        let before: Session = client.get(&["sessions", &session]).json().await?;
        let Some(input) = input(label, &before.open_questions) else { continue };
        let turn = take_turn(client, &session, input).await?;
        let skip = if label.expect == [Decision::Plan] && decision(&turn) == Decision::Ask {
            Some(take_turn(client, &session, json!({"skip": {}})).await?)
        } else {
            None
        };
        played.push(Played { label, before, turn, skip });
    }
    Ok(played)
}

/// Sets the room up, and returns the id of a session in it.
async fn open(client: &Client, case: &Case) -> anyhow::Result<String> {
    let room = json!({"title": case.id, "template": case.template});
    let room: Room = client.post(&["rooms"]).body(&room).json().await?;
    if let Some(note) = &case.note {
        let change = json!({"ops": [{"addNode": {"label": note, "shape": "SHAPE_TEXT"}}]});
        client.post(&["rooms", &room.id, "changes"]).body(&change).send().await?;
    }
    let start = client.post(&["rooms", &room.id, "sessions"]);
    let session: Session = start.body(&json!({"allowEdits": case.allow_edits})).json().await?;
    Ok(session.id)
}

/// Nothing if the turn answers or skips questions and none are open.
fn input(label: &case::Turn, open: &[Question]) -> Option<Value> {
    match (&label.say, &label.answer) {
        (Some(text), _) => Some(json!({"message": {"text": text}})),
        (None, _) if open.is_empty() => None,
        (None, Some(answer)) => {
            let answers = open.iter().map(|open| json!({"questionId": open.id, "answer": answer}));
            Some(json!({"answers": {"answers": answers.collect::<Value>()}}))
        }
        (None, None) => Some(json!({"skip": {}})),
    }
}

async fn take_turn(client: &Client, session: &str, input: Value) -> anyhow::Result<Turn> {
    let request = client.post(&["sessions", session, "turns"]).query("wait", "true");
    let turn: Turn = request.body(&input).json().await?;
    if let Some(reply) = &turn.reply
        && let Some(Detail::ErrorCode(code)) = &reply.detail
        && let Some(ErrorCode::UsageLimit | ErrorCode::ModelSetup) = ErrorCode::parse(code)
    {
        // Every later turn would fail the same way, and say nothing of the model's judgement.
        bail!("the run stopped at {code}: {}", reply.text);
    }
    Ok(turn)
}

pub fn decision(turn: &Turn) -> Decision {
    let Some(reply) = &turn.reply else { return Decision::Error };
    match reply.detail {
        Some(Detail::Questions(_)) => Decision::Ask,
        Some(Detail::Plan(_)) => Decision::Plan,
        Some(Detail::Result(_)) => Decision::Generate,
        Some(Detail::ErrorCode(_) | Detail::Answers(_)) => Decision::Error,
        None if reply.decline.is_some() => Decision::Unsupported,
        None => Decision::Reply,
    }
}
