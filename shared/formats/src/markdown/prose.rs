//! A section's Markdown, made safe to put inside a larger document.
//!
//! The text is parsed by itself and written again, never copied. So every block is closed, every
//! reference is resolved, and only the markup that is written here can be in the result.

use std::iter::{self, Peekable};

use charrette_diagram::document::same_title;
use pulldown_cmark::{Alignment, CodeBlockKind, Event, Options, Parser, Tag};

use super::{
    blocks, fit_table_rows,
    inline::{self, Place, is_inline},
    text::escape,
};
use crate::source::pattern;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_FOOTNOTES);
/// Lists and quotes that nest deeper than this keep their text and lose their marks.
const MAX_DEPTH: usize = 8;
/// A list's numbers may have nine digits.
const MAX_LIST_START: u64 = 99_999_999;

/// The Markdown as it may stand under a heading with this title and level.
pub fn prose(markdown: &str, title: &str, level: usize) -> String {
    // Readers disagree on which of these end a line.
    let markdown = markdown.replace("\r\n", "\n").replace('\r', "\n");
    let markdown = pattern!(r"[\p{Cc}\u{2028}\u{2029}--\n\t]").replace_all(&markdown, " ");
    let markdown = fit_table_rows(&markdown);
    let mut events: Vec<_> = Parser::new_ext(&markdown, OPTIONS).collect();
    if let [Event::Start(Tag::Heading { .. }), Event::Text(own), Event::End(_), ..] = &events[..]
        && same_title(own, title)
    {
        events.drain(..3);
    }
    let levels = events.iter().filter_map(|event| match event {
        Event::Start(Tag::Heading { level, .. }) => Some(*level as usize),
        _ => None,
    });
    let top_level = levels.min().unwrap_or_default();
    let events = events.into_iter().peekable();
    Rewriter { events, top_level, new_top_level: level + 1 }.blocks(0).join("\n\n")
}

struct Rewriter<'a> {
    events: Peekable<std::vec::IntoIter<Event<'a>>>,
    /// The level of the text's highest heading, and the one that it is given.
    top_level: usize,
    new_top_level: usize,
}

impl Rewriter<'_> {
    /// The blocks up to the end of the container that is open, which is consumed.
    fn blocks(&mut self, depth: usize) -> Vec<String> {
        let (mut blocks, mut flattened) = (Vec::new(), 0_usize);
        while let Some(event) = self.events.peek() {
            // The items of a tight list have text with no paragraph around it.
            if is_inline(event) {
                blocks.push(self.inline(Place::Paragraph));
                continue;
            }
            match self.events.next() {
                Some(Event::Start(Tag::Paragraph | Tag::HtmlBlock)) => {
                    blocks.push(self.leaf(Place::Paragraph));
                }
                Some(Event::Start(Tag::Heading { level, .. })) => {
                    blocks.push(self.heading(level as usize));
                }
                Some(Event::Start(Tag::CodeBlock(kind))) => blocks.push(self.code(&kind)),
                Some(Event::Start(Tag::Table(columns))) => blocks.push(self.table(&columns)),
                Some(Event::Start(Tag::List(start))) if depth < MAX_DEPTH => {
                    blocks.push(self.list(start, depth + 1));
                }
                Some(Event::Start(Tag::BlockQuote(_))) if depth < MAX_DEPTH => {
                    let quoted = self.blocks(depth + 1).join("\n\n");
                    blocks
                        .extend((!quoted.is_empty()).then(|| blocks::indent(&quoted, "> ", "> ")));
                }
                // A footnote stays where it is, since another section may use the same name.
                Some(Event::Start(Tag::FootnoteDefinition(name))) => {
                    blocks.push(escape(&format!("[{name}]:")));
                    flattened += 1;
                }
                Some(Event::Start(_)) => flattened += 1,
                // After a bullet, `---` would make the whole line a rule.
                Some(Event::Rule) => blocks.push("___".to_owned()),
                _ if flattened > 0 => flattened -= 1,
                _ => break,
            }
        }
        blocks.retain(|block| !block.is_empty());
        blocks
    }

    fn inline(&mut self, place: Place) -> String {
        inline::write(iter::from_fn(|| self.events.next_if(is_inline)), place)
    }

    /// The text of a block that holds no others. Its end is consumed.
    fn leaf(&mut self, place: Place) -> String {
        let text = self.inline(place);
        self.events.next();
        text
    }

    /// Consumes the next event, and says whether it opened a child or closed the parent.
    fn enters_child(&mut self) -> bool {
        matches!(self.events.next(), Some(Event::Start(_)))
    }

    fn heading(&mut self, level: usize) -> String {
        let marks = "#".repeat((level - self.top_level + self.new_top_level).min(6));
        let text = self.leaf(Place::Heading);
        if text.is_empty() { text } else { format!("{marks} {text}") }
    }

    fn code(&mut self, kind: &CodeBlockKind) -> String {
        let mut code = String::new();
        while let Some(Event::Text(text)) = self.events.next() {
            code += &text;
        }
        let language = match kind {
            CodeBlockKind::Fenced(info) => info.split_whitespace().next(),
            CodeBlockKind::Indented => None,
        };
        // Viewers run a Mermaid block, and it can load pictures and hold links of any kind.
        let language = language.filter(|name| {
            pattern!("^[A-Za-z0-9+#_-]+$").is_match(name)
                && !pattern!("(?i)^mermaid").is_match(name)
        });
        blocks::code(language.unwrap_or("text"), &code)
    }

    fn table(&mut self, columns: &[Alignment]) -> String {
        let rule = columns.iter().map(|alignment| match alignment {
            Alignment::None => "---",
            Alignment::Left => ":---",
            Alignment::Center => ":---:",
            Alignment::Right => "---:",
        });
        let mut rows = Vec::new();
        while self.enters_child() {
            let mut cells = Vec::new();
            while self.enters_child() {
                cells.push(self.leaf(Place::Cell));
            }
            if rows.is_empty() {
                rows = vec![cells, rule.clone().map(str::to_owned).collect()];
            } else {
                // The parser fills short rows, which could make a small text a huge one.
                cells.truncate(cells.iter().rposition(|it| !it.is_empty()).unwrap_or(0) + 1);
                rows.push(cells);
            }
        }
        blocks::table(rows)
    }

    fn list(&mut self, start: Option<u64>, depth: usize) -> String {
        let mut items = Vec::new();
        while self.enters_child() {
            let blocks = self.blocks(depth);
            // Only these lists may follow a paragraph without a blank line.
            let is_tight = matches!(&blocks[..], [text, list]
                if !text.contains('\n') && (list.starts_with("- ") || list.starts_with("1. ")));
            let item = blocks.join(if is_tight { "\n" } else { "\n\n" });
            if !item.is_empty() {
                let number = start.map(|start| start.min(MAX_LIST_START) + items.len() as u64);
                let marker = number.map_or("- ".to_owned(), |number| format!("{number}. "));
                items.push(blocks::indent(&item, &marker, &" ".repeat(marker.len())));
            }
        }
        items.join("\n")
    }
}
