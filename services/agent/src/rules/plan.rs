//! From a checked draft to the outcome that the user sees.

use charrette_proto::{
    agent::v1::{Analysis, Outcome, outcome},
    design::v1::{Brief, Decline, Plan, edit::Action},
};
use itertools::Itertools;

use super::{
    check::Checked,
    outcomes::{answer, declined, reply, said_or},
    replies,
};
use crate::{
    designer::draft,
    limits::{self, chars},
    room::Refs,
};

/// The reply to a draft that has edits where none are allowed.
pub fn decline(draft: &draft::Plan, allow_edits: bool) -> Option<Outcome> {
    (!allow_edits && !draft.graph.edits.is_empty()).then(|| declined(Decline::AddOnly))
}

/// The outcome that proposes a checked plan, or a reply if nothing is left of it.
///
/// `summary` is that reply when the draft was empty to begin with.
pub fn propose(checked: Checked, summary: &str, analysis: Analysis, refs: &Refs<'_>) -> Outcome {
    let warnings = checked.warnings().map(|warning| refs.line(&warning, usize::MAX));
    let plan = Plan { warnings: warnings.unique().collect(), ..checked.plan };
    if is_empty(&plan) {
        return if checked.wants_edits {
            declined(Decline::AddOnly)
        } else if plan.warnings.is_empty() && checked.draft.graph.is_empty() {
            answer(said_or(refs.prose(summary, chars::MESSAGE), replies::NOTHING_TO_ADD))
        } else {
            // The summary describes what was dropped, so reply with the warnings that say why.
            let reasons = plan.warnings.iter().map(|warning| format!("\n- {warning}")).join("");
            reply(format!("{}{reasons}", replies::NOTHING_TO_ADD))
        };
    }
    let mut introduction = said_or(analysis.reply, replies::PLAN);
    if removes(&plan) {
        introduction = format!("{introduction} {}", replies::REMOVES);
    } else if replaces_persons_words(&plan) {
        introduction = format!("{introduction} {}", replies::REPLACES);
    }
    let action = Some(outcome::Action::Plan(plan));
    Outcome { brief: analysis.brief, action, ..answer(introduction) }
}

/// Whether `plan` neither draws nor writes. Its summary, sentences and assumptions only explain.
fn is_empty(plan: &Plan) -> bool {
    plan.components.is_empty()
        && plan.connections.is_empty()
        && plan.edits.is_empty()
        && plan.planned_flows.is_empty()
        && plan.decisions.is_empty()
        && plan.sections.is_empty()
}

/// Whether `plan` takes anything away, which a typed approval is too loose to allow.
pub fn removes(plan: &Plan) -> bool {
    plan.edits.iter().any(|edit| {
        matches!(
            edit.action,
            Some(Action::Remove(_) | Action::Merge(_) | Action::Disconnect(_) | Action::Drop(_))
        )
    })
}

/// Whether `plan` has edits, or replaces what a person wrote.
pub fn needs_edits(plan: &Plan) -> bool {
    !plan.edits.is_empty() || replaces_persons_words(plan)
}

/// Whether `plan` replaces a flow or section that a person wrote.
pub fn replaces_persons_words(plan: &Plan) -> bool {
    let flows = plan.planned_flows.iter().filter_map(|it| Some(&it.replaces.as_ref()?.plan_id));
    let sections = plan.sections.iter().filter_map(|it| Some(&it.replaces.as_ref()?.plan_id));
    flows.chain(sections).any(String::is_empty)
}

/// The brief after a skip. What the plan assumed stands in for the answers, so none of it is cut.
pub fn brief_after_skip(mut brief: Brief, plan: &Plan) -> Brief {
    let spare = limits::BRIEF_ITEMS.saturating_sub(plan.assumptions.len());
    brief.assumptions.retain(|assumption| !plan.assumptions.contains(assumption));
    brief.assumptions.truncate(spare);
    brief.assumptions.extend(plan.assumptions.iter().cloned());
    brief
}
