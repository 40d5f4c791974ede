//! Has the agent run a turn, again if one of our services dies, and reads its outcome.

use std::time::Duration;

use charrette_proto::{
    ErrorCode, Reason,
    agent::v1::{
        self as agent, Analysis, Outcome, RunTurnRequest, outcome::Action, run_turn_request::Input,
        run_turn_response::Event,
    },
    design::v1::Plan,
    session::v1::{InputKind, Message, message::Detail},
    storage::v1::Checkpoint,
    time::to_proto,
};
use charrette_runtime::{call::as_user, id, status};
use tokio::time::{Instant, timeout_at};
use tonic::Status;

use super::{
    report,
    run::{Backoff, LeaseLost, Run, persist},
};
use crate::{
    rules::{
        self, Settlement,
        reply::{self, Failure},
        transcript,
    },
    store::TurnRecord,
};

/// Each resume may repeat a model call, so a turn that keeps killing its replica has to stop.
const MAX_RESUMES: i64 = 2;
/// The agent is told the real deadline. This lets its own report of the timeout arrive first.
const GRACE: Duration = Duration::from_millis(500);
/// Failures after which no finished model call is lost, or that were announced.
const HARMLESS: [Reason; 4] =
    [Reason::Unreachable, Reason::Draining, Reason::Overloaded, Reason::StorageUnavailable];

#[derive(Debug)]
pub enum Verdict {
    Settle(Box<Settlement>),
    Draw,
}

impl<T: Into<Settlement>> From<T> for Verdict {
    fn from(settlement: T) -> Self {
        Self::Settle(Box::new(settlement.into()))
    }
}

enum Attempt {
    Answered(Box<Outcome>),
    NeverStarted(Status),
    BrokeOff(Status),
}

impl Run {
    pub(super) async fn consult_agent(&mut self) -> Result<Verdict, LeaseLost> {
        let outcome = timeout_at(self.deadline + GRACE, self.until_answered()).await;
        Ok(match outcome.unwrap_or(Ok(Err(Failure::OutOfTime)))? {
            Ok(outcome) => self.judge(outcome).await,
            Err(failure) => reply::failure(failure).into(),
        })
    }

    async fn until_answered(&mut self) -> Result<Result<Outcome, Failure>, LeaseLost> {
        let conversation = self.conversation().await;
        let mut backoff = Backoff::default();
        loop {
            if self.resumes > MAX_RESUMES {
                return Ok(Err(Failure::KeptBeingInterrupted));
            }
            if Instant::now() >= self.deadline {
                return Ok(Err(Failure::OutOfTime));
            }
            let (cause, had_started) = match self.attempt(conversation.clone()).await? {
                Attempt::Answered(outcome) => return Ok(Ok(*outcome)),
                Attempt::NeverStarted(cause) => (cause, false),
                Attempt::BrokeOff(cause) => (cause, true),
            };
            if !status::is_transient(&cause) {
                tracing::error!(%cause, "the agent refused a turn");
                return Ok(Err(Failure::Unexpected));
            }
            tracing::warn!(%cause, turn_id = self.turn.id, "a turn was interrupted");
            let harmless = status::known_reason(&cause).is_some_and(|it| HARMLESS.contains(&it));
            if had_started && !harmless {
                self.resumes += 1;
                report::Resume::ServiceLost.counter().inc();
                self.save().await?;
            }
            backoff.wait("agent").await;
        }
    }

    async fn attempt(&mut self, conversation: agent::Conversation) -> Result<Attempt, LeaseLost> {
        let request = RunTurnRequest {
            room_id: self.session.room_id.clone(),
            session_id: self.session.id.clone(),
            turn_id: self.turn.id.clone(),
            conversation: Some(conversation),
            input: Some(agent_input(&self.turn.input)),
            checkpoint: self
                .turn
                .progress
                .checkpoint
                .clone()
                .map(|Checkpoint { brief, reply }| Analysis { brief, reply }),
            time_left: Some(to_proto(self.deadline.saturating_duration_since(Instant::now()))),
        };
        let mut agent = self.runner.agent.clone();
        let mut progress = match agent.run_turn(as_user(&self.session.user, request)).await {
            Ok(response) => response.into_inner(),
            Err(cause) => return Ok(Attempt::NeverStarted(cause)),
        };

        let mut outcome = None;
        let mut showed_partial = false;
        // Reading to the end lets the call close as a success, not as a cancellation.
        let end = loop {
            let event = match progress.message().await {
                Ok(Some(response)) => response.event,
                Ok(None) => break Status::unavailable("the stream ended without an outcome"),
                Err(cause) => break cause,
            };
            match event {
                Some(Event::Stage(stage)) => {
                    self.runner.events.stage(&self.turn, stage.try_into().unwrap_or_default());
                }
                Some(Event::Partial(plan)) => {
                    showed_partial = true;
                    self.runner.events.partial(&self.turn, plan);
                }
                Some(Event::Step(step)) => self.turn.progress.steps.push(step),
                Some(Event::Checkpoint(Analysis { brief, reply })) => {
                    self.turn.progress.checkpoint = Some(Checkpoint { brief, reply });
                    self.save().await?;
                }
                Some(Event::Outcome(last)) => outcome = Some(last),
                None => {}
            }
        };
        if outcome.is_none() && showed_partial {
            self.runner.events.partial(&self.turn, Plan::default());
        }
        Ok(outcome.map_or(Attempt::BrokeOff(end), |outcome| Attempt::Answered(outcome.into())))
    }

    async fn conversation(&self) -> agent::Conversation {
        let earlier = self.turn.number - transcript::RECENT as i64..=self.turn.number - 1;
        let turns = persist(|| self.runner.store.turns(&self.session.id, earlier.clone())).await;
        let state = self.session.conversation.clone();
        agent::Conversation {
            brief: Some(state.brief.unwrap_or_default()),
            undrawn_plan: state.undrawn_plan,
            open_questions: state.open_questions,
            asked_questions: state.asked_questions,
            clarify_rounds: state.clarify_rounds,
            skipped: state.skipped,
            allow_edits: self.session.allow_edits,
            recent: transcript::recent(turns.into_iter().flat_map(TurnRecord::into_messages)),
        }
    }

    async fn judge(&self, outcome: Outcome) -> Verdict {
        let Outcome { text, brief, action } = outcome;
        let before = &self.session.conversation;
        let brief = brief.or_else(|| before.brief.clone()).unwrap_or_default();
        match action {
            Some(Action::Ask(round)) => {
                rules::asked(before, self.turn.number, brief, text, round.questions).into()
            }
            Some(Action::Plan(plan)) => {
                let after_skip = self.turn.input.input() == InputKind::Skip;
                rules::planned(before, after_skip, brief, text, Plan { id: id::new(), ..plan })
                    .into()
            }
            Some(Action::Draw(_)) => Verdict::Draw,
            Some(Action::Reply(said)) => {
                Message { decline: said.decline, ..reply::text(text) }.into()
            }
            Some(Action::ErrorCode(code))
                if ErrorCode::parse(&code) == Some(ErrorCode::RoomGone) =>
            {
                reply::failure(self.why_room_is_hidden().await).into()
            }
            Some(Action::ErrorCode(code)) => reply::error(code, text).into(),
            None => reply::failure(Failure::Unexpected).into(),
        }
    }
}

fn agent_input(input: &Message) -> Input {
    match &input.detail {
        Some(Detail::Answers(answers)) => Input::Answers(answers.clone()),
        _ if input.input() == InputKind::Skip => Input::Skip(Default::default()),
        _ => Input::Message(input.text.clone()),
    }
}
