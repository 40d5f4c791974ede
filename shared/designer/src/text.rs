//! Small operations on text.

/// `text` cut to `max` characters, ending in an ellipsis if it was longer.
pub fn clip(text: &str, max: usize) -> String {
    if text.chars().nth(max).is_none() {
        return text.to_owned();
    }
    let kept: String = text.chars().take(max.saturating_sub(1)).collect();
    format!("{}…", kept.trim_end())
}

/// Whether `phrase` occurs in `text` other than as part of a longer Latin word or number.
pub fn mentions(text: &str, phrase: &str) -> bool {
    let in_word = |c: char| c.is_ascii_alphanumeric();
    !phrase.is_empty()
        && text.match_indices(phrase).any(|(start, _)| {
            !text[..start].ends_with(in_word) && !text[start + phrase.len()..].starts_with(in_word)
        })
}
