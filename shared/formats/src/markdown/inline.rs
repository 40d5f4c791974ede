//! The text of one paragraph, heading or table cell, written again from its parsed events.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::{blocks::backticks_around, text::escape_after};
use crate::source::pattern;

/// What could end a link's address, or be markup if a reader did not take it for one.
const UNSAFE_IN_ADDRESS: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'(')
    .add(b')')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'`')
    .add(b'|');

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Place {
    #[default]
    Paragraph,
    Heading,
    Cell,
}

pub fn is_inline(event: &Event) -> bool {
    let is_span = |tag: TagEnd| {
        use TagEnd::{Emphasis, Image, Link, Strikethrough, Strong};
        matches!(tag, Emphasis | Strong | Strikethrough | Link | Image)
    };
    match event {
        Event::Start(tag) => is_span(tag.to_end()),
        Event::End(tag) => is_span(*tag),
        Event::Rule => false,
        _ => true,
    }
}

pub fn write<'a>(events: impl Iterator<Item = Event<'a>>, place: Place) -> String {
    let mut line = Line { place, ..Line::default() };
    for event in events {
        match event {
            Event::Text(text)
            | Event::InlineHtml(text)
            | Event::InlineMath(text)
            | Event::DisplayMath(text) => line.text += &text,
            Event::Html(text) => {
                line.text += &text;
                if text.ends_with('\n') {
                    line.break_line();
                }
            }
            Event::FootnoteReference(name) => line.text += &format!("[{name}]"),
            Event::SoftBreak | Event::Rule => line.text.push(' '),
            Event::HardBreak => line.break_line(),
            Event::Code(code) => line.code(&code),
            Event::TaskListMarker(done) => line.markup(if done { "[x] " } else { "[ ] " }),
            Event::Start(tag) => line.open(&tag),
            Event::End(_) => line.close(),
        }
    }
    line.flush();
    line.out.trim_end().to_owned()
}

#[derive(Default)]
struct Line {
    place: Place,
    out: String,
    /// Text that is not yet escaped. Its pieces are joined first, since together they may be markup.
    text: String,
    /// A line break that is written only if something follows it.
    owes_break: bool,
    /// For each span that is open, whether it has an entry in `written`.
    spans: Vec<bool>,
    written: Vec<Span>,
}

struct Span {
    opening: &'static str,
    closing: String,
    /// Where its contents start in the output.
    start: usize,
}

impl Line {
    fn flush(&mut self) {
        let text = std::mem::take(&mut self.text);
        let text = pattern!(r"[\s\p{Cc}]+").replace_all(&text, " ");
        if text.trim().is_empty() && (self.owes_break || self.out.is_empty()) {
            return;
        }
        self.pay_break();
        let previous = self.out.chars().next_back().filter(|&it| it != '\n');
        // A space after an opening `*` would make it a bullet.
        let opens_span = self.written.last().is_some_and(|span| span.start == self.out.len());
        let text = if opens_span || previous == Some(' ') { text.trim_start() } else { &text };
        self.out += &escape_after(previous, text);
    }

    fn pay_break(&mut self) {
        if std::mem::take(&mut self.owes_break) {
            self.out += "\\\n";
        }
    }

    fn break_line(&mut self) {
        if self.place != Place::Paragraph || !self.written.is_empty() {
            return self.text.push(' ');
        }
        self.text.truncate(self.text.trim_end().len());
        self.flush();
        self.owes_break = !self.out.is_empty();
    }

    fn markup(&mut self, markup: &str) {
        self.flush();
        self.pay_break();
        self.out += markup;
    }

    fn code(&mut self, code: &str) {
        // Readers disagree on whether `\\|` ends a cell.
        if code.trim().is_empty() || (self.place == Place::Cell && code.contains("\\|")) {
            return self.text += code;
        }
        self.markup("");
        // The opening backticks must not join earlier ones, or a bare address that a reader links.
        let word = self.out.rsplit([' ', '\n']).next().unwrap_or_default();
        if word.ends_with('`') || pattern!(r"(?i)://|www\.").is_match(word) {
            self.out.push(' ');
        }
        let code = code.replace('\n', " ");
        let code = if self.place == Place::Cell { code.replace('|', "\\|") } else { code };
        let ticks = backticks_around(&code, 1);
        let pad = if code.starts_with(['`', ' ']) || code.ends_with(['`', ' ']) { " " } else { "" };
        self.out += &format!("{ticks}{pad}{code}{pad}{ticks}");
    }

    fn open(&mut self, tag: &Tag) {
        let marks = match tag {
            Tag::Emphasis => Some(("*", "*".to_owned())),
            Tag::Strong => Some(("**", "**".to_owned())),
            Tag::Strikethrough => Some(("~~", "~~".to_owned())),
            // An image becomes a link to it, so that nothing is loaded.
            Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. } => {
                address(*link_type, dest_url).map(|address| ("[", format!("]({address})")))
            }
            _ => None,
        };
        // Links do not nest, and `~~~~` would open a fence.
        let marks = marks.filter(|(own, _)| self.written.iter().all(|it| it.opening != *own));
        self.spans.push(marks.is_some());
        let Some((opening, closing)) = marks else { return };
        self.markup("");
        if opening == "[" && self.out.ends_with('!') {
            self.out.insert(self.out.len() - 1, '\\');
        }
        self.out += opening;
        self.written.push(Span { opening, closing, start: self.out.len() });
    }

    fn close(&mut self) {
        if self.spans.pop() != Some(true) {
            return;
        }
        self.flush();
        let Some(Span { opening, closing, start }) = self.written.pop() else { return };
        // Marks around nothing would run together into other markup.
        if self.out.len() == start {
            self.out += if opening == "[" { "link" } else { "…" };
        }
        self.out += &closing;
    }
}

/// The address as it is written, if it is one that may be linked.
fn address(link_type: LinkType, address: &str) -> Option<String> {
    let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
    let address = format!("{scheme}{address}");
    let is_allowed = pattern!("^(?i-u:https?://|mailto:)").is_match(&address);
    is_allowed.then(|| utf8_percent_encode(&address, UNSAFE_IN_ADDRESS).to_string())
}
