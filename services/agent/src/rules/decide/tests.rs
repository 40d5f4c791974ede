use charrette_proto::design::v1::{
    Brief, Edit, PlannedSection, Section,
    edit::{self, Action},
};

use super::*;

fn analysis(decision: Next) -> draft::Analysis {
    draft::Analysis {
        brief: draft::Brief { goal: "new".into(), ..Default::default() },
        decision,
        reply: "said".into(),
        questions: vec![question("Who uses it?")],
    }
}

fn question(text: &str) -> draft::Question {
    draft::Question { question: text.into(), ..Default::default() }
}

fn planned(edit: Option<Action>, allow_edits: bool) -> Conversation {
    let edits = edit.map(|action| Edit { action: Some(action), ..Default::default() });
    let plan = Plan { edits: edits.into_iter().collect(), ..Default::default() };
    Conversation { undrawn_plan: Some(plan), allow_edits, ..Default::default() }
}

/// What follows, and what is said.
fn next(analysis: &draft::Analysis, input: &Input, state: &Conversation) -> (&'static str, String) {
    match decide(analysis, input, state, &Refs::default()) {
        AfterAnalysis::Plan(analysis) => ("plan", analysis.reply),
        AfterAnalysis::Done(outcome) => match outcome.action {
            Some(outcome::Action::Ask(_)) => ("ask", outcome.text),
            Some(outcome::Action::Draw(_)) => ("draw", outcome.text),
            Some(outcome::Action::Discard(_)) => ("discard", outcome.text),
            Some(outcome::Action::Reply(_)) if outcome.brief.is_none() => ("reply", outcome.text),
            other => panic!("analysis cannot end in {other:?}"),
        },
    }
}

#[test]
fn code_overrides_each_decision_as_the_table_says() {
    let (typed, answers) = (&Input::Message("hi".into()), &Input::Answers(Vec::new()));
    let new = Conversation::default;
    let rounds = |clarify_rounds| Conversation { clarify_rounds, ..new() };
    let asked = Conversation { asked_questions: vec!["who uses  it".into()], ..new() };
    let remove = || Some(Action::Remove(edit::Remove {}));
    let merge = Some(Action::Merge(edit::Merge::default()));
    let rename = || Some(Action::Rename(edit::Rename::default()));
    let disconnect = Some(Action::Disconnect(edit::Disconnect::default()));
    let drop = Some(Action::Drop(edit::Drop::default()));
    let table = [
        (Next::Ask, typed, new(), "ask", "said"),
        (Next::Ask, answers, rounds(2), "ask", "said"),
        (Next::Ask, answers, rounds(3), "plan", ""),
        (Next::Ask, typed, Conversation { skipped: true, ..new() }, "plan", ""),
        (Next::Ask, answers, asked, "plan", ""),
        (Next::Plan, typed, new(), "plan", "said"),
        (Next::Generate, typed, planned(None, false), "draw", ""),
        (Next::Generate, typed, new(), "plan", ""),
        (Next::Generate, answers, planned(None, false), "plan", ""),
        (Next::Generate, typed, planned(rename(), true), "draw", ""),
        (Next::Generate, typed, planned(remove(), true), "reply", replies::CONFIRM_REMOVAL),
        (Next::Generate, typed, planned(merge, true), "reply", replies::CONFIRM_REMOVAL),
        (Next::Generate, typed, planned(rename(), false), "reply", replies::ADD_ONLY),
        (Next::Generate, typed, planned(disconnect, true), "reply", replies::CONFIRM_REMOVAL),
        (Next::Generate, typed, planned(drop, true), "reply", replies::CONFIRM_REMOVAL),
        (Next::Discard, typed, planned(None, false), "discard", replies::DISCARDED),
        (Next::Discard, typed, new(), "reply", replies::NOTHING_TO_DISCARD),
        (Next::Discard, answers, planned(None, false), "plan", ""),
        (Next::Reply, typed, new(), "reply", "said"),
        (Next::Reply, answers, new(), "plan", ""),
        (Next::Unsupported, typed, new(), "reply", replies::ADD_ONLY),
        (Next::Unsupported, typed, planned(None, true), "reply", replies::UNSUPPORTED),
        (Next::Unsupported, answers, new(), "plan", ""),
    ];
    for (row, (decision, input, state, expected, text)) in table.into_iter().enumerate() {
        assert_eq!(next(&analysis(decision), input, &state), (expected, text.into()), "row {row}");
    }
}

#[test]
fn asking_nothing_is_planning() {
    let blank = draft::Analysis { questions: vec![question(" ")], ..analysis(Next::Ask) };
    assert_eq!(next(&blank, &Input::Message("hi".into()), &Default::default()).0, "plan");
}

#[test]
fn a_reply_is_never_empty() {
    let silent = draft::Analysis { reply: " (ex-4) ".into(), ..analysis(Next::Reply) };
    let (_, text) = next(&silent, &Input::Message("hi".into()), &Default::default());
    assert_eq!(text, replies::NO_ANSWER);
}

#[test]
fn a_brief_that_is_left_out_stays_as_it_was() {
    let brief = Some(Brief { goal: "old".into(), ..Default::default() });
    let state = Conversation { brief: brief.clone(), ..Default::default() };
    let analysis = draft::Analysis { decision: Next::Plan, ..Default::default() };
    let next = decide(&analysis, &Input::Message("hi".into()), &state, &Refs::default());
    assert!(matches!(next, AfterAnalysis::Plan(analysis) if analysis.brief == brief));
}

#[test]
fn repeats_do_not_use_up_a_round_of_questions() {
    let proposed = ["A?", "B?", "b", "C?", "D?", "E?"].map(question);
    let kept = prose::questions(&proposed, &["a".into()], &Refs::default());
    assert_eq!(kept.iter().map(|q| &q.question).collect::<Vec<_>>(), ["B?", "C?", "D?"]);
}

#[test]
fn a_typed_approval_replaces_what_a_plan_wrote_but_not_what_a_person_did() {
    for (plan_id, expected) in
        [("plan", ("draw", "")), ("", ("reply", replies::CONFIRM_REPLACEMENT))]
    {
        let replaces = Some(Section { plan_id: plan_id.into(), ..Default::default() });
        let sections = vec![PlannedSection { replaces, ..Default::default() }];
        let undrawn_plan = Some(Plan { sections, ..Default::default() });
        let state = Conversation { undrawn_plan, allow_edits: true, ..Default::default() };
        let (what, text) = next(&analysis(Next::Generate), &Input::Message("yes".into()), &state);
        assert_eq!((what, text.as_str()), expected);
    }
}
