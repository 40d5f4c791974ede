//! Plays the user's side of a conversation against the running suite.

use anyhow::bail;
use charrette_client::Client;
use charrette_proto::{
    ErrorCode,
    canvas::v1::{self as canvas, ApplyChangeRequest, CreateRoomRequest, op::Op},
    design::v1::{Answer, Answers, Question},
    diagram::v1::{Node, Shape},
    session::v1::{
        CreateSessionRequest, Session, Skip, StartTurnRequest, Turn, TypedMessage, message::Detail,
        start_turn_request::Input,
    },
};

use super::case::{self, Case, Decision};

/// A labelled turn, and what came of it.
#[derive(Debug)]
pub struct Played<'a> {
    pub label: &'a case::Turn,
    /// The session before the turn.
    pub before: Session,
    pub turn: Turn,
    /// If a plan was expected and questions came, the turn that skipped them. Its plan is the one
    /// that is checked, and that later turns build on.
    pub skip: Option<Turn>,
}

pub async fn play<'a>(client: &Client, case: &'a Case) -> anyhow::Result<Vec<Played<'a>>> {
    let session = open(client, case).await?;
    let mut played = Vec::new();
    for label in &case.turns {
        let before = client.session(&session).await?;
        let Some(input) = input(label, &before.open_questions) else { continue };
        let turn = take_turn(client, &session, input).await?;
        let skip = if label.expect == [Decision::Plan] && decision(&turn) == Decision::Ask {
            Some(take_turn(client, &session, Input::Skip(Skip {})).await?)
        } else {
            None
        };
        played.push(Played { label, before, turn, skip });
    }
    Ok(played)
}

/// Sets the room up, and returns the id of a session in it.
async fn open(client: &Client, case: &Case) -> anyhow::Result<String> {
    let (title, template) = (case.id.clone(), case.template.clone());
    let room =
        client.create_room(&CreateRoomRequest { title, template, ..Default::default() }).await?;
    if let Some(note) = &case.note {
        let note = Node { label: note.clone(), shape: Shape::Text.into(), ..Node::default() };
        let ops = vec![canvas::Op { op: Some(Op::AddNode(note)) }];
        let change = ApplyChangeRequest { room_id: room.id.clone(), ops, ..Default::default() };
        client.apply_change(&change).await?;
    }
    let request = CreateSessionRequest {
        room_id: room.id,
        allow_edits: case.allow_edits,
        ..Default::default()
    };
    Ok(client.create_session(&request).await?.id)
}

/// Nothing if the turn answers or skips questions and none are open.
fn input(label: &case::Turn, open: &[Question]) -> Option<Input> {
    match (&label.say, &label.answer) {
        (Some(text), _) => Some(Input::Message(TypedMessage { text: text.clone() })),
        (None, _) if open.is_empty() => None,
        (None, Some(answer)) => {
            let answers = open.iter().map(|question| Answer {
                question_id: question.id.clone(),
                answer: answer.clone(),
                ..Answer::default()
            });
            Some(Input::Answers(Answers { answers: answers.collect() }))
        }
        (None, None) => Some(Input::Skip(Skip {})),
    }
}

async fn take_turn(client: &Client, session: &str, input: Input) -> anyhow::Result<Turn> {
    let request = StartTurnRequest {
        session_id: session.into(),
        input: Some(input),
        wait: true,
        ..Default::default()
    };
    let turn = client.start_turn(&request).await?;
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
