//! When two labels name the same thing.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// The form in which labels are compared: case, width and spacing do not tell them apart.
///
/// Other punctuation does, so that "C++ Service" and "C# Service" stay two components.
pub fn key(label: &str) -> String {
    let folded: String = label.nfkc().flat_map(char::to_lowercase).collect();
    let words = folded.split(|c: char| c.is_whitespace() || c == '-' || c == '_');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The form in which text is searched: as a [`key`], and without accents or curly quotes.
pub fn searchable(text: &str) -> String {
    let straighten = |c| match c {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        other => other,
    };
    key(text).nfd().filter(|c| !is_combining_mark(*c)).map(straighten).collect()
}

#[cfg(test)]
mod tests {
    use super::key;

    #[test]
    fn case_width_and_spacing_do_not_matter() {
        assert_eq!(key("  User   DB "), key("user-db"));
        assert_eq!(key("ＡＰＩ Gateway"), key("api_gateway"));
    }

    #[test]
    fn symbols_matter() {
        assert_ne!(key("C++ Service"), key("C# Service"));
    }
}
