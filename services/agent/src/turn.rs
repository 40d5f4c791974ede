//! One turn, from the room as it is to an outcome.

mod context;
mod deadline;
#[cfg(test)]
mod property_tests;
#[cfg(test)]
mod proposal_tests;
mod spans;
#[cfg(test)]
mod tests;

use std::time::Duration;

use charrette_designer::{Call, Context, DesignError, Designer, Input, Usage, draft};
use charrette_proto::{
    ErrorCode,
    agent::v1::{Analysis, Conversation, Outcome, run_turn_response::Event},
    canvas::v1::Room,
    design::v1::{Proposal, Stage, Step},
};
pub use deadline::Deadline;
use futures::future::BoxFuture;
pub use spans::Ids;
use tokio::time::{Instant, timeout};
use tracing::Instrument;

use crate::{
    config::Config,
    metrics,
    room::{Focus, RoomView},
    rules::{
        check::{Checked, Checker, Problem},
        decide::{AfterAnalysis, decide},
        plan, proposal, replies,
    },
};

/// Everything about a turn but the room and the designer.
pub struct Turn<'a> {
    pub config: &'a Config,
    pub ids: Ids,
    pub input: Input,
    pub conversation: Conversation,
    /// The analysis of an earlier run of this turn.
    pub checkpoint: Option<Analysis>,
    pub deadline: Deadline,
    /// Takes each event before the outcome.
    pub emit: &'a (dyn Fn(Event) + Send + Sync),
}

/// A running turn, with its room and designer.
struct Run<'a> {
    turn: &'a Turn<'a>,
    designer: &'a dyn Designer,
    designer_name: &'a str,
    checker: Checker<'a>,
    context: Context,
}

impl Turn<'_> {
    /// Runs the turn. `name` is reported as the model of any step that names none.
    pub async fn run(
        &self,
        room: &Room,
        designer: &dyn Designer,
        name: &str,
    ) -> Result<Outcome, DesignError> {
        let room = RoomView::new(room, &self.focus());
        let context = self.context(&room);
        let Context { max_connections, caps, allow_edits, .. } = context;
        let request = designer.can_repair_designs().then(|| self.request());
        let (lengths, request) = (caps.into(), request.as_deref());
        let checker = Checker { room: &room, max_connections, lengths, allow_edits, request };
        let mut run = Run { turn: self, designer, designer_name: name, checker, context };
        match run.analyze().await? {
            AfterAnalysis::Done(outcome) => Ok(*outcome),
            AfterAnalysis::Plan(analysis) => run.plan(analysis).await,
        }
    }
}

impl Run<'_> {
    async fn analyze(&self) -> Result<AfterAnalysis, DesignError> {
        let Turn { config, input, conversation, checkpoint, emit, .. } = self.turn;
        if let Some(analysis) = checkpoint {
            return Ok(AfterAnalysis::Plan(analysis.clone()));
        }
        if matches!(input, Input::Skip) {
            let brief = conversation.brief.clone();
            return Ok(AfterAnalysis::Plan(Analysis { brief, reply: String::new() }));
        }
        let analysis = self
            .step("analyze", Stage::Analyzing, config.analyze_timeout, |run, call| {
                run.designer.analyze(&run.context, call)
            })
            .await?;
        let next = decide(&analysis, input, conversation, &self.checker.room.refs);
        if let AfterAnalysis::Plan(analysis) = &next {
            emit(Event::Checkpoint(analysis.clone()));
        }
        Ok(next)
    }

    async fn plan(&mut self, mut analysis: Analysis) -> Result<Outcome, DesignError> {
        self.context.brief = analysis.brief.clone().unwrap_or_default().into();
        self.context.may_ask = false;
        let draft = self
            .step("plan", Stage::Planning, self.turn.config.plan_timeout, |run, call| {
                run.designer.plan(&run.context, call)
            })
            .await?;
        let refs = &self.checker.room.refs;
        if let Some(reply) = plan::decline(&draft, self.checker.allow_edits) {
            return Ok(reply);
        }

        let mut checked = validate(&self.turn.ids, || self.checker.check(draft.clone()));
        if !checked.problems.is_empty() {
            // A repair is slow, so the user is shown the first attempt meanwhile.
            self.show(&draft);
            checked = self.repair(&checked).await.unwrap_or(checked);
        }
        if matches!(self.turn.input, Input::Skip) {
            let brief = analysis.brief.unwrap_or_default();
            analysis.brief = Some(plan::brief_after_skip(brief, &checked.plan));
        }
        Ok(plan::propose(checked, &draft.summary, analysis, refs))
    }

    /// A better plan than `first`, if one call gives one. No failure here fails the turn.
    async fn repair(&self, first: &Checked) -> Option<Checked> {
        let problems: Vec<_> = first.problems.iter().map(Problem::instruction).collect();
        let draft = first.draft.clone();
        let repair = self
            .step("repair", Stage::Repairing, self.turn.config.repair_timeout, |run, call| {
                Box::pin(
                    async move { run.designer.repair(&run.context, &draft, &problems, call).await },
                )
            })
            .await;
        let improved = repair.map(|repair| self.checker.improve(first, repair));
        metrics::repair_ended(match &improved {
            Ok(Some(_)) => "won",
            Ok(None) => "lost",
            Err(error) => {
                tracing::warn!(%error, "the repair failed, so the first attempt stands");
                "failed"
            }
        });
        improved.ok().flatten()
    }

    fn show(&self, draft: &draft::Plan) {
        // Its problems may yet be solved, so it is shown without warnings.
        (self.turn.emit)(Event::Partial(self.checker.clean(draft.clone())));
    }

    /// Runs one of the designer's steps within its time, and reports it however it ends.
    async fn step<T>(
        &self,
        name: &'static str,
        stage: Stage,
        limit: Duration,
        work: impl for<'c> FnOnce(&'c Self, &'c mut Call<'_>) -> BoxFuture<'c, Result<T, DesignError>>,
    ) -> Result<T, DesignError> {
        let Turn { ids, deadline, emit, .. } = self.turn;
        let allowed = deadline.allow(limit).ok_or_else(out_of_time)?;
        emit(Event::Stage(stage.into()));

        let (span, started) = (ids.span(name), Instant::now());
        let on_partial = |draft| self.show(&draft);
        let usage = Usage { model: self.designer_name.to_owned(), ..Default::default() };
        let mut call = Call { timeout: allowed, usage, on_partial: &on_partial };
        let work = work(self, &mut call).instrument(span.clone());
        let result =
            timeout(allowed + deadline.grace, work).await.unwrap_or_else(|_| Err(out_of_time()));

        let took = started.elapsed();
        metrics::step_ended(name, &span, took, result.as_ref().err());
        let Usage { model, input_tokens, output_tokens, attempts } = call.usage;
        let (name, duration_ms) =
            (name.to_owned(), took.as_millis().try_into().unwrap_or(u32::MAX));
        emit(Event::Step(Step { name, model, duration_ms, input_tokens, output_tokens, attempts }));
        result
    }
}

/// The outcome of a turn whose input is the caller's own plan. No designer takes part.
pub fn run_proposal(
    ids: &Ids,
    config: &Config,
    conversation: &Conversation,
    room: &Room,
    proposal: Proposal,
) -> Outcome {
    let words = proposal::words(&proposal);
    let focus = Focus { earlier: words.iter().map(String::as_str).collect(), ..Focus::default() };
    let view = RoomView::new(room, &focus);
    let (draft, misread) = proposal::read(proposal);
    let checker = Checker {
        room: &view,
        max_connections: config.max_connections(),
        lengths: proposal::LENGTHS,
        allow_edits: conversation.allow_edits,
        request: None,
    };
    if let Some(reply) = plan::decline(&draft, checker.allow_edits) {
        return reply;
    }
    let mut checked = validate(ids, || checker.check(draft));
    checked.notes.splice(..0, misread);
    // An empty brief is stated too: given none, the session would keep an undone drawing's.
    let brief = proposal::brief(conversation, room).or_else(|| conversation.brief.clone());
    let analysis = Analysis { brief, reply: replies::PROPOSAL.to_owned() };
    plan::propose(checked, "", analysis, &view.refs)
}

fn validate(ids: &Ids, check: impl FnOnce() -> Checked) -> Checked {
    let (span, started) = (ids.span("validate"), Instant::now());
    let checked = span.in_scope(check);
    span.record("charrette.problems", checked.problems.len());
    metrics::step_ended("validate", &span, started.elapsed(), None);
    checked
}

/// The failure of a turn that has no time left.
pub fn out_of_time() -> DesignError {
    DesignError::new(ErrorCode::Timeout, replies::TIMEOUT)
}
