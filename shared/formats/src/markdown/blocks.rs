//! Blocks whose contents are already Markdown, or are code.

/// Cells are not padded: one long cell would otherwise change every row of a diff.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows = rows.into_iter().map(|cells| format!("| {} |", cells.join(" | ")));
    rows.collect::<Vec<_>>().join("\n")
}

/// A fenced block that nothing in the code can close.
pub fn code(language: &str, code: &str) -> String {
    let fence = backticks_around(code, 3);
    format!("{fence}{language}\n{}\n{fence}", code.trim_end_matches('\n'))
}

/// A run of backticks that is longer than any in the code.
pub fn backticks_around(code: &str, least: usize) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    "`".repeat(least.max(longest + 1))
}

/// Puts `first` before the first line, and `rest` before the others.
pub fn indent(text: &str, first: &str, rest: &str) -> String {
    let lines = text.split('\n').enumerate().map(|(at, line)| {
        let margin = if at == 0 { first } else { rest };
        if line.is_empty() { margin.trim_end().to_owned() } else { format!("{margin}{line}") }
    });
    lines.collect::<Vec<_>>().join("\n")
}
