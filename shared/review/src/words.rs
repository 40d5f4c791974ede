//! Looks for words in the short texts of a design.

/// More than this of one text is prose, and says nothing more about what a part is.
const MAX_CHARS: usize = 500;

/// A text as lower-case words, each between spaces. `orderDB_v2` is `order db v2`.
#[derive(Clone, Debug, Default)]
pub struct Words(String);

impl Words {
    /// The words at the start of each text.
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut words = Self(" ".into());
        texts.into_iter().for_each(|text| words.push(text.chars().take(MAX_CHARS)));
        words
    }

    /// All the words of each text.
    pub fn of_prose<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut words = Self(" ".into());
        texts.into_iter().for_each(|text| words.push(text.chars()));
        words
    }

    fn push(&mut self, text: impl Iterator<Item = char>) {
        let mut previous = ' ';
        for character in text.chain([' ']) {
            let starts_word = previous.is_lowercase() && character.is_uppercase();
            if (starts_word || !character.is_alphanumeric()) && !self.0.ends_with(' ') {
                self.0.push(' ');
            }
            if character.is_alphanumeric() {
                self.0.extend(character.to_lowercase());
            }
            previous = character;
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    pub fn is_empty(&self) -> bool {
        self.0.len() <= 1
    }

    /// Whether it has one of a comma-separated list of lower-case phrases. One that ends in `*`
    /// is the start of a word: `publish*` is in "publishes".
    pub fn has(&self, phrases: &str) -> bool {
        !self.is_empty()
            && phrases.split(',').map(str::trim).any(|phrase| {
                let (stem, is_prefix) =
                    phrase.strip_suffix('*').map_or((phrase, false), |stem| (stem, true));
                self.0.contains(stem)
                    && self.0.match_indices(stem).any(|(at, _)| {
                        self.0[..at].ends_with(' ')
                            && (is_prefix || self.0[at + stem.len()..].starts_with(' '))
                    })
            })
    }

    /// Whether it has one of these names, however its words are joined: "Dynamo DB", "dynamodb".
    pub fn has_name(&self, names: &Names) -> bool {
        names.0.iter().any(|name| self.0.contains(name))
    }
}

/// Names of technologies, ready to be looked for.
#[derive(Debug)]
pub struct Names(Vec<String>);

impl Names {
    pub fn new(names: &[String]) -> Self {
        let forms = |name: &String| [name, &name.to_lowercase()].map(|it| Words::of([&**it]).0);
        let mut forms: Vec<_> = names.iter().flat_map(forms).collect();
        forms.dedup();
        Self(forms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_match_whole_words_or_their_starts() {
        let words = Words::of(["orderEvents_DLQ", "Dead-letter queue"]);
        assert!(words.has("nothing, dlq") && words.has("dead letter") && words.has("event*"));
        assert!(!words.has("event") && !words.has("vents*") && !words.has("q"));
    }

    #[test]
    fn a_name_is_found_however_it_is_joined() {
        let names = Names::new(&["DynamoDB".into(), "Next.js".into()]);
        let has = |text| Words::of([text]).has_name(&names);
        assert_eq!(
            ["Amazon dynamodb", "Dynamo DB", "next-js", "Next"].map(has),
            [true, true, true, false]
        );
    }
}
