//! Markdown as lines for a terminal.
//!
//! Text is made safe after it is parsed, since an entity such as `&#27;` spells a control
//! character. HTML is shown as it was written, and a link as its text and its address.

use std::mem::take;

use charrette_formats::fit_table_rows;
use console::{Alignment, Style, measure_text_width, style};
use itertools::Itertools;
use pulldown_cmark::{self as cmark, Event, Options, Parser, Tag, TagEnd};

use crate::terminal::{lines::wrap_at, printable, table::Table};

/// Lists and quotes that are nested deeper are not indented further.
const MAX_DEPTH: usize = 8;

/// Every line starts with `indent`, and wraps at `width`.
pub fn render(markdown: &str, indent: &str, width: usize) -> String {
    let mut writer = Writer { indent, width, ..Writer::default() };
    let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS;
    Parser::new_ext(&fit_table_rows(markdown), options).for_each(|event| writer.event(event));
    writer.flush();
    writer.lines.join("\n")
}

#[derive(Default)]
struct Writer<'a> {
    indent: &'a str,
    width: usize,
    lines: Vec<String>,
    /// The text of the block or cell that is being read.
    text: String,
    /// The list items and quotes around it, outermost first.
    margins: Vec<Margin>,
    /// For each open list, the next item's number if it is numbered.
    lists: Vec<Option<u64>>,
    styles: Vec<Style>,
    /// The addresses of the open links, and where in `text` each began.
    links: Vec<(String, usize)>,
    table: Table,
    /// Whether line breaks are kept, as in code.
    is_verbatim: bool,
    needs_blank_line: bool,
}

struct Margin {
    /// Before the next line, such as a bullet.
    next: String,
    /// Before the lines after it.
    rest: String,
}

impl Writer<'_> {
    fn event(&mut self, event: Event<'_>) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            Event::Text(text) | Event::Html(text) if self.is_verbatim => self.text.push_str(&text),
            Event::Code(code) => self.write(&code, &self.style().cyan()),
            Event::Text(text)
            | Event::Html(text)
            | Event::InlineHtml(text)
            | Event::InlineMath(text)
            | Event::DisplayMath(text)
            | Event::FootnoteReference(text) => self.write(&text, &self.style()),
            Event::SoftBreak => self.text.push(' '),
            Event::HardBreak => self.flush(),
            Event::Rule => {
                self.flush();
                self.line(&style("───").dim().to_string());
                self.needs_blank_line = true;
            }
            Event::TaskListMarker(is_done) => {
                self.text.push_str(if is_done { "[x] " } else { "[ ] " });
            }
        }
    }

    fn start(&mut self, tag: Tag<'_>) {
        match tag {
            Tag::Strong => self.styles.push(self.style().bold()),
            Tag::Emphasis => self.styles.push(self.style().italic()),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.links.push((dest_url.into_string(), self.text.len()));
            }
            Tag::Heading { .. } => {
                self.flush();
                self.styles.push(self.style().bold());
            }
            Tag::TableHead => {
                self.table.rows.push(Vec::new());
                self.styles.push(self.style().bold());
            }
            Tag::TableRow => self.table.rows.push(Vec::new()),
            Tag::Table(alignments) => {
                self.flush();
                self.table.alignments = alignments.into_iter().map(alignment).collect();
            }
            Tag::List(first) => {
                self.flush();
                self.lists.push(first);
            }
            Tag::Item => {
                let number = self.lists.last_mut().and_then(Option::as_mut);
                let next = number.map_or("- ".to_owned(), |number| {
                    *number += 1;
                    format!("{}. ", *number - 1)
                });
                self.margins.push(Margin { rest: " ".repeat(next.len()), next });
            }
            Tag::BlockQuote(_) => {
                self.flush();
                self.margins.push(Margin { next: "│ ".into(), rest: "│ ".into() });
            }
            Tag::CodeBlock(_) | Tag::HtmlBlock => {
                self.flush();
                self.is_verbatim = true;
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong | TagEnd::Emphasis | TagEnd::TableHead => drop(self.styles.pop()),
            TagEnd::Link | TagEnd::Image => {
                let (address, start) = self.links.pop().unwrap_or_default();
                if self.text.get(start..) != Some(&address) && !address.is_empty() {
                    self.write(&format!(" ({address})"), &Style::new().dim());
                }
            }
            TagEnd::TableCell => {
                if let Some(row) = self.table.rows.last_mut() {
                    row.push(take(&mut self.text).trim().to_owned());
                }
            }
            TagEnd::Table => {
                let width =
                    self.width.saturating_sub(measure_text_width(&self.margin(|it| &it.rest)));
                let lines = take(&mut self.table).lines(width);
                lines.iter().flat_map(|it| it.lines()).for_each(|line| self.line(line));
                self.needs_blank_line = true;
            }
            TagEnd::CodeBlock | TagEnd::HtmlBlock => {
                for line in take(&mut self.text).lines() {
                    self.line(&format!("  {}", printable(&line.replace('\t', "    "))));
                }
                (self.is_verbatim, self.needs_blank_line) = (false, true);
            }
            TagEnd::Heading(_) => {
                self.styles.pop();
                self.flush();
                self.needs_blank_line = true;
            }
            TagEnd::Paragraph => {
                self.flush();
                self.needs_blank_line = true;
            }
            TagEnd::Item | TagEnd::BlockQuote(_) => {
                self.flush();
                self.margins.pop();
            }
            TagEnd::List(_) => {
                self.lists.pop();
                self.needs_blank_line |= self.lists.is_empty();
            }
            _ => {}
        }
    }

    fn style(&self) -> Style {
        self.styles.last().cloned().unwrap_or_default()
    }

    /// Styles each word by itself, so that no style runs on over a line break.
    fn write(&mut self, text: &str, style: &Style) {
        let styled = |word: &str| match word {
            "" => String::new(),
            _ => style.apply_to(printable(word)).to_string(),
        };
        self.text += &text.split(char::is_whitespace).map(styled).join(" ");
    }

    fn flush(&mut self) {
        let text = take(&mut self.text);
        if !text.trim().is_empty() {
            let (lead, indent) = (self.begin_line(), self.margin(|it| &it.rest));
            self.lines.push(wrap_at(self.width, &lead, &indent, text.trim()));
        }
    }

    fn line(&mut self, text: &str) {
        let line = self.begin_line() + text;
        self.lines.push(line.trim_end().to_owned());
    }

    /// What goes before the next line. It uses up the bullets that have not been shown yet.
    fn begin_line(&mut self) -> String {
        if take(&mut self.needs_blank_line) && !self.lines.is_empty() {
            self.lines.push(String::new());
        }
        let lead = self.margin(|it| &it.next);
        self.margins.iter_mut().take(MAX_DEPTH).for_each(|it| it.next.clone_from(&it.rest));
        lead
    }

    fn margin(&self, part: fn(&Margin) -> &String) -> String {
        format!("{}{}", self.indent, self.margins.iter().take(MAX_DEPTH).map(part).join(""))
    }
}

fn alignment(alignment: cmark::Alignment) -> Alignment {
    match alignment {
        cmark::Alignment::None | cmark::Alignment::Left => Alignment::Left,
        cmark::Alignment::Center => Alignment::Center,
        cmark::Alignment::Right => Alignment::Right,
    }
}

#[cfg(test)]
mod tests;
