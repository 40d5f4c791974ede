//! The grammar of a C4 diagram: calls, and braces around a boundary's members.
//!
//! `merman-core` keeps one relation for each pair of elements and drops those with no label, which
//! would lose links and the steps of a dynamic diagram.

use charrette_diagram::quote;

use crate::{
    ImportError,
    mermaid::{cost, label},
    source::{line_at, pattern},
};

/// More than any of C4's calls takes.
const MAX_ARGUMENTS: usize = 32;

pub enum Statement<'a> {
    Title(&'a str),
    Call(Call<'a>),
    /// The `}` at this offset.
    Close(usize),
}

pub struct Call<'a> {
    /// Its offset in the source.
    pub at: usize,
    pub name: &'a str,
    /// A `{` follows it.
    pub opens: bool,
    /// Each value, with its name if it is written as `$name=value`.
    arguments: Vec<(Option<&'a str>, &'a str)>,
}

impl Call<'_> {
    /// The plain text of the argument with this name, or else of the one in this position.
    pub fn text(&self, position: usize, name: &str) -> String {
        let named = self.arguments.iter().find(|(own, _)| *own == Some(name));
        let placed = self.arguments.get(position).filter(|(own, _)| own.is_none());
        named.or(placed).map(|(_, value)| label::read(value, None)).unwrap_or_default()
    }

    pub fn has(&self, name: &str) -> bool {
        self.arguments.iter().any(|(own, _)| *own == Some(name))
    }
}

/// The statements after the diagram's first word.
pub fn parse(source: &str) -> Result<Vec<Statement<'_>>, ImportError> {
    let ignored = pattern!(
        r"^(?:[\s;]+|%%.*|accDescr\s*\{[^}]*\}|acc(?:Title|Descr|Description)(?-u:\b).*|direction[ \t].*)*"
    );
    let call = pattern!(r#"^([A-Za-z0-9_]+)[ \t]*\(((?:"[^"]*"|\([^()"\n]*\)|[^()"])*)\)(\s*\{)?"#);
    let mut rest = source.trim_start().trim_start_matches(char::is_alphanumeric);
    let mut statements = Vec::new();
    loop {
        rest = &rest[ignored.find(rest).map_or(0, |found| found.end())..];
        let at = source.len() - rest.len();
        let (statement, length) = if rest.is_empty() {
            return Ok(statements);
        } else if statements.len() == cost::MAX_STATEMENTS {
            return Err(cost::over(source, at, cost::MAX_STATEMENTS, "statements"));
        } else if rest.starts_with('}') {
            (Statement::Close(at), 1)
        } else if let Some(found) = pattern!(r"^title[: \t]+(.*)").captures(rest) {
            let (whole, [title]) = found.extract();
            (Statement::Title(title), whole.len())
        } else if let Some(found) = call.captures(rest) {
            let part = |index| found.get(index).map_or("", |part| part.as_str());
            let arguments = arguments(part(2))
                .ok_or_else(|| cost::over(source, at, MAX_ARGUMENTS, "arguments in a call"))?;
            let call = Call { at, name: part(1), opens: !part(3).is_empty(), arguments };
            (Statement::Call(call), part(0).len())
        } else {
            let line = quote(&label::read(rest.lines().next().unwrap_or_default(), None));
            let cause = format!("expected a call such as `Person(id, \"Name\")`, at {line}");
            return Err(ImportError::at(line_at(source, at), cause));
        };
        statements.push(statement);
        rest = &rest[length..];
    }
}

/// `None` if there are too many.
fn arguments(list: &str) -> Option<Vec<(Option<&str>, &str)>> {
    let mut in_quotes = false;
    let all = list.split(|character| {
        in_quotes ^= character == '"';
        character == ',' && !in_quotes
    });
    let arguments: Vec<_> = all.take(MAX_ARGUMENTS + 1).map(argument).collect();
    (arguments.len() <= MAX_ARGUMENTS).then_some(arguments)
}

fn argument(text: &str) -> (Option<&str>, &str) {
    let (name, value) = match text.trim().strip_prefix('$').and_then(|it| it.split_once('=')) {
        Some((name, value)) => (Some(name.trim()), value.trim()),
        None => (None, text.trim()),
    };
    (name, value.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(value))
}
