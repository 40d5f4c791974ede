//! Writing Markdown in which users' text stays text.

mod blocks;
mod cells;
mod inline;
mod prose;
mod text;

pub use cells::fit_table_rows;
use indexmap::IndexSet;
pub use prose::prose;
pub use text::escape;

/// The blocks that are not empty, with a blank line between them.
pub fn join(blocks: impl IntoIterator<Item = String>) -> String {
    blocks.into_iter().filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// A heading of plain text.
pub fn heading(level: usize, title: &str) -> String {
    format!("{} {}", "#".repeat(level), escape(title))
}

/// A heading and its body, or nothing if there is no body.
pub fn section(level: usize, title: &str, body: String) -> String {
    if body.is_empty() { body } else { join([heading(level, title), body]) }
}

/// A body after its name in bold, or nothing if there is no body. A list starts on its own line.
pub fn labelled(name: &str, body: String) -> String {
    let gap = if body.starts_with("- ") { "\n\n" } else { " " };
    if body.is_empty() { body } else { format!("**{name}:**{gap}{body}") }
}

/// Plain text, with a paragraph for each of its lines.
pub fn paragraphs(text: &str) -> String {
    join(text.lines().map(escape))
}

/// A list of plain texts, without blanks and repeats.
pub fn bullets<'a>(items: impl IntoIterator<Item = &'a String>) -> String {
    let items: IndexSet<_> = items.into_iter().map(|item| escape(item)).collect();
    let items = items.into_iter().filter(|item| !item.is_empty());
    items.map(|item| format!("- {item}")).collect::<Vec<_>>().join("\n")
}

/// A table of plain texts, without the columns that are blank in every row.
pub fn table<const N: usize>(header: [&str; N], rows: &[[String; N]]) -> String {
    let is_used = |column: &usize| rows.iter().any(|row| !row[*column].trim().is_empty());
    let columns: Vec<_> = (0..N).filter(is_used).collect();
    if columns.is_empty() {
        return String::new();
    }
    let header = columns.iter().map(|&column| header[column].to_owned()).collect();
    let rule = vec!["---".to_owned(); columns.len()];
    let rows = rows.iter().map(|row| columns.iter().map(|&column| escape(&row[column])).collect());
    blocks::table([header, rule].into_iter().chain(rows))
}

/// Marks the fenced block that holds a whole design, as Mermaid that no viewer draws.
pub const SOURCE_INFO: &str = "text charrette";

/// The block that an import reads, in a document whose pictures each show only a part.
pub fn mermaid_source(source: &str) -> String {
    blocks::code(SOURCE_INFO, source)
}

/// A fenced Mermaid diagram.
pub fn mermaid(source: &str) -> String {
    blocks::code("mermaid", source)
}
