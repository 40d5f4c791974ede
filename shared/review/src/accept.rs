//! Accepting a finding: a decision that names its rule and its components.

use std::collections::{HashMap, HashSet};

use charrette_diagram::document::is_accepted;
use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::{DecisionRecord, DecisionStatus, Finding};
use itertools::Itertools;

use crate::design::Design;
use crate::wording::list;
use crate::{Error, RULES, rules};

/// The decision that accepts an open finding of `rule`. `parts` are the ids or names of its
/// components, or enough of them to tell it from the rule's others.
pub fn acceptance(
    room: &Room,
    rule: &str,
    parts: &[String],
    reason: &str,
) -> Result<DecisionRecord, Error> {
    if RULES.iter().all(|known| known.id != rule) {
        return Err(Error::UnknownRule(rule.to_owned()));
    }
    if reason.trim().is_empty() {
        return Err(Error::NoReason);
    }
    let design = Design::new(room);
    let id = |text: &String| {
        let part = design.find(text)?.ok_or_else(|| Error::unknown_part(room, text))?;
        Ok(&part.node.id)
    };
    let ids: HashSet<_> = parts.iter().map(id).try_collect()?;

    let (mut open, _) = partition(room, rules::check(&design));
    let named = |finding: &Finding| finding.ids.iter().filter(|id| ids.contains(id)).count();
    open.retain(|finding| finding.rule == rule && named(finding) == ids.len());
    let names = |finding: &Finding| list(finding.ids.iter().filter_map(|id| design.part(id)));
    let finding = match (open.iter().find(|it| it.ids.len() == ids.len()), &open[..]) {
        (Some(exact), _) | (None, [exact]) => exact.clone(),
        (None, []) => return Err(Error::NoFinding(rule.to_owned())),
        (None, _) => {
            return Err(Error::AmbiguousFinding {
                rule: rule.to_owned(),
                about: list(open.iter().map(|it| format!("“{}”", names(it)))),
            });
        }
    };
    Ok(DecisionRecord {
        title: format!("{}: {}", finding.title, names(&finding)),
        choice: format!("Accept the risk. {}", finding.message),
        rationale: reason.trim().to_owned(),
        alternatives: vec![finding.fix],
        status: DecisionStatus::Accepted.into(),
        nodes: finding.ids,
        accepts: finding.rule,
        ..DecisionRecord::default()
    })
}

/// The open findings, and those that a decision accepts.
///
/// A finding that comes to involve another component is open again: nobody has accepted that.
pub fn partition(room: &Room, mut findings: Vec<Finding>) -> (Vec<Finding>, Vec<Finding>) {
    let standing = room.decisions.iter().filter(|it| is_accepted(it) && !it.accepts.is_empty());
    let standing: Vec<(_, HashSet<_>)> =
        standing.map(|it| (it, it.nodes.iter().collect())).collect();
    let mut by_subject: HashMap<_, Vec<_>> = HashMap::new();
    for entry @ (decision, nodes) in &standing {
        nodes.iter().for_each(|id| {
            by_subject.entry((&*decision.accepts, id.as_str())).or_default().push(entry);
        });
    }
    for finding in &mut findings {
        let candidates =
            finding.ids.first().and_then(|id| by_subject.get(&(&*finding.rule, id.as_str())));
        let mut candidates = candidates.into_iter().flatten();
        let accepting =
            candidates.find(|(_, nodes)| finding.ids.iter().all(|id| nodes.contains(id)));
        finding.accepted_by =
            accepting.map(|(decision, _)| decision.id.clone()).unwrap_or_default();
    }
    findings.into_iter().partition(|finding| finding.accepted_by.is_empty())
}
