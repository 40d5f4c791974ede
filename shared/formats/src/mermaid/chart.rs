//! Finding the diagram in a file.

use charrette_diagram::quote;
use regex::Captures;
use serde::Deserialize;

use super::{cost, label};
use crate::{
    ImportError,
    builder::RoomBuilder,
    sniff::{Match, is_json},
    source::pattern,
    yaml,
};

/// Of the whole file, which may be a long document around the diagram.
const MAX_LINES: usize = 500_000;

/// The kinds of diagram that are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Flowchart,
    Architecture,
    C4,
}

/// A diagram's statements, ready for the parser, on the lines that they have in the file.
pub struct Chart<'a> {
    pub syntax: Syntax,
    pub source: String,
    /// The lines that are comments, with their numbers.
    pub comments: Vec<(&'a str, usize)>,
}

#[derive(Deserialize)]
struct FrontMatter {
    title: Option<String>,
}

/// Text that may be a diagram: a whole file, or a fenced block of one.
struct Block<'a> {
    first_line: usize,
    lines: Vec<&'a str>,
    /// Fenced and marked as Mermaid.
    marked: bool,
}

impl Block<'_> {
    /// How many lines the front matter takes, with its fences and the blank lines before it.
    fn front_matter_len(&self) -> usize {
        let mut lines = self.lines.iter().map(|line| line.trim()).enumerate();
        let opened =
            lines.find(|(_, line)| !line.is_empty()).is_some_and(|(_, line)| line == "---");
        let end = lines.find(|&(_, line)| opened && line == "---");
        end.map_or(0, |(at, _)| at + 1)
    }

    /// The statements, with comments, directives and front matter blanked out.
    fn body(&self) -> String {
        // Copying from a web page leaves no-break spaces, and spaces at the ends of lines.
        let lines = self.lines[self.front_matter_len()..].iter().map(|line| line.trim_end());
        let body = lines.collect::<Vec<_>>().join("\n").replace('\u{a0}', " ");
        let comments = pattern!(r"(?m)^[ \t]*(?:%%\{(?:[^%]|%[^%])*?\}%%|%%.*)");
        blank_out(comments, &body)
    }

    /// The word that names the kind of diagram, if the block starts like one.
    fn kind(&self) -> Option<String> {
        let header = pattern!(
            r"^\s*(?:(flowchart|graph)(?:-elk)?(?:[ \t]+[A-Za-z<>^]{1,2})?[ \t]*(?:[;\n]|$|%%)|(flowchart|graph)[ \t]+(?:T[BD]|BT|LR|RL)[ \t]|([a-z]+Diagram|C4[A-Z][a-z]+|[a-z]+-beta|gantt|mindmap|gitGraph)(?:-v2)?(?:\s|$))"
        );
        let body = self.body();
        Some(header.captures(&body)?.iter().skip(1).flatten().next()?.as_str().to_owned())
    }

    fn syntax(&self) -> Option<Syntax> {
        match self.kind()?.as_str() {
            "flowchart" | "graph" => Some(Syntax::Flowchart),
            "architecture-beta" => Some(Syntax::Architecture),
            kind => kind.starts_with("C4").then_some(Syntax::C4),
        }
    }
}

fn blank_out(pattern: &regex::Regex, text: &str) -> String {
    pattern.replace_all(text, |found: &Captures| "\n".repeat(found[0].matches('\n').count())).into()
}

/// The file itself if it is a diagram, or else the diagrams that it has in Markdown fences.
fn blocks(text: &str) -> Result<Vec<Block<'_>>, ImportError> {
    if text.lines().nth(MAX_LINES).is_some() {
        return Err(ImportError::new(format!("the file is over the limit of {MAX_LINES} lines")));
    }
    let whole = Block { first_line: 1, lines: text.lines().collect(), marked: false };
    if whole.kind().is_some() {
        return Ok(vec![whole]);
    }
    let fence = pattern!(r"^([ \t>]*)(?:[-*+] |[0-9]+\. )?(`{3,}|~{3,}|:{3,})[ \t{.]*([^`]*)$");
    let mut blocks = Vec::new();
    let mut lines = text.lines().zip(1..);
    while let Some((line, number)) = lines.next() {
        let Some((_, [margin, mark, info])) = fence.captures(line).map(|it| it.extract()) else {
            continue;
        };
        let marked = info.to_ascii_lowercase().starts_with("mermaid");
        if mark.starts_with(':') && !marked {
            continue;
        }
        let quoted = margin.contains('>');
        let inside = lines
            .by_ref()
            .map(|(line, _)| if quoted { line.trim_start_matches(['>', ' ']) } else { line })
            .take_while(|line| !line.trim_start().starts_with(mark));
        let block = Block { first_line: number + 1, lines: inside.collect(), marked };
        if info.trim_end() == crate::markdown::SOURCE_INFO {
            return Ok(vec![block]);
        }
        if marked || (info.is_empty() && block.kind().is_some()) {
            blocks.push(block);
        }
    }
    Ok(blocks)
}

/// Whether the text is a Mermaid diagram of any kind, or has one in it.
pub fn sniff(text: &str) -> Result<Match, ImportError> {
    Ok(Match::Likely.when(!is_json(text) && !blocks(text)?.is_empty()))
}

/// The file's first flowchart, or else its first diagram that can be read. Sets the room's title.
pub fn find<'a>(text: &'a str, builder: &mut RoomBuilder) -> Result<Chart<'a>, ImportError> {
    let blocks = blocks(text)?;
    let readable = blocks.iter().filter_map(|block| Some((block, block.syntax()?)));
    let Some((block, syntax)) = readable.min_by_key(|&(_, it)| it != Syntax::Flowchart) else {
        let line = blocks.first().map_or(1, |block| block.first_line);
        let cause = match blocks.first().and_then(Block::kind) {
            Some(kind) => {
                let kind = quote(&kind);
                format!(
                    "only Mermaid flowcharts, architecture and C4 diagrams can be imported, not a {kind}"
                )
            }
            None => "a Mermaid flowchart starts with a line such as `flowchart LR`".to_owned(),
        };
        return Err(ImportError::at(line, cause));
    };
    for other in blocks.iter().filter(|other| other.marked && other.first_line != block.first_line)
    {
        let line = other.first_line;
        builder.warn(format!("Only one diagram was read; the one at line {line} was left out."));
    }

    let front_matter = &block.lines[..block.front_matter_len().saturating_sub(1)];
    let padding = |lines: usize| "\n".repeat(block.first_line - 1 + lines);
    let front_matter = yaml::documents::<FrontMatter>(&(padding(0) + &unindent(front_matter)))?;
    let body = padding(block.front_matter_len()) + &block.body();

    let accessible = pattern!(r"(?m)^[ \t]*accTitle[ \t]*:(.*)").captures(&body);
    let title = front_matter.into_iter().find_map(|front_matter| front_matter.title);
    builder.room.title =
        title.or_else(|| Some(accessible?[1].trim().to_owned())).unwrap_or_default();
    cost::check_length(&body)?;
    let source = label::shield(&body);
    let lines = block.lines.iter().copied().zip(block.first_line..);
    let comments = lines.filter(|(line, _)| line.trim_start().starts_with("%% ")).collect();
    Ok(Chart { syntax, source, comments })
}

fn unindent(lines: &[&str]) -> String {
    let fence = lines.iter().find(|line| !line.trim().is_empty()).copied().unwrap_or_default();
    let margin = &fence[..fence.len() - fence.trim_start().len()];
    lines
        .iter()
        .map(|line| line.strip_prefix(margin).unwrap_or(line))
        .collect::<Vec<_>>()
        .join("\n")
}
