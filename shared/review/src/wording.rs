//! A review in plain sentences, for the terminal, the spec and a designer's answers.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;

use charrette_diagram::{count, quantity};
use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::{Impact, Load, Review, Severity};
use itertools::Itertools;

const SHOWN_CHARS: usize = 60;
const SHOWN_ITEMS: usize = 6;

/// The names of a room's components, groups and flows, by id.
#[derive(Debug)]
pub struct Names<'a>(HashMap<&'a str, &'a str>);

impl<'a> Names<'a> {
    pub fn of(room: &'a Room) -> Self {
        let nodes = room.nodes.iter().map(|it| (&*it.id, &*it.label));
        let groups = room.groups.iter().map(|it| (&*it.id, &*it.label));
        let flows = room.flows.iter().map(|it| (&*it.id, &*it.title));
        Self(nodes.chain(groups).chain(flows).collect())
    }

    /// On one line, and cut if it is long. An id that names nothing stands for itself.
    pub fn get(&self, id: &str) -> String {
        short(self.0.get(id).copied().unwrap_or(id))
    }

    /// As in "API, Orders and Billing". A long list ends in how many more there are.
    pub fn list(&self, ids: &[String]) -> String {
        list(ids.iter().map(|id| self.get(id)))
    }
}

/// "error", "warning" or "hint".
pub fn severity(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint | Severity::Unspecified => "hint",
    }
}

/// As in "1 error, 2 warnings and 1 accepted", or "No findings".
pub fn tally(review: &Review) -> String {
    let open =
        [Severity::Error, Severity::Warning, Severity::Hint].into_iter().filter_map(|level| {
            let number = review.findings.iter().filter(|it| it.severity() == level).count();
            (number > 0).then(|| count(number, severity(level)))
        });
    let open = if review.findings.is_empty() { "No findings".to_owned() } else { list(open) };
    match review.accepted.len() {
        0 => open,
        accepted => format!("{open}, and {accepted} accepted"),
    }
}

/// As in "1,200/s".
pub fn rate(load: &Load) -> String {
    format!("{}/s", quantity::number(load.per_second))
}

/// As in "8.64 GB a day, 3.15 TB a year". `None` if nothing is stored.
pub fn growth(load: &Load) -> Option<String> {
    let [day, year] = [load.bytes_per_day, load.bytes_per_year].map(quantity::bytes);
    (load.bytes_per_day > 0.0).then(|| format!("{day} a day, {year} a year"))
}

/// Which flows are in no load. `None` if all have a rate.
pub fn unrated(review: &Review, names: &Names<'_>) -> Option<String> {
    let flows = &review.unrated_flows;
    (!flows.is_empty()).then(|| format!("Not counted, for want of a rate: {}.", names.list(flows)))
}

/// As in "stops 2 flows (700/s), delays 1 flow and holds up 3 components".
pub fn impact(impact: &Impact) -> String {
    let rate = match impact.broken_per_second {
        0.0 => String::new(),
        rate => format!(" ({}/s)", quantity::number(rate)),
    };
    let effects = [
        ("stops", impact.broken_flow_count, "flow", rate.as_str()),
        ("delays", impact.delayed_flow_count, "flow", ""),
        ("holds up", impact.dependent_count, "component", ""),
    ];
    let effects = effects.into_iter().filter(|(_, number, ..)| *number > 0);
    list(
        effects.map(|(verb, number, noun, rest)| {
            format!("{verb} {}{rest}", count(number as usize, noun))
        }),
    )
}

/// What the failure in a review made with `without` does, a sentence for each effect.
pub fn failure(room: &Room, review: &Review) -> Vec<String> {
    let names = Names::of(room);
    let hit: HashSet<_> = review.broken_flows.iter().chain(&review.delayed_flows).collect();
    let spared = room.flows.iter().map(|flow| &flow.id).filter(|id| !hit.contains(id));
    let spared: Vec<_> = spared.cloned().collect();
    let effects = [
        ("Flows that stop", &review.broken_flows),
        ("Flows that are only delayed", &review.delayed_flows),
        ("Flows that go on", &spared),
        ("Components that wait on it", &review.dependents),
    ];
    let whole = |ids: &[String]| ids.iter().map(|id| names.get(id)).join(", ");
    let effects = effects.into_iter().filter(|(_, ids)| !ids.is_empty());
    let mut sentences: Vec<_> =
        effects.map(|(lead, ids)| format!("{lead}: {}.", whole(ids))).collect();
    if review.dependents.is_empty() {
        sentences.push("No component waits on it.".to_owned());
    }
    if room.flows.is_empty() {
        sentences.push(
            "The design has no flows, so only its links tell what a failure breaks.".to_owned(),
        );
    }
    sentences
}

/// A user's text on one line, and cut if it is long.
pub(crate) fn short(text: &str) -> String {
    let line = text
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|it| !it.is_empty())
        .join(" ");
    match line.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

/// As in "A, B and C". A long list ends in how many more there are.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(SHOWN_ITEMS).map(|it| it.to_string()).collect();
    match items.count() {
        0 => {}
        more => shown.push(format!("{more} more")),
    }
    match shown.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
    }
}

/// The form of a verb that suits this many subjects.
pub(crate) fn verb<'a>(subjects: usize, one: &'a str, several: &'a str) -> &'a str {
    if subjects == 1 { one } else { several }
}
