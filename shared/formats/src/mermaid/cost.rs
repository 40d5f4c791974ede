//! Refusing what no room could hold, before the parser spends time and memory on it.

use charrette_diagram::limits;

use crate::{
    ImportError,
    source::{line_at, pattern},
};

const MAX_BYTES: usize = 4 << 20;
pub const MAX_STATEMENTS: usize = 5 * limits::MAX_EDGES;
pub const MAX_LINKS: usize = 2 * limits::MAX_EDGES;
/// `a & b --> c & d` links every pair, so a short file could ask for millions of links.
const MAX_AMPERSANDS: usize = 1_000;
/// The parser keeps an entry for what each of them ends, even if that is nothing.
const MAX_SEPARATORS: usize = 100_000;
pub const MAX_COPIED_BYTES: usize = 16 << 20;
/// The memory that a copied style takes besides its own bytes.
const BYTES_PER_STYLE: usize = 32;

pub fn check_length(source: &str) -> Result<(), ImportError> {
    if source.trim_start().len() > MAX_BYTES {
        return Err(ImportError::new(format!("the diagram is over {} MiB", MAX_BYTES >> 20)));
    }
    Ok(())
}

/// The counts include text inside labels, so the limits are set well above what a room holds.
pub fn check(source: &str) -> Result<(), ImportError> {
    check_length(source)?;
    let counted = [
        (pattern!("&"), MAX_AMPERSANDS, "uses of `&`"),
        (pattern!("[-=.~]{2,}"), MAX_LINKS, "links"),
        (pattern!("subgraph[ \t\n;]"), 2 * limits::MAX_GROUPS, "subgraphs"),
        (pattern!("[^ \t\n;][ \t]*[\n;]"), MAX_STATEMENTS, "statements"),
        (pattern!("[,;]"), MAX_SEPARATORS, "commas and semicolons"),
    ];
    for (pattern, limit, things) in counted {
        if let Some(excess) = pattern.find_iter(source).nth(limit) {
            return Err(over(source, excess.start(), limit, things));
        }
    }
    check_styles(source)?;
    check_depth(source)
}

pub fn over(source: &str, at: usize, limit: usize, things: &str) -> ImportError {
    let cause = format!("the diagram is over the limit of {limit} {things}");
    ImportError::at(line_at(source, at), cause)
}

/// Counts what is copied by a statement that gives one style, class or link to a list of things.
fn check_styles(source: &str) -> Result<(), ImportError> {
    let targets =
        pattern!(r"(?:class|classDef|linkStyle|style|click)\s+(?:[^\s,;]*\s*,[ \t]*)+[^\s;]*");
    // As the parser has it, a statement goes on for as long as a quote is open.
    let rest = pattern!(r#"(?s)^(?:"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|[^;\n"'])*"#);
    let entries = |list: &str| list.split(',').count();
    let mut copied = 0;
    for targets in targets.find_iter(source) {
        let styles = rest.find(&source[targets.end()..]).map_or("", |styles| styles.as_str());
        copied += entries(targets.as_str()) * (styles.len() + entries(styles) * BYTES_PER_STYLE);
        if copied > MAX_COPIED_BYTES {
            return Err(over(
                source,
                targets.start(),
                MAX_COPIED_BYTES >> 20,
                "MiB of copied styles",
            ));
        }
    }
    Ok(())
}

fn check_depth(source: &str) -> Result<(), ImportError> {
    let mut depth = 0_usize;
    let statements = source
        .lines()
        .zip(1..)
        .flat_map(|(line, number)| line.split(';').zip(std::iter::repeat(number)));
    for (statement, number) in statements {
        match statement.split_whitespace().next() {
            Some("subgraph") => depth += 1,
            Some("end") => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > limits::MAX_GROUP_DEPTH {
            let cause =
                format!("subgraphs nest over the limit of {} levels", limits::MAX_GROUP_DEPTH);
            return Err(ImportError::at(number, cause));
        }
    }
    Ok(())
}
