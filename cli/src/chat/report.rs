//! What `chat --json` prints when the chat ends, however it went.

use charrette_proto::{
    design::v1::{Plan, Question},
    session::v1::{Author, Message},
};
use serde::Serialize;

use super::conversation::Conversation;
use crate::{server::Server, summary::RoomSummary, terminal};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    #[serde(flatten)]
    room: RoomSummary,
    session_id: &'a str,
    reply: Option<&'a Message>,
    open_questions: &'a [Question],
    undrawn_plan: Option<&'a Plan>,
}

pub async fn print(chat: &Conversation, server: &Server) -> anyhow::Result<()> {
    let session = chat.session();
    terminal::json(&Report {
        room: RoomSummary::of(&chat.room().await?, server),
        session_id: &session.id,
        reply: session.messages.iter().rfind(|message| message.author() != Author::User),
        open_questions: chat.open_questions(),
        undrawn_plan: chat.undrawn_plan(),
    })
}
