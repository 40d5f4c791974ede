//! A session, as the terminal sees it: runs its turns and shows what they bring.

use std::future::pending;

use anyhow::Context;
use charrette_proto::{
    canvas::v1::{Change, Room, UndoChangeRequest},
    design::v1::{Plan, Question},
    session::v1::{
        Message, MessageKind, Session, StartTurnRequest, Turn, message::Detail,
        start_turn_request::Input,
    },
};
use charrette_runtime::id;
use reqwest::Response;

use super::{
    client::{Client, Refusal},
    interrupts::Interrupts,
    output::Output,
    progress::Progress,
    show,
};

/// How many earlier messages are shown when a conversation is picked up.
const RECAP: usize = 6;

#[derive(Debug)]
pub struct Conversation {
    client: Client,
    session: Session,
    output: Option<Output>,
    /// Whether `output` holds the room as this chat last changed it.
    is_saved: bool,
    /// The change that `undo` reverses.
    last_drawing: Option<String>,
    interrupts: Interrupts,
}

impl Conversation {
    pub fn new(
        client: Client,
        session: Session,
        output: Option<Output>,
        interrupts: Interrupts,
    ) -> Self {
        let last_drawing = session.messages.iter().rev().find_map(change_id);
        Self { client, session, output, is_saved: false, last_drawing, interrupts }
    }

    pub fn open_questions(&self) -> &[Question] {
        &self.session.open_questions
    }

    pub fn undrawn_plan(&self) -> Option<&Plan> {
        self.session.undrawn_plan.as_ref()
    }

    pub fn allows_edits(&self) -> bool {
        self.session.allow_edits
    }

    /// The ids with which to come back.
    pub fn whereabouts(&self) -> String {
        format!("Room {}, session {}", self.session.room_id, self.session.id)
    }

    /// Shows how the conversation got here, and sees out a turn that is still running.
    pub async fn catch_up(&mut self) -> anyhow::Result<()> {
        let messages = &self.session.messages;
        let recent = &messages[messages.len().saturating_sub(RECAP)..];
        recent.iter().for_each(show::recap);
        if let Some(turn) = self.session.active_turn.take() {
            let events = self.events().await;
            self.see_out(&turn.id, events).await?;
        } else if let Some(plan) = self.undrawn_plan() {
            show::plan(plan);
        }
        Ok(())
    }

    /// Runs a turn to its end, and returns the reply. That is shown unless it is an error.
    pub async fn turn(&mut self, input: Input) -> anyhow::Result<Message> {
        // Stages are not stored, so the stream has to be open before the turn starts.
        let events = self.events().await;
        let request =
            StartTurnRequest { input: Some(input), request_id: id::new(), ..Default::default() };
        let start = self.client.post(&["sessions", &self.session.id, "turns"]).body(&request);
        match start.patiently().json::<Turn>().await {
            Ok(turn) => self.see_out(&turn.id, events).await,
            Err(error) => {
                if error.is::<Refusal>() {
                    // The session may have moved on elsewhere, such as in the web app.
                    self.refresh().await?;
                }
                Err(error)
            }
        }
    }

    pub async fn undo(&mut self) -> anyhow::Result<()> {
        let change = self.last_drawing.as_ref().context("there is no drawing to undo")?;
        let undo = self.client.post(&["rooms", &self.session.room_id, "changes", change, "undo"]);
        let request = UndoChangeRequest { request_id: id::new(), ..Default::default() };
        show::change(&undo.body(&request).patiently().json::<Change>().await?);
        (self.last_drawing, self.is_saved) = (None, false);
        self.save().await
    }

    pub async fn room(&self) -> anyhow::Result<Room> {
        self.client.get(&["rooms", &self.session.room_id]).json().await
    }

    pub async fn export(&self, output: &Output) -> anyhow::Result<()> {
        output.write(&self.client, &self.session.room_id).await
    }

    /// Brings the `--out` file up to date. A room that was never drawn in overwrites nothing.
    pub async fn save(&mut self) -> anyhow::Result<()> {
        let Some(output) = self.output.as_ref().filter(|_| !self.is_saved) else { return Ok(()) };
        anyhow::ensure!(
            self.room().await?.version > 0,
            "nothing was drawn, so --out was not written"
        );
        self.export(output).await?;
        self.is_saved = true;
        Ok(())
    }

    async fn events(&self) -> Option<Response> {
        self.client.get(&["sessions", &self.session.id, "events"]).send().await.ok()
    }

    async fn see_out(
        &mut self,
        turn_id: &str,
        events: Option<Response>,
    ) -> anyhow::Result<Message> {
        let turn = self.settled(turn_id, events).await?;
        let reply = turn.reply.context("the turn ended without a reply")?;
        if reply.kind() != MessageKind::Error {
            show::reply(&reply);
        }
        self.refresh().await?;
        if let Some(change) = change_id(&reply) {
            (self.last_drawing, self.is_saved) = (Some(change), false);
            self.save().await?;
        }
        Ok(reply)
    }

    /// Waits for a turn while showing its progress, and cancels it at Ctrl-C.
    async fn settled(&self, turn_id: &str, events: Option<Response>) -> anyhow::Result<Turn> {
        let session_id = self.session.id.as_str();
        let progress = Progress::start("Working");
        let follow = async {
            if let Some(events) = events {
                progress.follow(events, turn_id).await;
            }
            pending().await
        };
        let cancel = async {
            if self.interrupts.claim_next().await.is_ok() {
                progress.announce("Stopping");
                // It is refused if the turn is already drawing or over, and then the reply says so.
                let cancel =
                    self.client.post(&["sessions", session_id, "turns", turn_id, "cancel"]);
                cancel.send().await.ok();
            }
            pending().await
        };
        let wait = self.client.get(&["sessions", session_id, "turns", turn_id]);
        let wait = wait.query("wait", "true").patiently().json();
        tokio::select! {
            biased;
            never = follow => never,
            never = cancel => never,
            turn = wait => turn,
        }
    }

    async fn refresh(&mut self) -> anyhow::Result<()> {
        self.session = self.client.get(&["sessions", &self.session.id]).patiently().json().await?;
        Ok(())
    }
}

fn change_id(message: &Message) -> Option<String> {
    match &message.detail {
        Some(Detail::Result(result)) => Some(result.change_id.clone()),
        _ => None,
    }
}
