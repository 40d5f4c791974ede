//! Table rows with more cells than their header, which a Markdown parser cuts short.

use pulldown_cmark::{Event, Options, Parser, Tag};

/// Escapes pipes until every table row fits its header, so that none of its text is lost.
///
/// Pipes inside code go first. Any cells that are still left over join the row's last.
pub fn fit_table_rows(markdown: &str) -> String {
    let (mut columns, mut pipes) = (0, Vec::new());
    for (event, range) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(Tag::Table(alignments)) => columns = alignments.len(),
            Event::Start(Tag::TableRow) => {
                let row = markdown.get(range.clone()).unwrap_or_default();
                pipes.extend(surplus_pipes(row, columns).map(|at| range.start + at));
            }
            _ => {}
        }
    }
    let mut fitted = String::with_capacity(markdown.len() + pipes.len());
    pipes.sort_unstable();
    for (at, character) in markdown.char_indices() {
        if character == '|' && pipes.binary_search(&at).is_ok() {
            fitted.push('\\');
        }
        fitted.push(character);
    }
    fitted
}

/// Where the pipes are that have to become text.
fn surplus_pipes(row: &str, columns: usize) -> impl Iterator<Item = usize> {
    let row = row.trim_end_matches(['|', ' ', '\t', '\r', '\n']);
    let (mut separators, mut in_code, mut previous) = (Vec::new(), false, None);
    for (at, character) in row.char_indices() {
        match character {
            '`' if previous != Some('`') => in_code = !in_code,
            '|' if previous.is_some_and(|it| it != '\\') => separators.push((in_code, at)),
            _ => {}
        }
        previous = Some(character);
    }
    separators.sort_unstable();
    separators.into_iter().skip(columns.saturating_sub(1)).map(|(_, at)| at)
}
