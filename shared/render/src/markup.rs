//! Writing XML and SVG text.

use std::{
    fmt::{self, Display, Write},
    iter,
};

use charrette_diagram::look::{Look, TextStyle, Theme};
use unicode_bidi::{
    Direction,
    format_chars::{PDF, RLE},
    get_base_direction,
};

use crate::{geometry::Rect, px::Px};

/// Displays any text safely as XML content or inside a quoted attribute.
///
/// Characters that XML forbids even as references become U+FFFD.
#[derive(Clone, Copy, Debug)]
pub struct Xml<'a>(pub &'a str);

impl Display for Xml<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '"' => out.write_str("&quot;"),
            // Written plainly in an attribute, white space would be read back as a space.
            '\'' | '\t' | '\n' | '\r' => write!(out, "&#{};", u32::from(character)),
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => out.write_char(char::REPLACEMENT_CHARACTER),
            _ => out.write_char(character),
        })
    }
}

/// Which point of a line of text its `x` names.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
}

/// An SVG document being written, one element to a line so that it diffs well.
pub struct Markup {
    text: String,
    pub theme: Theme,
}

impl Markup {
    pub fn new(theme: Theme) -> Self {
        Self { text: String::new(), theme }
    }

    /// The table that the document takes its colours from.
    pub fn look(&self) -> &'static Look {
        self.theme.look()
    }

    pub fn line(&mut self, line: impl Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.text, "{line}");
    }

    pub fn rect(&mut self, rect: Rect, radius: f64, paint: impl Display) {
        let [x, y, width, height, radius] =
            [rect.x, rect.y, rect.width, rect.height, radius].map(Px);
        self.line(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {paint}/>"#
        ));
    }

    pub fn path(&mut self, path: &str, paint: impl Display) {
        self.line(format_args!(r#"<path d="{path}" {paint}/>"#));
    }

    /// One line of text whose line box starts at `top`.
    pub fn text(
        &mut self,
        text: &str,
        at: (f64, f64),
        anchor: Anchor,
        style: &TextStyle,
        ink: &str,
    ) {
        self.aligned_lines(&[text], at, anchor, style, ink);
    }

    /// Centred lines of text, the first of which starts at `top`.
    pub fn lines(&mut self, lines: &[String], at: (f64, f64), style: &TextStyle, ink: &str) {
        self.aligned_lines(lines, at, Anchor::Middle, style, ink);
    }

    /// The lines of one text. They all run from right to left if its first letter does.
    pub fn aligned_lines(
        &mut self,
        lines: &[impl AsRef<str>],
        (x, top): (f64, f64),
        anchor: Anchor,
        style: &TextStyle,
        ink: &str,
    ) {
        let lines = lines.iter().map(AsRef::as_ref);
        let direction = lines.clone().map(get_base_direction).find(|it| *it != Direction::Mixed);
        for (row, line) in lines.enumerate().filter(|(_, line)| !line.is_empty()) {
            let at = (x, top + row as f64 * style.line_height);
            if direction == Some(Direction::Rtl) {
                // Not the `direction` attribute, which some viewers ignore and which moves the anchor.
                self.text_element(&format!("{RLE}{line}{PDF}"), at, anchor, style, ink);
            } else {
                self.text_element(line, at, anchor, style, ink);
            }
        }
    }

    fn text_element(
        &mut self,
        text: &str,
        (x, top): (f64, f64),
        anchor: Anchor,
        style: &TextStyle,
        ink: &str,
    ) {
        /// The baseline lies this many ems under the middle of a line: half a capital's height.
        const BASELINE: f64 = 0.36;
        let y = top + style.line_height / 2.0 + style.size * BASELINE;
        let [x, y, size] = [x, y, style.size].map(Px);
        let mut extras = String::new();
        if let Anchor::Middle = anchor {
            extras.push_str(r#" text-anchor="middle""#);
        }
        if style.letter_spacing != 0.0 {
            extras.push_str(&format!(r#" letter-spacing="{}""#, Px(style.letter_spacing)));
        }
        let (weight, text) = (style.weight, Xml(text));
        self.line(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" font-weight="{weight}" fill="{ink}"{extras}>{text}</text>"#
        ));
    }

    pub fn finish(self) -> String {
        self.text
    }
}

/// The `<svg>` tag of a document that [`Markup`] wrote, and what is inside it.
pub fn opening_and_elements(svg: &str) -> (&str, &str) {
    svg.strip_suffix("</svg>\n").and_then(|svg| svg.split_once('\n')).unwrap_or_default()
}

/// Runs of whole elements, back to front. Each ends once it has `bytes`.
pub fn layers(mut elements: &str, bytes: usize) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let (mut end, mut open_groups) = (0, 0);
        for line in elements.split_inclusive('\n') {
            end += line.len();
            open_groups += i32::from(line.starts_with("<g ")) - i32::from(line == "</g>\n");
            if open_groups == 0 && end >= bytes {
                break;
            }
        }
        let layer;
        (layer, elements) = elements.split_at(end);
        (!layer.is_empty()).then_some(layer)
    })
}
