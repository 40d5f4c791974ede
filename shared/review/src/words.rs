//! Looks for words in the short texts of a design.

use std::sync::LazyLock;

/// More than this of one text is prose, and says nothing more about what a part is.
const MAX_CHARS: usize = 500;

/// A text as lower-case words, each between spaces. A word with capitals inside it is there
/// both in parts and whole: `SendGrid_v3` is `send grid v3 sendgrid`.
#[derive(Clone, Debug)]
pub struct Words(String);

impl Words {
    /// The words at the start of each text.
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        Self::of_prose(texts.into_iter().map(|text| match text.char_indices().nth(MAX_CHARS) {
            Some((end, _)) => &text[..end],
            None => text,
        }))
    }

    /// All the words of each text.
    pub fn of_prose<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let (mut words, mut joined) = (String::from(" "), String::new());
        let runs = texts.into_iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
        for run in runs.filter(|run| !run.is_empty()) {
            let (mut previous, start) = (' ', words.len());
            for character in run.chars() {
                if previous.is_lowercase() && character.is_uppercase() {
                    words.push(' ');
                }
                words.push(character.to_ascii_lowercase());
                previous = character;
            }
            if words.len() - start > run.len() {
                joined += &(run.to_ascii_lowercase() + " ");
            }
            words.push(' ');
        }
        Self(words + &joined)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    /// Whether it has any of the phrases.
    pub fn has(&self, phrases: &Phrases) -> bool {
        let mut rest = &self.0.as_bytes()[1..];
        while let Some(end) = rest.iter().position(|&byte| byte == b' ') {
            if phrases.start(rest) {
                return true;
            }
            rest = &rest[end + 1..];
        }
        false
    }
}

/// Phrases to look for, sorted. One that must end with its last word ends in a space.
#[derive(Debug)]
pub struct Phrases(Vec<Vec<u8>>);

/// [`Phrases`] that are prepared on first use.
pub type Vocabulary = LazyLock<Phrases>;

/// A [`Vocabulary`] from a comma-separated list in lower case. A phrase that ends in `*` is the
/// start of a word: `publish*` is in "publishes".
macro_rules! vocabulary {
    ($list:literal) => {
        $crate::words::Vocabulary::new(|| $crate::words::Phrases::parse($list))
    };
}

/// A [`vocabulary!`] that is used in one place.
macro_rules! any_of {
    ($list:literal) => {{
        static PHRASES: $crate::words::Vocabulary = $crate::words::vocabulary!($list);
        &*PHRASES
    }};
}

pub(crate) use {any_of, vocabulary};

impl Phrases {
    pub fn parse(list: &str) -> Self {
        Self::sorted(list.split(',').map(str::trim).map(|phrase| match phrase.strip_suffix('*') {
            Some(stem) => stem.to_owned(),
            None => format!("{phrase} "),
        }))
    }

    /// Names as people write them, such as "Next.js".
    pub fn of_names(names: &[String]) -> Self {
        Self::sorted(names.iter().map(|name| Words::of([&*name.to_lowercase()]).0.split_off(1)))
    }

    fn sorted(phrases: impl Iterator<Item = String>) -> Self {
        let mut phrases: Vec<_> = phrases.map(String::into_bytes).collect();
        phrases.sort();
        // What starts with a shorter phrase adds nothing, and would hide that one from `start`.
        phrases.dedup_by(|longer, shorter| longer.starts_with(shorter));
        Self(phrases)
    }

    /// Whether the text starts with one of them.
    fn start(&self, text: &[u8]) -> bool {
        let after = self.0.partition_point(|phrase| phrase.as_slice() <= text);
        self.0[..after].last().is_some_and(|phrase| text.starts_with(phrase))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_match_whole_words_or_their_starts() {
        let words = Words::of(["orderEvents_DLQ", "Dead-letter queue"]);
        let has = |list| words.has(&Phrases::parse(list));
        assert_eq!(["nothing, dlq", "dead letter", "ev*, evening", "queue"].map(has), [true; 4]);
        assert_eq!(["event", "vents*", "q", "letter queues"].map(has), [false; 4]);
    }

    #[test]
    fn a_name_is_found_in_any_case() {
        let names = Phrases::of_names(&["DynamoDB".into(), "Next.js".into()]);
        let has = |text| Words::of([text]).has(&names);
        assert_eq!(
            ["Amazon dynamodb", "DynamoDB", "next-js", "Next"].map(has),
            [true, true, true, false]
        );
    }
}
