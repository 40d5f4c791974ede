//! Each component's requests a second and each store's growth, added up from the flows.

use charrette_diagram::{count, quantity};
use charrette_proto::design::v1::Load;
use indexmap::IndexMap;
use itertools::Itertools;

use crate::design::{Design, Step};
use crate::wording::short;

const SECONDS_A_DAY: f64 = 86_400.0;
const DAYS_A_YEAR: f64 = 365.0;
/// Smaller terms than these are shown as one.
const SHOWN_TERMS: usize = 6;

/// What one flow puts on one component.
#[derive(Debug)]
pub struct Term<'a> {
    title: &'a str,
    rate: f64,
    /// For each start of the flow.
    times: f64,
    /// For each start of the flow.
    bytes: f64,
}

/// The busiest first.
pub fn loads(design: &Design<'_>) -> Vec<Load> {
    let loads = terms(design).into_iter().map(|(id, terms)| {
        let bytes_per_day = bytes_per_day(&terms);
        Load {
            id: id.to_owned(),
            per_second: terms.iter().map(|term| term.rate * term.times).sum(),
            bytes_per_day,
            bytes_per_year: bytes_per_day * DAYS_A_YEAR,
            arithmetic: rate_arithmetic(&terms),
            growth_arithmetic: growth_arithmetic(&terms),
        }
    });
    loads.sorted_by(|a, b| b.per_second.total_cmp(&a.per_second)).collect()
}

/// What each component that stores anything grows by in a year, by its id.
pub fn yearly_growth<'a>(design: &Design<'a>) -> impl Iterator<Item = (&'a str, f64)> {
    terms(design).into_iter().map(|(id, terms)| (id, bytes_per_day(&terms) * DAYS_A_YEAR))
}

fn terms<'a>(design: &Design<'a>) -> IndexMap<&'a str, Vec<Term<'a>>> {
    let mut all: IndexMap<_, Vec<_>> = IndexMap::new();
    for trace in &design.flows {
        let Some(rate) = trace.flow.per_second else { continue };
        let mut own = IndexMap::new();
        for forward @ Step { step, edge, .. } in trace.forward_steps() {
            let empty = Term { title: &trace.flow.title, rate, times: 0.0, bytes: 0.0 };
            let term = own.entry(edge.target.as_str()).or_insert(empty);
            term.times += forward.times();
            term.bytes += forward.times() * step.bytes();
        }
        own.into_iter().for_each(|(id, term)| all.entry(id).or_default().push(term));
    }
    all
}

fn bytes_per_day(terms: &[Term<'_>]) -> f64 {
    terms.iter().map(|term| term.rate * term.bytes).sum::<f64>() * SECONDS_A_DAY
}

/// As in "Pay 500/s × 2 + Browse 200/s".
fn rate_arithmetic(terms: &[Term<'_>]) -> String {
    let terms = terms.iter().map(|term| (term, term.rate * term.times)).collect();
    let factor = |term: &Term<'_>| (term.times != 1.0).then(|| quantity::number(term.times));
    sum(terms, factor, quantity::number)
}

/// As in "(Pay 500/s × 2 kB + Refund 5/s × 300 B) × 86,400 s".
fn growth_arithmetic(terms: &[Term<'_>]) -> String {
    let storing = terms.iter().filter(|term| term.bytes > 0.0);
    let storing: Vec<_> = storing.map(|term| (term, term.rate * term.bytes)).collect();
    let (length, day) = (storing.len(), quantity::number(SECONDS_A_DAY));
    let each_second = sum(storing, |term| Some(quantity::bytes(term.bytes)), quantity::bytes);
    match length {
        0 => String::new(),
        1 => format!("{each_second} × {day} s"),
        _ => format!("({each_second}) × {day} s"),
    }
}

/// Terms with their values, the largest first. `unit` writes the value of those that are not shown.
fn sum(
    mut terms: Vec<(&Term<'_>, f64)>,
    factor: impl Fn(&Term<'_>) -> Option<String>,
    unit: fn(f64) -> String,
) -> String {
    terms.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (shown, rest) = terms.split_at(terms.len().min(SHOWN_TERMS));
    let shown = shown.iter().map(|(term, _)| {
        let factor = factor(term).map(|factor| format!(" × {factor}")).unwrap_or_default();
        format!("{} {}/s{factor}", short(term.title), quantity::number(term.rate))
    });
    let rest = (!rest.is_empty()).then(|| {
        let value = rest.iter().map(|(_, value)| value).sum();
        format!("{} {}/s", count(rest.len(), "other flow"), unit(value))
    });
    shown.chain(rest).join(" + ")
}
