//! A session, as the terminal sees it: runs its turns and shows what they bring.

use std::future::pending;

use anyhow::Context;
use charrette_client::{Client, Events, SessionEvent};
use charrette_proto::{
    canvas::v1::{AcceptFindingRequest, Room, UndoChangeRequest},
    design::v1::{Plan, Question},
    session::v1::{
        DrawResult, Message, MessageKind, Session, StartTurnRequest, Turn, message::Detail,
        start_turn_request::Input,
    },
};
use charrette_runtime::id;

use super::{interrupts::Interrupts, outcome::Outcome, output::Output, progress::Progress, show};

/// How many earlier messages are shown when a conversation is picked up.
const RECAP_MESSAGES: usize = 6;

#[derive(Debug)]
pub struct Conversation {
    client: Client,
    session: Session,
    output: Option<Output>,
    /// Whether `output` holds the room as this chat last changed it.
    is_saved: bool,
    /// The plan that the user saw last, or empty.
    shown_plan_id: String,
    /// What they were told that it would do.
    shown_outcome: Option<Outcome>,
    interrupts: Interrupts,
}

impl Conversation {
    pub fn new(
        client: Client,
        session: Session,
        output: Option<Output>,
        interrupts: Interrupts,
    ) -> Self {
        Self {
            client,
            session,
            output,
            is_saved: false,
            shown_plan_id: String::new(),
            shown_outcome: None,
            interrupts,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn open_questions(&self) -> &[Question] {
        &self.session.open_questions
    }

    pub fn undrawn_plan(&self) -> Option<&Plan> {
        self.session.undrawn_plan.as_ref()
    }

    pub fn shown_plan_id(&self) -> &str {
        &self.shown_plan_id
    }

    pub fn shown_outcome(&self) -> Option<&Outcome> {
        self.shown_outcome.as_ref()
    }

    pub fn allows_edits(&self) -> bool {
        self.session.allow_edits
    }

    /// The ids that `--room` and `--session` take.
    pub fn ids(&self) -> String {
        format!("Room {}, session {}", self.session.room_id, self.session.id)
    }

    /// Shows the latest messages, and waits for a turn that is still running.
    pub async fn catch_up(&mut self) -> anyhow::Result<()> {
        let messages = &self.session.messages;
        let recent = &messages[messages.len().saturating_sub(RECAP_MESSAGES)..];
        recent.iter().for_each(show::recap);
        if let Some(turn) = self.session.active_turn.take() {
            let events = self.events().await;
            self.finish_turn(&turn.id, events).await?;
        }
        self.show_new_plan().await
    }

    /// Shows the undrawn plan if the user has not seen it. One that has no preview can still be
    /// read and revised.
    async fn show_new_plan(&mut self) -> anyhow::Result<()> {
        if self.undrawn_plan().is_none_or(|plan| plan.id == self.shown_plan_id) {
            return Ok(());
        }
        let (room, outcome) = self.preview().await?;
        self.show_plan(&room, outcome.ok());
        Ok(())
    }

    /// Shows what has changed since the last preview: the outcome, or the whole plan.
    pub async fn preview_again(&mut self) -> anyhow::Result<()> {
        self.refresh().await?;
        let (room, outcome) = self.preview().await?;
        let outcome = outcome?;
        match self.shown_outcome().filter(|old| old.plan_id == outcome.plan_id) {
            Some(old) => {
                show::difference(old, &outcome);
                self.shown_outcome = Some(outcome);
            }
            None => {
                if outcome.plan_id != self.shown_plan_id {
                    show::note("The plan was replaced elsewhere, so it has not been drawn.");
                }
                self.show_plan(&room, Some(outcome));
            }
        }
        Ok(())
    }

    fn show_plan(&mut self, room: &Room, outcome: Option<Outcome>) {
        if let Some(plan) = &self.session.undrawn_plan {
            self.shown_outcome = outcome.filter(|outcome| outcome.plan_id == plan.id);
            self.shown_plan_id.clone_from(&plan.id);
            show::plan(plan, room, self.shown_outcome.as_ref());
        }
    }

    /// The room is read second, so it has a name for all that the preview's version had, unless it
    /// has changed again. Drawing then finds that out.
    async fn preview(&self) -> anyhow::Result<(Room, charrette_client::Result<Outcome>)> {
        let preview = self.client.preview(&self.session.id).await;
        let room = self.room().await?;
        let edits = self.undrawn_plan().map_or(&[][..], |plan| &plan.edits);
        let outcome = preview.map(|preview| Outcome::of(&preview, &room, edits));
        Ok((room, outcome))
    }

    /// Runs a turn to its end, and returns the reply. That is shown unless it is an error.
    pub async fn turn(&mut self, input: Input) -> anyhow::Result<Message> {
        // Stages are not stored, so the stream has to be open before the turn starts.
        let events = self.events().await;
        let request = StartTurnRequest {
            session_id: self.session.id.clone(),
            input: Some(input),
            request_id: id::new(),
            ..Default::default()
        };
        match self.client.start_turn(&request).await {
            Ok(turn) => self.finish_turn(&turn.id, events).await,
            Err(error) => {
                if error.refusal().is_some() {
                    // The session may have moved on elsewhere, such as in the web app.
                    self.refresh().await?;
                }
                Err(error.into())
            }
        }
    }

    /// Undoes the session's latest drawing that is still in the room. Only the room knows which
    /// that is, since drawings are also undone and redone elsewhere.
    pub async fn undo(&mut self) -> anyhow::Result<()> {
        self.refresh().await?;
        let records = self.room().await?.records;
        let mut drawings = self.session.messages.iter().filter_map(drawing);
        let Some(last) = drawings.rfind(|it| records.iter().any(|kept| kept.plan_id == it.plan_id))
        else {
            show::note("There is no drawing to undo.");
            return Ok(());
        };
        let request = UndoChangeRequest {
            room_id: self.session.room_id.clone(),
            change_id: last.change_id.clone(),
            request_id: id::new(),
            ..Default::default()
        };
        show::change(&self.client.undo_change(&request).await?);
        self.is_saved = false;
        self.save().await
    }

    /// Shows the room's review. `without` names a part to take as failed, or is empty.
    pub async fn review(&self, without: &str) -> anyhow::Result<()> {
        let review = self.client.review(&self.session.room_id, without).await?;
        crate::review::report::print(&self.room().await?, &review, without);
        Ok(())
    }

    pub async fn accept(&mut self, finding: AcceptFindingRequest) -> anyhow::Result<()> {
        let room_id = self.session.room_id.clone();
        let request = AcceptFindingRequest { room_id, request_id: id::new(), ..finding };
        show::change(&self.client.accept_finding(&request).await?);
        self.is_saved = false;
        self.save().await
    }

    pub async fn room(&self) -> anyhow::Result<Room> {
        Ok(self.client.room(&self.session.room_id).await?)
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

    async fn events(&self) -> Option<Events<SessionEvent>> {
        self.client.session_events(&self.session.id).await.ok()
    }

    async fn finish_turn(
        &mut self,
        turn_id: &str,
        events: Option<Events<SessionEvent>>,
    ) -> anyhow::Result<Message> {
        let turn = self.wait_for_turn(turn_id, events).await?;
        let reply = turn.reply.context("the turn ended without a reply")?;
        if reply.kind() != MessageKind::Error {
            show::reply(&reply);
        }
        self.refresh().await?;
        if reply.kind() == MessageKind::Plan {
            self.show_new_plan().await?;
        }
        if drawing(&reply).is_some() {
            self.is_saved = false;
            self.save().await?;
        }
        Ok(reply)
    }

    /// Waits for a turn while showing its progress, and cancels it at Ctrl-C.
    async fn wait_for_turn(
        &self,
        turn_id: &str,
        events: Option<Events<SessionEvent>>,
    ) -> anyhow::Result<Turn> {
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
                self.client.cancel_turn(session_id, turn_id).await.ok();
            }
            pending().await
        };
        tokio::select! {
            biased;
            never = follow => never,
            never = cancel => never,
            turn = self.client.wait_for_turn(session_id, turn_id) => Ok(turn?),
        }
    }

    async fn refresh(&mut self) -> anyhow::Result<()> {
        self.session = self.client.session(&self.session.id).await?;
        Ok(())
    }
}

fn drawing(message: &Message) -> Option<&DrawResult> {
    match &message.detail {
        Some(Detail::Result(result)) => Some(result),
        _ => None,
    }
}
