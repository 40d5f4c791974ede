//! The spec's Capacity and Risks, from a review of the room.

use charrette_diagram::quantity;
use charrette_proto::{
    canvas::v1::Room,
    design::v1::{Finding, Load, Review},
};
use charrette_review::wording::{self, Names};

use crate::markdown::{escape, join, paragraphs, section, table};

/// The rest of the ranking says little, and grows with the room.
const RANKED: usize = 5;

pub fn capacity(room: &Room, review: &Review) -> String {
    if review.loads.is_empty() {
        return String::new();
    }
    let names = Names::of(room);
    let rate =
        |it: &Load| [names.get(&it.id), quantity::number(it.per_second), it.arithmetic.clone()];
    let growth = |it: &Load| {
        let [day, year] = [it.bytes_per_day, it.bytes_per_year].map(quantity::bytes);
        [names.get(&it.id), day, year, it.growth_arithmetic.clone()]
    };
    let rates: Vec<_> = review.loads.iter().map(rate).collect();
    let growing: Vec<_> =
        review.loads.iter().filter(|it| it.bytes_per_day > 0.0).map(growth).collect();
    let tables = join([
        table(["Component", "Requests a second", "From the flows"], &rates),
        table(["Store", "Growth a day", "Growth a year", "From the flows"], &growing),
        paragraphs(&wording::unrated(review, &names).unwrap_or_default()),
    ]);
    section(3, "Load from the flows", tables)
}

pub fn risks(room: &Room, review: &Review) -> String {
    let open = review.findings.iter().map(|it| item(it, &format!("Fix: {}", it.fix)));
    let accepted = review.accepted.iter().map(|finding| {
        let decision = room.decisions.iter().find(|it| it.id == finding.accepted_by);
        item(finding, &format!("Accepted because: {}", decision.map_or("", |it| &it.rationale)))
    });
    let findings = open.chain(accepted).collect::<Vec<_>>().join("\n");
    join([section(3, "Review findings", findings), failures(room, review)])
}

fn item(finding: &Finding, outcome: &str) -> String {
    let Finding { title, rule, message, .. } = finding;
    let severity = wording::severity(finding.severity());
    format!("- **{title}** ({severity}, `{rule}`). {} {}", escape(message), escape(outcome))
}

/// Only flows tell what a failure means to users, so a room with none has no such list.
fn failures(room: &Room, review: &Review) -> String {
    let names = Names::of(room);
    let critical = review.ranking.iter().filter(|it| it.broken_flow_count > 0).take(RANKED);
    let lines = critical.map(|it| {
        format!("- {}", escape(&format!("Losing {} {}.", names.get(&it.id), wording::impact(it))))
    });
    section(3, "The failures that break the most", lines.collect::<Vec<_>>().join("\n"))
}
