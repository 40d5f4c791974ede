//! Findings, loads and failures.

use charrette_diagram::{
    count,
    quantity::{bytes, number},
};
use charrette_proto::{
    canvas::v1::Room,
    design::v1::{Finding, Impact, Load, Review, Severity},
};

use super::{data::Data, names::Names};

const MAX_LOADS: usize = 12;
const MAX_IMPACTS: usize = 5;

pub fn finding(finding: &Finding) -> String {
    let severity = match finding.severity() {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint | Severity::Unspecified => "hint",
    };
    format!("{} ({severity}): {} Fix: {}", finding.rule, finding.message, finding.fix)
}

/// A finding that needs no fix any more.
pub fn closed_finding(finding: &Finding) -> String {
    format!("{}: {}", finding.rule, finding.message)
}

pub fn verdict(room: &Room, review: &Review) -> String {
    match review.findings.len() {
        0 if room.nodes.is_empty() => "Nothing is drawn yet, so there is nothing to review.".into(),
        0 => "No open findings. The rules judge only what is drawn, by its kinds, replicas and flows."
            .into(),
        open => format!("{}.", count(open, "open finding")),
    }
}

/// `without` is the component or group that the review took as failed, or empty.
pub fn describe(room: &Room, review: &Review, without: &str) -> Data {
    let (mut data, names) = (Data::default(), Names::of(room));
    if !without.is_empty() {
        failure(&mut data, review, &names, without);
    }
    data.list("Findings", review.findings.iter().map(finding).collect());
    data.list("Accepted findings", review.accepted.iter().map(closed_finding).collect());
    let loads = review.loads.iter().take(MAX_LOADS);
    data.list("Highest loads", loads.map(|it| load(it, &names)).collect());
    data.list("Flows with no perSecond, which add no load", names.all(&review.unrated_flows));
    let impacts = review.ranking.iter().take(MAX_IMPACTS);
    data.list(
        "Worst single failures, by the flows that stop and then by their rate",
        impacts.map(|it| impact(it, &names)).collect(),
    );
    data
}

fn failure(data: &mut Data, review: &Review, names: &Names<'_>, without: &str) {
    let (broken, waiting) = (review.broken_flows.len(), review.dependents.len());
    data.line(&format!(
        "Without {without}, {} would stop and {} would be kept waiting.",
        count(broken, "flow"),
        count(waiting, "component"),
    ));
    data.list(
        "Flows that stop, since one of their own steps needs it",
        names.all(&review.broken_flows),
    );
    data.list("Flows that are only delayed", names.all(&review.delayed_flows));
    data.list("Components that wait on it", names.all(&review.dependents));
}

fn load(load: &Load, names: &Names<'_>) -> String {
    let mut line =
        format!("{}: {}/s = {}", names.get(&load.id), number(load.per_second), load.arithmetic);
    if load.bytes_per_day > 0.0 {
        let (day, year) = (bytes(load.bytes_per_day), bytes(load.bytes_per_year));
        line.push_str(&format!("; grows {day} a day, {year} a year"));
    }
    line
}

fn impact(impact: &Impact, names: &Names<'_>) -> String {
    let flows = count(impact.broken_flow_count as usize, "flow");
    let dependents = count(impact.dependent_count as usize, "dependent");
    format!("{}: stops {flows}, has {dependents}", names.get(&impact.id))
}
