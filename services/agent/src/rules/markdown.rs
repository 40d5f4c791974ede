//! The plain form of a reply, for clients that do not render Markdown.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// `markdown` as plain text, or nothing if it has no formatting. HTML counts as text.
pub fn plain(markdown: &str) -> Option<String> {
    let events = || Parser::new_ext(markdown, Options::ENABLE_TABLES);
    events().any(|event| is_formatting(&event)).then(|| {
        let mut writer = Writer::default();
        events().for_each(|event| writer.write(event));
        writer.text.trim_end().to_owned()
    })
}

fn is_formatting(event: &Event<'_>) -> bool {
    match event {
        Event::Start(tag) => !matches!(tag, Tag::Paragraph | Tag::HtmlBlock),
        Event::Code(_) | Event::Rule => true,
        _ => false,
    }
}

#[derive(Default)]
struct Writer {
    text: String,
    /// For each open list, its next number if it is numbered.
    lists: Vec<Option<u64>>,
    /// For each open link, where its text starts, and its address.
    links: Vec<(usize, String)>,
}

impl Writer {
    fn write(&mut self, event: Event<'_>) {
        match event {
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.text.push_str(&text);
            }
            Event::SoftBreak | Event::HardBreak => self.text.push('\n'),
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag<'_>) {
        match tag {
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                self.end_line();
                self.text.push_str(&"  ".repeat(self.lists.len().saturating_sub(1)));
                match self.lists.last_mut() {
                    Some(Some(number)) => {
                        self.text.push_str(&format!("{number}. "));
                        *number += 1;
                    }
                    _ => self.text.push_str("- "),
                }
            }
            Tag::CodeBlock(_) => self.end_line(),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.links.push((self.text.len(), dest_url.into_string()));
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        const BETWEEN_CELLS: &str = " | ";
        match tag {
            TagEnd::List(_) => {
                self.lists.pop();
                self.end_block();
            }
            TagEnd::Paragraph
            | TagEnd::Heading(_)
            | TagEnd::CodeBlock
            | TagEnd::HtmlBlock
            | TagEnd::Table => self.end_block(),
            TagEnd::TableCell => self.text.push_str(BETWEEN_CELLS),
            TagEnd::TableHead | TagEnd::TableRow => {
                self.text.truncate(self.text.trim_end_matches(BETWEEN_CELLS).len());
                self.end_line();
            }
            TagEnd::Link | TagEnd::Image => {
                let link = self.links.pop();
                if let Some((_, url)) = link.filter(|(start, url)| self.text[*start..] != *url) {
                    self.text.push_str(&format!(" ({url})"));
                }
            }
            _ => {}
        }
    }

    fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    /// Blocks have an empty line between them, except inside a list.
    fn end_block(&mut self) {
        self.end_line();
        if self.lists.is_empty() {
            self.text.push('\n');
        }
    }
}

#[cfg(test)]
mod tests {
    use super::plain;

    #[test]
    fn text_without_formatting_has_no_second_form() {
        for text in ["", "One.\nTwo.\n\nThree.", "2 * 3 * 4 in user_id_map", "Use <b>it</b>"] {
            assert_eq!(plain(text), None, "{text}");
        }
    }

    #[test]
    fn marks_go_and_structure_stays() {
        for (markdown, text) in [
            ("## Why\nIt is **fast** and `safe`.", "Why\n\nIt is fast and safe."),
            ("Steps:\n\n3. a\n   * b\n4. c\n\nDone", "Steps:\n\n3. a\n  - b\n4. c\n\nDone"),
            ("| Part | Load |\n|--|--|\n| API | 5 |\n\nEnd", "Part | Load\nAPI | 5\n\nEnd"),
            (
                "[docs](https://a.example) <https://b.example>",
                "docs (https://a.example) https://b.example",
            ),
            ("Run:\n```sh\nls *\n  pwd\n```", "Run:\n\nls *\n  pwd"),
            ("*A* <script>x</script>", "A <script>x</script>"),
        ] {
            assert_eq!(plain(markdown).as_deref(), Some(text));
        }
    }
}
