//! Where the sentences of Markdown end.

/// The offset after each sentence but the last. A table row, a list item and a heading end one too.
pub(crate) fn sentence_ends(text: &str) -> Vec<usize> {
    let mut ends = Vec::new();
    let mut line_start = 0;
    for (at, c) in text.char_indices() {
        let (before, rest) = (&text[line_start..at], &text[at + c.len_utf8()..]);
        let is_end = match c {
            '。' | '！' | '？' => true,
            '.' | '!' | '?' => rest.starts_with(char::is_whitespace) && !is_abbreviated(before),
            '\n' => before.starts_with(['#', '|']) || starts_block(rest),
            _ => false,
        };
        if is_end {
            ends.push(at + c.len_utf8());
        }
        if c == '\n' {
            line_start = at + 1;
        }
    }
    ends
}

fn is_abbreviated(before: &str) -> bool {
    let word = before.rsplit([' ', '\t', '(']).next().unwrap_or_default();
    ["e.g", "i.e", "vs", "cf"].iter().any(|short| short.eq_ignore_ascii_case(word))
}

/// Any other line carries on the paragraph above it.
fn starts_block(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '\r']);
    ["\n", "#", "|", "- ", "* ", "+ ", "```"].iter().any(|mark| line.starts_with(mark))
}
