//! When two spellings are the same.

/// The words of `text`, in lower case. Other punctuation is kept, so that "C#" is not "C++".
pub fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| c.is_whitespace() || matches!(c, '-' | '_' | '/'));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The form in which spellings are compared.
pub fn key(text: &str) -> String {
    words(text).join(" ")
}
