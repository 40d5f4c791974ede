//! From a draft and its checked graph to the plan that the user sees.

use charrette_proto::{
    agent::v1::{Analysis, Outcome, outcome},
    design::v1::{Brief, Decline, Plan, edit::Action},
};
use itertools::Itertools;

use super::{
    graph::{Checked, Checker},
    outcomes::{declined, reply, said_or},
    prose, replies,
};
use crate::{
    designer::draft,
    limits::{self, chars},
    room::Refs,
};

/// The reply to a draft that is not worth checking: it is empty, or has edits that are not allowed.
pub fn decline(draft: &draft::Plan, allow_edits: bool, refs: &Refs<'_>) -> Option<Outcome> {
    if draft.graph.is_empty() {
        Some(reply(said_or(refs.prose(&draft.summary, chars::MESSAGE), replies::NOTHING_TO_ADD)))
    } else if !allow_edits && !draft.graph.edits.is_empty() {
        Some(declined(Decline::AddOnly))
    } else {
        None
    }
}

/// The draft's prose with the cleaned graph.
pub fn assemble(draft: &draft::Plan, checked: Checked, refs: &Refs<'_>) -> Plan {
    let warnings = checked.cuts.into_iter().chain(checked.problems.iter().map(|p| p.warning()));
    Plan {
        id: String::new(),
        summary: refs.prose(&draft.summary, chars::PARAGRAPH),
        components: checked.components,
        connections: checked.connections,
        edits: checked.edits,
        flows: refs.lines(&draft.flows, limits::FLOWS, chars::PARAGRAPH),
        decisions: prose::decisions(&draft.decisions, refs),
        assumptions: refs.lines(&draft.assumptions, limits::ASSUMPTIONS, chars::SENTENCE),
        warnings: warnings.map(|warning| refs.line(&warning, chars::PARAGRAPH)).unique().collect(),
    }
}

/// A plan that is still being written. Its problems may yet be solved, so it has no warnings.
pub fn partial(draft: &draft::Plan, checker: &Checker<'_>) -> Plan {
    let plan = assemble(draft, checker.check(draft.graph.clone()), &checker.room.refs);
    Plan { warnings: Vec::new(), ..plan }
}

/// The outcome that proposes `plan`, or a reply if clean-up left nothing of it.
pub fn propose(plan: Plan, analysis: Analysis) -> Outcome {
    if plan.components.is_empty() && plan.connections.is_empty() && plan.edits.is_empty() {
        // The summary describes what was dropped, so reply with the warnings that say why.
        let reasons = plan.warnings.iter().map(|warning| format!("\n- {warning}")).join("");
        return reply(format!("{}{reasons}", replies::NOTHING_TO_ADD));
    }
    let introduction = said_or(analysis.reply, replies::PLAN);
    Outcome {
        text: if removes(&plan) {
            format!("{introduction} {}", replies::REMOVES)
        } else {
            introduction
        },
        brief: analysis.brief,
        action: Some(outcome::Action::Plan(plan)),
    }
}

/// Whether `plan` takes components away, which a typed approval is too loose to allow.
pub fn removes(plan: &Plan) -> bool {
    plan.edits.iter().any(|edit| matches!(edit.action, Some(Action::Remove(_) | Action::Merge(_))))
}

/// The brief after a skip. What the plan assumed stands in for the answers, so none of it is cut.
pub fn brief_after_skip(mut brief: Brief, plan: &Plan) -> Brief {
    let spare = limits::BRIEF_ITEMS.saturating_sub(plan.assumptions.len());
    brief.assumptions.retain(|assumption| !plan.assumptions.contains(assumption));
    brief.assumptions.truncate(spare);
    brief.assumptions.extend(plan.assumptions.iter().cloned());
    brief
}
