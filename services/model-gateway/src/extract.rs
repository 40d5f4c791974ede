//! Finds the JSON object in what a model wrote: bare, fenced, amid prose, or after its thinking.

use serde_json::Value;

const THINK: &str = "<think>";
const END_THINK: &str = "</think>";
/// Each brace that never closes costs a pass over the text, so their number is bounded.
const MOST_OPEN_BRACES: usize = 16;

/// Why there is no object to use.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("there is only thinking, and no answer")]
    OnlyThinking,
    #[error("the JSON stops before its end")]
    CutOff,
    #[error("the JSON is not valid: {0}")]
    Invalid(String),
    #[error("there is no JSON object with the schema's properties")]
    Missing,
}

/// The object that `text` gives as its answer. `is_relevant` tells it from others in the prose.
///
/// Only outermost objects count, so an object nested in a broken answer is never returned.
pub(crate) fn object(
    text: &str,
    is_relevant: impl Fn(&Value) -> bool,
) -> Result<Value, Unreadable> {
    if let Ok(value) = serde_json::from_str(text) {
        return Ok(value);
    }
    let mut spans = outermost_objects(text)?;
    spans.sort_by_key(|span| (span.fenced, span.text.len()));
    for span in spans.iter().rev() {
        match serde_json::from_str(span.text) {
            Ok(value) if is_relevant(&value) => return Ok(value),
            Ok(_) => {}
            Err(error) => return Err(Unreadable::Invalid(error.to_string())),
        }
    }
    Err(Unreadable::Missing)
}

/// The object that `thoughts` consist of, for servers that file the answer under reasoning.
/// One amid other thoughts is a draft, and is not taken.
pub(crate) fn object_in_thoughts(thoughts: &str) -> Result<Value, Unreadable> {
    let unfenced = thoughts.trim().trim_matches('`').trim_start_matches("json");
    serde_json::from_str(unfenced).ok().filter(Value::is_object).ok_or(Unreadable::OnlyThinking)
}

/// Where the answer starts in a reply that is still arriving; `None` while it may be thinking.
pub(crate) fn answer_start(text: &str) -> Option<usize> {
    let opening = text.trim_start();
    if opening.starts_with(THINK) {
        text.find(END_THINK).map(|end| end + END_THINK.len())
    } else {
        (!THINK.starts_with(opening)).then_some(0)
    }
}

struct Span<'a> {
    text: &'a str,
    fenced: bool,
}

fn outermost_objects(text: &str) -> Result<Vec<Span<'_>>, Unreadable> {
    let mut spans = Vec::new();
    let mut open_braces = 0;
    let mut rest = text;
    while let Some(start) = rest.find(['{', '<']) {
        let (before, here) = rest.split_at(start);
        rest = if let Some(thinking) = here.strip_prefix(THINK) {
            thinking.split_once(END_THINK).ok_or(Unreadable::OnlyThinking)?.1
        } else if let Some(answer) = here.strip_prefix(END_THINK) {
            // Some templates put the opening tag in the prompt, so all before this was thinking.
            spans.clear();
            answer
        } else if let Some(after) = here.strip_prefix('<') {
            after
        } else if let Some(length) = braced_length(here) {
            let (braced, after) = here.split_at(length);
            match braced.find(END_THINK) {
                // A brace opened while thinking, and one in the answer happened to close it.
                Some(end) if serde_json::from_str::<Value>(braced).is_err() => &here[end..],
                _ => {
                    let fenced =
                        before.trim_end().trim_end_matches(char::is_alphabetic).ends_with("```");
                    spans.extend(opens_object(braced).then_some(Span { text: braced, fenced }));
                    after
                }
            }
        } else {
            open_braces += 1;
            match here.find(END_THINK) {
                _ if open_braces > MOST_OPEN_BRACES => return Err(Unreadable::CutOff),
                Some(end) => &here[end..],
                None if opens_object(here) => return Err(Unreadable::CutOff),
                None => &here[1..],
            }
        };
    }
    let ends_with_thinking = spans.is_empty() && text.trim_end().ends_with(END_THINK);
    if ends_with_thinking { Err(Unreadable::OnlyThinking) } else { Ok(spans) }
}

/// Whether the brace that `text` starts with is JSON's rather than prose's.
fn opens_object(text: &str) -> bool {
    text[1..].trim_start().chars().next().is_none_or(|first| first == '"')
}

/// The length up to the brace that closes the one `text` starts with. Strings are skipped.
fn braced_length(text: &str) -> Option<usize> {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' => in_string = !in_string,
            b'{' if !in_string => depth += 1,
            b'}' if !in_string && depth == 1 => return Some(index + 1),
            b'}' if !in_string => depth -= 1,
            _ => {}
        }
    }
    None
}
