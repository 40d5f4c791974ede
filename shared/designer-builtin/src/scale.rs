//! The figures for load in a text.

use std::ops::Range;

use super::words::{Gap, Word, stretch};

/// From this many users, devices or requests, a design gets a cache and replicas.
const LARGE: f64 = 100_000.0;
/// One request a second counts as this many users.
const USERS_PER_RPS: f64 = 100.0;

const PER_SECOND: &[&str] = &["rps", "qps", "tps"];
/// What is counted as load however small the figure is. Worth a thousand users, any plural is.
const UNITS: &str = "users customers people requests rps qps tps events messages devices orders dau \
    mau players visitors transactions viewers";

/// A figure such as "2M users" or "500 orders a minute".
#[derive(Clone)]
pub(super) struct Figure {
    pub text: String,
    pub span: Range<usize>,
    amount: f64,
    /// The stem of what is counted.
    pub unit: String,
    /// The period that it is counted over, in seconds.
    pub period: Option<f64>,
}

impl Figure {
    /// How many users it is worth.
    pub fn size(&self) -> f64 {
        self.amount.max(self.per_second().unwrap_or_default() * USERS_PER_RPS)
    }

    pub fn is_large(&self) -> bool {
        self.size() >= LARGE
    }

    pub fn per_second(&self) -> Option<f64> {
        self.period.map(|seconds| self.amount / seconds)
    }
}

pub(super) fn figures(text: &str, words: &[Word<'_>]) -> Vec<Figure> {
    let mut found: Vec<Figure> = Vec::new();
    for at in 0..words.len() {
        if found.last().is_none_or(|last| last.span.end <= at) {
            found.extend(figure(text, words, at));
        }
    }
    found
}

fn figure(text: &str, words: &[Word<'_>], at: usize) -> Option<Figure> {
    let written = words[at].lower.replace(',', "");
    let digits = written.trim_end_matches(char::is_alphabetic);
    let after: Vec<_> =
        words[at + 1..].iter().take(6).take_while(|it| it.gap == Gap::Space).collect();
    let amount = match digits.parse::<f64>() {
        Ok(number) if digits == written => {
            number * after.first().and_then(|word| magnitude(&word.lower)).unwrap_or(1.0)
        }
        Ok(number) => number * magnitude(&written[digits.len()..])?,
        Err(_) if written.len() > 2 => magnitude(&written)?,
        Err(_) => return None,
    };
    let is_counted = |word: &Word<'_>| UNITS.split(' ').any(|it| it == word.lower);
    let is_unit = |word: &&Word<'_>| {
        is_counted(word) || (word.is_plural() && magnitude(&word.lower).is_none())
    };
    let unit = after.iter().take(4).position(is_unit)?;
    let (period, length) = match after[unit..] {
        [unit, ..] if unit.is_any(PER_SECOND) => (Some(1.0), 1),
        [_, per, period, ..] if per.is_any(&["per", "a", "an", "each", "every"]) => {
            seconds(period).map_or((None, 1), |it| (Some(it), 3))
        }
        [_, period, ..] => seconds(period).map_or((None, 1), |it| (Some(it), 2)),
        _ => (None, 1),
    };
    let is_counted = is_counted(after[unit]);
    let span = at..at + 1 + unit + length;
    let (text, unit) = (stretch(text, &words[span.clone()]).to_owned(), after[unit].stem.clone());
    let figure = Figure { text, span, amount, unit, period };
    // "3 retries a minute" is no load.
    (amount.is_finite() && (is_counted || figure.size() >= 1e3)).then_some(figure)
}

fn magnitude(word: &str) -> Option<f64> {
    match word {
        "hundred" | "hundreds" => Some(1e2),
        "k" | "thousand" | "thousands" => Some(1e3),
        "m" | "million" | "millions" => Some(1e6),
        "b" | "bn" | "billion" | "billions" => Some(1e9),
        _ => None,
    }
}

fn seconds(period: &Word<'_>) -> Option<f64> {
    const DAY: f64 = 86_400.0;
    match period.lower.as_str() {
        "s" | "sec" | "second" => Some(1.0),
        "min" | "minute" => Some(60.0),
        "hour" => Some(3_600.0),
        "day" | "daily" => Some(DAY),
        "week" => Some(7.0 * DAY),
        "month" => Some(30.0 * DAY),
        "year" => Some(365.0 * DAY),
        _ => None,
    }
}
