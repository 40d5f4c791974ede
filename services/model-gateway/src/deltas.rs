//! Cuts an answer that is still being written into the pieces that its caller is sent.
//!
//! Each piece wakes every service up to the watcher, so they are few: frequent while the answer is
//! short, and further apart as it grows.

use std::time::Duration;

use tokio::time::Instant;

use crate::extract;

const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
const PAUSE_PER_BYTE: Duration = Duration::from_micros(300);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub(crate) struct Deltas {
    /// When the first piece was taken.
    pub began: Option<Instant>,
    /// Where the answer starts, after any thinking.
    start: usize,
    /// How much of the text has been taken or skipped.
    taken: usize,
    paused_until: Option<Instant>,
    closed_an_object: bool,
}

impl Deltas {
    /// When the rest of `text` is due, if there is any.
    pub fn due(&self, text: &str) -> Option<Instant> {
        self.paused_until.filter(|_| self.taken < text.len())
    }

    /// The new text, if it is due. The first object to close is the first thing that a caller can
    /// draw, such as a plan's first component, so it never waits.
    pub fn take_if_due(&mut self, text: &str, now: Instant) -> Option<String> {
        let closes_first_object =
            self.began.is_some() && !self.closed_an_object && text[self.taken..].contains('}');
        let is_due = closes_first_object || self.paused_until.is_none_or(|until| until <= now);
        if is_due { self.take(text, now) } else { None }
    }

    /// The new text, without any thinking that precedes the answer.
    pub fn take(&mut self, text: &str, now: Instant) -> Option<String> {
        if self.taken == text.len() {
            return None;
        }
        if self.began.is_none() {
            self.paused_until = Some(now + SHORTEST_PAUSE);
            self.start = extract::answer_start(text).filter(|&start| start < text.len())?;
            (self.began, self.taken) = (Some(now), self.start);
        }
        let delta = &text[self.taken..];
        let length = u32::try_from(text.len() - self.start).unwrap_or(u32::MAX);
        self.paused_until = Some(now + LONGEST_PAUSE.min(SHORTEST_PAUSE + PAUSE_PER_BYTE * length));
        self.closed_an_object |= delta.contains('}');
        self.taken = text.len();
        Some(delta.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_object_to_close_does_not_wait_and_the_second_does() {
        let (mut deltas, now) = (Deltas::default(), Instant::now());
        let text = r#"{"parts": [{"name": "API"}, {"name": "DB"}"#;
        let taken: Vec<_> =
            (1..=text.len()).filter_map(|end| deltas.take_if_due(&text[..end], now)).collect();
        assert_eq!(taken, ["{", r#""parts": [{"name": "API"}"#]);
        let due = deltas.due(text).unwrap();
        assert_eq!(deltas.take_if_due(text, due).unwrap(), r#", {"name": "DB"}"#);
        assert_eq!(deltas.due(text), None);
    }

    #[test]
    fn a_minute_of_tokens_is_passed_on_whole_in_about_one_piece_a_second() {
        let (mut deltas, start) = (Deltas::default(), Instant::now());
        let (mut text, mut pieces) = (String::new(), Vec::new());
        for token in 0..6000 {
            text.push_str("word");
            pieces.extend(deltas.take_if_due(&text, start + Duration::from_millis(10) * token));
        }
        pieces.extend(deltas.take(&text, start));
        assert_eq!(pieces.concat(), text);
        assert!((60..90).contains(&pieces.len()), "{}", pieces.len());
    }
}
