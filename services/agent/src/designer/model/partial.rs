//! Reads a plan while it is still being written.

use std::time::Duration;

use charrette_designer::draft;
use jiter::PartialMode;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::time::Instant;

use super::reply;

/// Each reading starts from the beginning, so the pause after it grows with the text. That holds
/// the work to about 100 kB a second, however long the reply.
const PAUSE_PER_BYTE: Duration = Duration::from_micros(10);
/// The first reading waits too, so a plan that arrives in one piece is read only when whole.
const FIRST_PAUSE: Duration = Duration::from_millis(20);

/// The text of one attempt so far.
#[derive(Debug, Default)]
pub struct PartialPlan {
    text: String,
    has_new_text: bool,
    paused_until: Option<Instant>,
    shown: draft::Plan,
}

impl PartialPlan {
    pub fn push(&mut self, delta: &str, now: Instant) {
        self.text.push_str(delta);
        self.has_new_text = true;
        self.paused_until.get_or_insert(now + FIRST_PAUSE);
    }

    /// When the text is next worth reading, if it has grown.
    pub fn due(&self) -> Option<Instant> {
        self.paused_until.filter(|_| self.has_new_text)
    }

    /// The plan so far, if it differs from the last one.
    pub fn read(&mut self, now: Instant) -> Option<draft::Plan> {
        let length = u32::try_from(self.text.len()).unwrap_or(u32::MAX);
        self.paused_until = Some(now + PAUSE_PER_BYTE * length);
        self.has_new_text = false;
        let plan = parse(&self.text).filter(|plan| *plan != self.shown)?;
        self.shown = plan.clone();
        Some(plan)
    }

    /// Forgets the attempt, and says whether any of it was shown.
    pub fn reset(&mut self) -> bool {
        std::mem::take(self).shown != draft::Plan::default()
    }
}

fn parse(text: &str) -> Option<draft::Plan> {
    let answer = match text.rsplit_once("</think>") {
        Some((_, answer)) => answer,
        None if text.trim_start().starts_with("<think>") => return None,
        None => text,
    };
    let opens_object = |&at: &usize| answer[at + 1..].trim_start().starts_with('"');
    let start = answer.match_indices('{').map(|(at, _)| at).find(opens_object)?;
    // The last word may be unfinished, and half a ref would pass for another ref or for none.
    let json = answer[start..].trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');

    // An unfinished string is shown in the summary, but not once the lists have begun.
    let in_lists = json.contains("\"components\"");
    let mode = if in_lists { PartialMode::On } else { PartialMode::TrailingStrings };
    let plan = reply::parse(json, mode).ok()?;
    let mut components: Vec<draft::Component> = items(&plan["components"]);
    components.retain(|component| !component.name.is_empty());
    Some(draft::Plan {
        title: plan["title"].as_str().unwrap_or_default().to_owned(),
        summary: plan["summary"].as_str().unwrap_or_default().to_owned(),
        graph: draft::Graph {
            components,
            connections: items(&plan["connections"]),
            ..Default::default()
        },
        ..Default::default()
    })
}

fn items<T: DeserializeOwned>(list: &Value) -> Vec<T> {
    let items = list.as_array().into_iter().flatten();
    items.filter_map(|item| T::deserialize(item).ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_shows_only_what_is_settled() {
        for (text, summary, names) in [
            (r#"{"summary": "A cache for ex-1"#, "A cache for ", vec![]),
            (r#"<think>{"summary": "decoy"}"#, "", vec![]),
            (
                "<think>{\"summary\": \"no\"}</think>For {you}:\n```json\n{\"summary\": \"A s",
                "A ",
                vec![],
            ),
            (
                r#"{"summary":"S","components":[{"name":"API"},{"id":"b","name":"Orders D"#,
                "S",
                vec!["API"],
            ),
            (r#"{"summary":"S","components":[{"name":"API","role":"da"#, "S", vec!["API"]),
        ] {
            let plan = parse(text).unwrap_or_default();
            let found: Vec<_> = plan.graph.components.iter().map(|c| &c.name).collect();
            assert_eq!(plan.summary, summary, "{text}");
            assert_eq!(found, names, "{text}");
        }
    }

    #[test]
    fn every_prefix_of_a_reply_can_be_read_and_components_only_grow() {
        let reply = r#"Sure: {"summary": "缓存 \"hot\" \u00e9\ud83d\ude00", "n": [1.5e3, true, null],
            "components": [{"name": "API", "role": "entry"}, {"name": "数据库", "group": null}],
            "connections": [{"from": "API", "to": "数据库"}]} Done."#;
        let plans = reply.char_indices().filter_map(|(end, _)| parse(&reply[..end]));
        let counts: Vec<_> = plans.map(|plan| plan.graph.components.len()).collect();
        assert!(counts.is_sorted() && counts.ends_with(&[2]), "{counts:?}");
    }

    #[test]
    fn text_is_not_read_the_moment_that_it_arrives() {
        let (mut partial, now) = (PartialPlan::default(), Instant::now());
        partial.push(r#"{"summary": "All of it."}"#, now);
        assert!(partial.due().unwrap() > now);
    }

    #[test]
    fn the_work_of_reading_is_bounded_by_time_not_by_deltas() {
        let (mut partial, start) = (PartialPlan::default(), Instant::now());
        partial.push(r#"{"summary": ""#, start);
        let mut bytes_read = 0;
        for millis in 0..10_000 {
            let now = start + Duration::from_millis(millis);
            partial.push("word word ", now);
            if partial.due().is_some_and(|due| due <= now) {
                bytes_read += partial.read(now).unwrap().summary.len();
            }
        }
        assert!((100_000..1_200_000).contains(&bytes_read), "{bytes_read}");
        assert!(partial.reset());
        assert!(!partial.reset());
    }
}
