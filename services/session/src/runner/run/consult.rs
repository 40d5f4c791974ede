//! Has the agent run a turn, again if one of our services dies, and reads its outcome.

use std::time::Duration;

use backon::BackoffBuilder;
use charrette_proto::{
    ErrorCode, Reason,
    agent::v1::{
        self as agent, Analysis, Outcome, RunTurnRequest, outcome::Action, run_turn_request::Input,
        run_turn_response::Event,
    },
    design::v1::Plan,
    session::v1::{InputKind, Message, MessageKind, message::Detail},
    storage::v1::Checkpoint,
    time::to_proto,
};
use charrette_runtime::{call::as_user, id, status};
use tokio::time::{Instant, timeout_at};
use tonic::Status;

use super::{LeaseLost, NextStep, Run};
use crate::{
    metrics,
    rules::{
        self,
        reply::{self, Failure},
    },
    runner::retry,
    store::TurnRecord,
};

/// Each resume may repeat a model call, so a turn that keeps killing its replica has to stop.
const MAX_RESUMES: i64 = 2;
/// The agent is told the real deadline. This lets its own report of the timeout arrive first.
const GRACE: Duration = Duration::from_millis(500);
/// Failures that do not count as a resume: a replica refused the work or stopped in good order,
/// so the turn did not crash it.
const HARMLESS: [Reason; 4] =
    [Reason::Unreachable, Reason::Draining, Reason::Overloaded, Reason::StorageUnavailable];

/// Why the agent gave no outcome.
enum NoOutcome {
    Failed(Failure),
    LeaseLost,
}

impl From<LeaseLost> for NoOutcome {
    fn from(_: LeaseLost) -> Self {
        Self::LeaseLost
    }
}

/// How one call to the agent ended.
enum Attempt {
    Answered(Box<Outcome>),
    NeverStarted(Status),
    BrokeOff(Status),
}

impl Run {
    pub(super) async fn consult_agent(&mut self) -> Result<NextStep, LeaseLost> {
        let Ok(answer) = timeout_at(self.deadline + GRACE, self.agent_outcome()).await else {
            return Ok(NextStep::settle(reply::failure(Failure::OutOfTime)));
        };
        match answer {
            Ok(outcome) => Ok(self.next_step(outcome).await),
            Err(NoOutcome::Failed(failure)) => Ok(NextStep::settle(reply::failure(failure))),
            Err(NoOutcome::LeaseLost) => Err(LeaseLost),
        }
    }

    /// Calls the agent until it gives an outcome, or the turn runs out of time or resumes.
    async fn agent_outcome(&mut self) -> Result<Outcome, NoOutcome> {
        let conversation = self.conversation().await?;
        for delay in retry::BACKOFF.build() {
            if self.resumes > MAX_RESUMES {
                break;
            }
            if Instant::now() >= self.deadline {
                return Err(NoOutcome::Failed(Failure::OutOfTime));
            }
            let (cause, had_started) = match self.attempt(conversation.clone()).await? {
                Attempt::Answered(outcome) => return Ok(*outcome),
                Attempt::NeverStarted(cause) => (cause, false),
                Attempt::BrokeOff(cause) => (cause, true),
            };
            if !status::is_transient(&cause) {
                tracing::error!(%cause, "the agent refused a turn");
                return Err(NoOutcome::Failed(Failure::Unexpected));
            }
            tracing::warn!(%cause, turn_id = self.turn.id, "a turn was interrupted");
            let harmless = status::known_reason(&cause).is_some_and(|it| HARMLESS.contains(&it));
            if had_started && !harmless {
                self.resumes += 1;
                metrics::Resume::ServiceLost.counter().inc();
                self.save().await?;
            }
            retry::wait(delay, "agent").await;
        }
        Err(NoOutcome::Failed(Failure::KeptBeingInterrupted))
    }

    async fn attempt(&mut self, conversation: agent::Conversation) -> Result<Attempt, LeaseLost> {
        let request = RunTurnRequest {
            room_id: self.session.room_id.clone(),
            session_id: self.session.id.clone(),
            turn_id: self.turn.id.clone(),
            conversation: Some(conversation),
            input: Some(agent_input(&self.turn)),
            checkpoint: self
                .turn
                .progress
                .checkpoint
                .clone()
                .map(|Checkpoint { brief, reply }| Analysis { brief, reply }),
            time_left: Some(to_proto(self.deadline.saturating_duration_since(Instant::now()))),
        };
        let mut agent = self.runner.agent.clone();
        let mut events = match agent.run_turn(as_user(&self.session.user, request)).await {
            Ok(response) => response.into_inner(),
            Err(cause) => return Ok(Attempt::NeverStarted(cause)),
        };

        let mut outcome = None;
        let mut showed_partial = false;
        // Reading to the end lets the call close as a success, not as a cancellation.
        let end = loop {
            let event = match events.message().await {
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
        Ok(match outcome {
            Some(outcome) => Attempt::Answered(Box::new(outcome)),
            None => Attempt::BrokeOff(end),
        })
    }

    async fn next_step(&self, outcome: Outcome) -> NextStep {
        let Outcome { text, markdown, brief, action } = outcome;
        let before = &self.session.conversation;
        let brief = brief.or_else(|| before.brief.clone()).unwrap_or_default();
        let mut settlement = match action {
            Some(Action::Draw(_)) => return NextStep::Draw,
            Some(Action::Discard(_)) => self.discard(text).await,
            Some(Action::Ask(round)) => {
                rules::asked(before, self.turn.number, brief, text, round.questions)
            }
            Some(Action::Plan(plan)) => {
                let after_skip = self.turn.input.input() == InputKind::Skip;
                rules::planned(before, after_skip, brief, text, Plan { id: id::new(), ..plan })
            }
            Some(Action::Reply(said)) => {
                Message { decline: said.decline, ..reply::text(text) }.into()
            }
            Some(Action::ErrorCode(code)) => match ErrorCode::parse(&code) {
                Some(ErrorCode::RoomGone) => {
                    reply::failure(self.why_room_is_not_found().await).into()
                }
                _ => reply::error(code, text).into(),
            },
            None => reply::failure(Failure::Unexpected).into(),
        };
        if settlement.reply.kind() != MessageKind::Error {
            settlement.reply.markdown = markdown;
        }
        NextStep::settle(settlement)
    }
}

fn agent_input(TurnRecord { input, progress, .. }: &TurnRecord) -> Input {
    if let Some(proposal) = &progress.proposal {
        return Input::Proposal(proposal.clone());
    }
    match &input.detail {
        Some(Detail::Answers(answers)) => Input::Answers(answers.clone()),
        _ if input.input() == InputKind::Skip => Input::Skip(Default::default()),
        _ => Input::Message(input.text.clone()),
    }
}
