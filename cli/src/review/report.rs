//! A review as it reads in a terminal.

use charrette_diagram::quantity;
use charrette_proto::{
    canvas::v1::Room,
    design::v1::{Finding, Impact, Load, Review, Severity},
};
use charrette_review::wording::{self, Names};
use console::{Alignment, Term, style};

use crate::terminal::{
    lines::{columns, hanging, marked, remark, section},
    one_line, say,
    table::Table,
};

/// The rest of the ranking is in the JSON.
const RANKED: usize = 5;

/// `without` is the part that the review took as failed, or empty.
pub fn print(room: &Room, review: &Review, without: &str) {
    let names = Names::of(room);
    section("Findings", review.findings.iter().map(finding));
    section("Accepted", review.accepted.iter().map(|it| accepted(it, room)));
    section("Load", loads(review, &names));
    section("Growth", growth(review, &names));
    if without.is_empty() {
        let impacts = review.ranking.iter().take(RANKED);
        let line = |it: &Impact| format!("Losing {} {}.", names.get(&it.id), wording::impact(it));
        section("The failures that break the most", impacts.map(|it| marked("-", &line(it))));
    } else {
        let title = one_line(&format!("If {} fails", names.get(without)));
        section(&title, wording::failure(room, review).iter().map(|it| marked("-", it)));
    }
    say(&format!("\n{}.", wording::tally(review)));
}

/// Its severity, rule and message, and its fix under them.
pub fn finding(finding: &Finding) -> String {
    let word = style(wording::severity(finding.severity())).bold();
    let word = match finding.severity() {
        Severity::Error => word.red(),
        Severity::Warning => word.yellow(),
        Severity::Hint | Severity::Unspecified => word.cyan(),
    };
    let rule = style(format!("[{}]", one_line(&finding.rule))).dim();
    let heading = format!("  {word}: {} {rule}", one_line(&finding.title));
    let message = hanging("    ", &one_line(&finding.message));
    format!("{heading}\n{message}\n{}", remark(&format!("Fix: {}", finding.fix)))
}

fn accepted(finding: &Finding, room: &Room) -> String {
    let decision = room.decisions.iter().find(|it| it.id == finding.accepted_by);
    let (title, reason) = decision.map_or((&*finding.title, ""), |it| (&it.title, &it.rationale));
    format!("{}\n{}", marked("-", title), remark(reason))
}

fn loads(review: &Review, names: &Names<'_>) -> Vec<String> {
    let row = |it: &Load| [names.get(&it.id), wording::rate(it), it.arithmetic.clone()];
    let mut lines =
        table(["Component", "Requests", "From the flows"], review.loads.iter().map(row));
    lines.extend(wording::unrated(review, names).map(|text| hanging("  ", &one_line(&text))));
    lines
}

fn growth(review: &Review, names: &Names<'_>) -> Vec<String> {
    let row = |it: &Load| {
        let [day, year] = [it.bytes_per_day, it.bytes_per_year].map(quantity::bytes);
        [names.get(&it.id), day, year, it.growth_arithmetic.clone()]
    };
    let growing = review.loads.iter().filter(|it| it.bytes_per_day > 0.0);
    table(["Store", "A day", "A year", "From the flows"], growing.map(row))
}

/// The columns between the first and the last are numbers. No lines if there are no rows.
pub fn table<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Vec<String> {
    let mut rows: Vec<_> =
        rows.map(|row| row.iter().map(|cell| one_line(cell)).collect()).collect();
    if rows.is_empty() {
        return Vec::new();
    }
    rows.insert(0, header.map(str::to_owned).into());
    let alignment =
        |column| if (1..N - 1).contains(&column) { Alignment::Right } else { Alignment::Left };
    let table = Table { alignments: (0..N).map(alignment).collect(), rows };
    let lines = table.lines(columns(&Term::stdout()).saturating_sub(2));
    lines.iter().map(|line| format!("  {line}")).collect()
}
