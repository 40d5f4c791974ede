use std::future::pending;

use async_trait::async_trait;
use charrette_proto::{
    agent::v1::outcome::Action,
    design::v1::{Brief, Plan},
};
use parking_lot::Mutex;

use super::*;
use crate::fixtures::{draft, room};

/// Gives its answers, and never answers a step that it has none for.
#[derive(Debug, Default)]
pub struct Scripted {
    pub analysis: Option<draft::Analysis>,
    pub plan: Option<draft::Plan>,
    pub repair: Option<draft::Repair>,
    pub planned_with: Mutex<Context>,
}

async fn give<T: Clone>(answer: &Option<T>) -> Result<T, DesignError> {
    match answer {
        Some(answer) => Ok(answer.clone()),
        None => pending().await,
    }
}

#[async_trait]
impl Designer for Scripted {
    async fn analyze(&self, _: &Context, _: &mut Call<'_>) -> Result<draft::Analysis, DesignError> {
        give(&self.analysis).await
    }

    async fn plan(
        &self,
        context: &Context,
        call: &mut Call<'_>,
    ) -> Result<draft::Plan, DesignError> {
        *self.planned_with.lock() = context.clone();
        self.plan.clone().into_iter().for_each(call.on_partial);
        give(&self.plan).await
    }

    async fn repair(
        &self,
        _: &Context,
        _: &draft::Plan,
        _: &[String],
        _: &mut Call<'_>,
    ) -> Result<draft::Repair, DesignError> {
        give(&self.repair).await
    }
}

/// Runs a typed message in a new conversation, as `adjust` changes that.
pub async fn run(
    room: &Room,
    designer: &Scripted,
    adjust: impl FnOnce(&mut Turn<'_>),
) -> (Result<Outcome, DesignError>, Vec<Event>) {
    let events = Mutex::new(Vec::new());
    let mut turn = Turn {
        config: &Config::default(),
        ids: Ids::default(),
        input: Input::Message("a shop".into()),
        conversation: Conversation::default(),
        checkpoint: None,
        deadline: Deadline::after(Duration::from_secs(300)),
        emit: &|event| events.lock().push(event),
    };
    adjust(&mut turn);
    let outcome = turn.run(room, designer, "scripted").await;
    let events = events.lock().clone();
    (outcome, events)
}

fn plans(text: &str) -> Scripted {
    Scripted {
        analysis: Some(draft::Analysis { decision: draft::Next::Plan, ..Default::default() }),
        plan: Some(draft(text)),
        ..Default::default()
    }
}

fn plan_of(outcome: Result<Outcome, DesignError>) -> Plan {
    match outcome.unwrap().action {
        Some(Action::Plan(plan)) => plan,
        other => panic!("not a plan: {other:?}"),
    }
}

fn names(events: &[Event]) -> Vec<&str> {
    let names = events.iter().filter_map(|event| match event {
        Event::Stage(stage) => Some(Stage::try_from(*stage).unwrap().as_str_name()),
        Event::Step(step) => Some(step.name.as_str()),
        Event::Checkpoint(_) => Some("checkpoint"),
        Event::Partial(_) | Event::Outcome(_) => None,
    });
    names.collect()
}

fn brief(goal: &str) -> Brief {
    Brief { goal: goal.into(), ..Default::default() }
}

/// Time enough for the steps that answer at once, and a short wait for one that never does.
fn soon() -> Deadline {
    Deadline::after(Duration::from_secs(2))
}

#[tokio::test]
async fn the_checkpoint_follows_its_step_and_a_sound_plan_needs_no_repair() {
    let (_, events) = run(&room(""), &plans("a=A"), |_| {}).await;
    assert_eq!(
        names(&events),
        ["STAGE_ANALYZING", "analyze", "checkpoint", "STAGE_PLANNING", "plan"]
    );
}

#[tokio::test]
async fn a_checkpointed_analysis_is_not_repeated() {
    let designer = plans("a=A");
    let checkpoint = Analysis { brief: Some(brief("saved")), reply: "Said before.".into() };
    let (outcome, events) =
        run(&room(""), &designer, |turn| turn.checkpoint = Some(checkpoint)).await;

    assert_eq!(names(&events), ["STAGE_PLANNING", "plan"]);
    assert_eq!(designer.planned_with.lock().brief.goal, "saved");
    let outcome = outcome.unwrap();
    assert_eq!((&*outcome.text, outcome.brief), ("Said before.", Some(brief("saved"))));
}

#[tokio::test]
async fn after_a_skip_the_plans_assumptions_join_even_a_full_brief() {
    let mut designer = plans("a=A");
    designer.plan.as_mut().unwrap().assumptions = vec!["0".into(), "new".into()];
    let assumptions = (0..8).map(|n| n.to_string()).collect();
    let (outcome, events) = run(&room(""), &designer, |turn| {
        turn.input = Input::Skip;
        turn.conversation.brief = Some(Brief { assumptions, ..brief("old") });
    })
    .await;

    assert_eq!(names(&events), ["STAGE_PLANNING", "plan"]);
    assert_eq!(
        outcome.unwrap().brief.unwrap().assumptions,
        ["1", "2", "3", "4", "5", "6", "0", "new"]
    );
}

#[tokio::test]
async fn a_revision_sees_the_undrawn_plan_under_this_turns_refs() {
    let designer = plans("c=Cache, API > c, c > DB, disconnect API: DB, c > Old");
    let allow_edits = |turn: &mut Turn<'_>| turn.conversation.allow_edits = true;
    let mut room = room("Old, API > DB");
    let plan = plan_of(run(&room, &designer, allow_edits).await.0);

    room.nodes.remove(0);
    run(&room, &designer, |turn| turn.conversation.undrawn_plan = Some(plan)).await.0.unwrap();

    let shown = designer.planned_with.lock().undrawn_plan.take().unwrap();
    let mut expected = draft("c=Cache, ex-1 > c, c > ex-2, disconnect ex-1: ex-2, c > Old");
    expected.graph.components[0].kind = "cache".into();
    assert_eq!(shown, expected);
}

#[tokio::test]
async fn a_step_that_outlasts_the_turn_is_a_timeout_and_is_still_reported() {
    let designer = Scripted { plan: None, ..plans("") };
    let (outcome, events) = run(&room(""), &designer, |turn| turn.deadline = soon()).await;

    assert_eq!(outcome.unwrap_err().kind(), "TIMEOUT");
    assert_eq!(names(&events).last(), Some(&"plan"));
}

#[tokio::test]
async fn when_time_runs_out_in_a_repair_the_first_attempt_stands() {
    let (outcome, events) =
        run(&room(""), &plans("a=A, a > a"), |turn| turn.deadline = soon()).await;

    assert_eq!(plan_of(outcome).warnings, ["A connection from A to itself was left out."]);
    assert_eq!(names(&events).last(), Some(&"repair"));
}

#[tokio::test]
async fn a_turn_with_no_time_left_calls_nobody() {
    let no_time = |turn: &mut Turn<'_>| turn.deadline = Deadline::after(Duration::ZERO);
    let (outcome, events) = run(&room(""), &plans("a=A"), no_time).await;
    assert_eq!((outcome.unwrap_err().kind(), events.len()), ("TIMEOUT", 0));
}
