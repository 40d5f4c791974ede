//! How much a line of text stands out, which tells a name from the details under it.

use super::style::Style;
use crate::source::pattern;

/// Only so many of a label's first lines have their emphasis kept.
pub const MAX_LINES: usize = 16;

/// In pixels.
const DEFAULT_SIZE: f32 = 12.0;
/// What `<font size>` gives, from 1 to 7.
const FONT_SIZES: [f32; 7] = [10.0, 13.0, 16.0, 18.0, 24.0, 32.0, 48.0];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Emphasis {
    /// In pixels.
    pub size: f32,
    pub is_bold: bool,
}

impl Emphasis {
    pub fn of(style: &Style) -> Self {
        let size = style.number("fontSize").map_or(DEFAULT_SIZE, |size| size as f32);
        Self { size, is_bold: style.number("fontStyle").is_some_and(|bits| bits as u8 & 1 == 1) }
    }

    /// The emphasis inside an HTML element with this name, in lower case, and opening tag.
    pub fn inside(mut self, name: &str, tag: &str) -> Self {
        match name {
            "b" | "strong" | "h4" => self.is_bold = true,
            "h1" | "h2" | "h3" => self = Self { size: 1.5 * self.size, is_bold: true },
            "big" => self.size *= 1.2,
            "small" => self.size /= 1.2,
            "font" => {
                let step = pattern!(r#"\bsize=["']?([1-7])"#).captures(tag);
                let step = step.and_then(|it| it[1].parse::<usize>().ok());
                self.size = step.map_or(self.size, |step| FONT_SIZES[step - 1]);
            }
            _ => {}
        }
        if let Some(found) = pattern!(r"font-size: *([0-9.]+)(px|pt)").captures(tag) {
            let scale = if &found[2] == "pt" { 4.0 / 3.0 } else { 1.0 };
            self.size = found[1].parse().map_or(self.size, |size: f32| scale * size);
        }
        if let Some(found) =
            pattern!(r"font-weight: *(?:(bold|[6-9]00)|normal|[1-5]00)").captures(tag)
        {
            self.is_bold = found.get(1).is_some();
        }
        self
    }

    /// What all of a line has, if its parts have these two.
    pub fn shared_with(self, other: Self) -> Self {
        Self { size: self.size.min(other.size), is_bold: self.is_bold && other.is_bold }
    }

    fn outranks(self, other: Self) -> bool {
        let is_bolder = self.is_bold && !other.is_bold && self.size >= other.size;
        is_bolder || self.size >= other.size + 1.0 && self.is_bold >= other.is_bold
    }
}

/// A label's first lines and the plainer ones after them, if it has both.
pub fn split<'a>(label: &'a str, lines: &[Emphasis]) -> Option<(&'a str, &'a str)> {
    let first = *lines.first()?;
    let length = lines.iter().position(|&line| first.outranks(line))?;
    let (end, _) = label.match_indices('\n').nth(length.checked_sub(1)?)?;
    let is_alike = lines[..length].iter().all(|line| !line.outranks(first));
    // A number or a symbol over the text is no name.
    (is_alike && label[..end].contains(char::is_alphabetic)).then(|| label.split_at(end))
}
