//! What each outcome of a turn does to the conversation.

use charrette_proto::{
    canvas::v1::ApplyPlanResponse,
    design::v1::{Brief, DesignRecord, Plan, Question, Questions},
    session::v1::{DrawResult, Message, MessageKind, message::Detail},
    storage::v1::ConversationState,
};

use super::reply;

/// Enough to avoid repeats, without letting a long session grow every prompt.
const REMEMBERED_QUESTIONS: usize = 30;
const MAX_QUESTION_ID_CHARS: usize = 40;

/// How a turn ends.
#[derive(Debug)]
pub struct Settlement {
    /// The agent's message, still without ids and time.
    pub reply: Message,
    /// The conversation afterwards, unless the turn changes nothing.
    pub conversation: Option<ConversationState>,
}

impl From<Message> for Settlement {
    fn from(reply: Message) -> Self {
        Self { reply, conversation: None }
    }
}

/// Opens a round of questions in turn `number`. An undrawn plan can still be drawn.
pub fn asked(
    before: &ConversationState,
    number: i64,
    brief: Brief,
    text: String,
    mut questions: Vec<Question>,
) -> Settlement {
    let first_round = before.asked_questions.is_empty();
    make_ids_unique(&mut questions, (!first_round).then_some(number));

    let mut asked_questions = before.asked_questions.clone();
    asked_questions.extend(questions.iter().map(|question| question.question.clone()));
    asked_questions.drain(..asked_questions.len().saturating_sub(REMEMBERED_QUESTIONS));

    let conversation = ConversationState {
        brief: Some(brief),
        asked_questions,
        open_questions: questions.clone(),
        clarify_rounds: before.clarify_rounds + 1,
        ..before.clone()
    };
    let detail = Detail::Questions(Questions { questions });
    Settlement {
        reply: reply::detailed(MessageKind::Questions, text, detail),
        conversation: Some(conversation),
    }
}

/// Closes the questions and replaces the earlier plan.
pub fn planned(
    before: &ConversationState,
    after_skip: bool,
    brief: Brief,
    text: String,
    plan: Plan,
) -> Settlement {
    let conversation = ConversationState {
        brief: Some(brief),
        open_questions: Vec::new(),
        skipped: before.skipped || after_skip,
        undrawn_plan: Some(plan.clone()),
        ..before.clone()
    };
    Settlement {
        reply: reply::detailed(MessageKind::Plan, text, Detail::Plan(plan)),
        conversation: Some(conversation),
    }
}

/// Clears the plan and the count of question rounds, so that the next request may ask again.
pub fn drawn(before: &ConversationState, plan: &Plan, receipt: ApplyPlanResponse) -> Settlement {
    let change = receipt.change.unwrap_or_default();
    let canvas_changed =
        !(change.nodes.is_empty() && change.edges.is_empty() && change.groups.is_empty());
    // A flow or section that was only mended keeps its earlier writer.
    let flows = change.flows.iter().flat_map(|delta| &delta.after);
    // The overview and the list of assumptions count too.
    let sections = change.sections.iter().flat_map(|delta| &delta.after);
    let result = DrawResult {
        flow_count: flows.filter(|flow| flow.plan_id == plan.id).count() as u32,
        section_count: sections.filter(|section| section.plan_id == plan.id).count() as u32,
        change_id: change.id,
        node_count: receipt.node_count,
        edge_count: receipt.edge_count,
        edit_count: receipt.edit_count,
        decisions: plan.decisions.clone(),
        warnings: change.warnings,
        plan_id: plan.id.clone(),
        room_version: change.version,
    };
    let conversation = ConversationState {
        brief: before.brief.clone(),
        asked_questions: before.asked_questions.clone(),
        has_drawn: true,
        ..ConversationState::default()
    };
    Settlement { reply: reply::result(result, canvas_changed), conversation: Some(conversation) }
}

/// Drops the plan. Open questions stay, with the brief that they are about.
///
/// With none, the next request may ask again, and the brief goes back to the room's latest, if it
/// has one. Otherwise the next drawing would put the dropped plan's requirements in the spec.
pub fn discarded(before: &ConversationState, records: &[DesignRecord], text: String) -> Settlement {
    let mut conversation = ConversationState { undrawn_plan: None, ..before.clone() };
    if conversation.open_questions.is_empty() {
        (conversation.clarify_rounds, conversation.skipped) = (0, false);
        let mut briefs = records.iter().filter_map(|record| record.brief.as_ref());
        if let Some(drawn) = briefs.rfind(|brief| **brief != Brief::default()) {
            conversation.brief = Some(drawn.clone());
        }
    }
    let text = if text.is_empty() { "Discarded the plan. Nothing was drawn.".into() } else { text };
    Settlement { reply: reply::text(text), conversation: Some(conversation) }
}

/// Keeps the designer's ids where it can. Later rounds get the suffix `.{turn}`. Dots are removed
/// from the designer's ids, so a suffixed id cannot repeat an earlier one.
fn make_ids_unique(questions: &mut [Question], turn: Option<i64>) {
    let suffix = turn.map(|turn| format!(".{turn}")).unwrap_or_default();
    let mut taken = Vec::new();
    for (position, question) in (1..).zip(questions) {
        let plain = question.id.chars().filter(|&c| c.is_ascii_alphanumeric() || "-_".contains(c));
        let mut id: String = plain.take(MAX_QUESTION_ID_CHARS).collect();
        while id.is_empty() || taken.contains(&id) {
            id = format!("{id}q{position}");
        }
        question.id = format!("{id}{suffix}");
        taken.push(id);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use charrette_proto::session::v1::Phase;

    use super::*;
    use crate::rules::phase;

    fn ask(before: &ConversationState, number: i64, ids: &[&str]) -> ConversationState {
        let question = |&id: &&str| Question { id: id.into(), ..Question::default() };
        let questions = ids.iter().map(question).collect();
        asked(before, number, Brief::default(), String::new(), questions).conversation.unwrap()
    }

    fn plan(before: &ConversationState, after_skip: bool) -> ConversationState {
        let settled = planned(before, after_skip, Brief::default(), String::new(), Plan::default());
        settled.conversation.unwrap()
    }

    #[test]
    fn question_ids_never_repeat_in_a_session() {
        let first = ask(&ConversationState::default(), 1, &["scale", "scale.2", ""]);
        let second = ask(&first, 2, &["scale", "scale", "q3"]);

        let all = first.open_questions.iter().chain(&second.open_questions);
        assert_eq!(all.map(|question| &question.id).collect::<HashSet<_>>().len(), 6);
        assert_eq!(first.open_questions[0].id, "scale");
    }

    #[test]
    fn asking_keeps_an_undrawn_plan() {
        let asking = ask(&plan(&ConversationState::default(), false), 2, &["a"]);
        assert_eq!((phase(&asking), asking.clarify_rounds), (Phase::Clarifying, 1));
        assert!(asking.undrawn_plan.is_some());
    }

    #[test]
    fn a_discard_drops_the_plan_and_keeps_open_questions() {
        let discard = |before| discarded(before, &[], String::new()).conversation.unwrap();
        let planned = plan(&ask(&ConversationState::default(), 1, &["a"]), true);
        let afresh = discard(&planned);
        assert_eq!((afresh.undrawn_plan, afresh.skipped, afresh.clarify_rounds), (None, false, 0));

        let asking = ask(&planned, 3, &["b"]);
        assert_eq!(discard(&asking), ConversationState { undrawn_plan: None, ..asking.clone() });
    }

    #[test]
    fn a_discard_goes_back_to_the_drawn_brief_unless_questions_are_open() {
        let brief = |goal: &str| Some(Brief { goal: goal.into(), ..Brief::default() });
        let records = ["A till", "A shop", ""]
            .map(|goal| DesignRecord { brief: brief(goal), ..DesignRecord::default() });
        let planned = plan(&ConversationState::default(), false);
        let asking = ask(&planned, 2, &["a"]);
        for (before, records, goal) in [
            (&planned, &records[..], "A shop"),
            (&planned, &[], "A shop with search"),
            (&asking, &records, "A shop with search"),
        ] {
            let before = ConversationState { brief: brief("A shop with search"), ..before.clone() };
            let after = discarded(&before, records, String::new()).conversation.unwrap();
            assert_eq!(after.brief, brief(goal));
        }
    }

    #[test]
    fn a_skip_holds_through_revisions_until_the_plan_is_drawn() {
        let revised = plan(&plan(&ask(&ConversationState::default(), 1, &["a"]), true), false);
        assert_eq!((phase(&revised), revised.skipped), (Phase::Planned, true));

        let done = drawn(&revised, &Plan::default(), Default::default()).conversation.unwrap();
        assert_eq!((phase(&done), done.skipped, done.clarify_rounds), (Phase::Complete, false, 0));
    }
}
