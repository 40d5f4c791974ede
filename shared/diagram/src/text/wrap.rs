//! Breaking and shortening text to a width.

use std::mem;

use unicode_linebreak::linebreaks;
use unicode_segmentation::UnicodeSegmentation;

use super::width;
use crate::look::TextStyle;

/// Breaks text into lines no wider than `max_width`, keeping its own line breaks.
///
/// Lines break where Unicode's line breaking algorithm allows, and after `_`. A word is cut only
/// when it is too wide for a line of its own.
pub fn wrap(text: &str, style: &TextStyle, max_width: f64) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.trim().lines() {
        let paragraph = one_line(paragraph, style);
        let (mut line, mut used) = (String::new(), 0.0);
        let mut append = |piece: &str| {
            if !line.is_empty() && used + width(piece.trim_end(), style) > max_width {
                lines.push(line.trim_end().to_owned());
                line.clear();
                used = 0.0;
            }
            line.push_str(piece);
            used += width(piece, style);
        };
        for word in words(&paragraph) {
            if width(word.trim_end(), style) > max_width {
                word.graphemes(true).for_each(&mut append);
            } else {
                append(word);
            }
        }
        lines.push(line);
    }
    lines
}

/// The text on one line no wider than `max_width`, ending in an ellipsis if it had to be cut.
pub fn shorten(text: &str, style: &TextStyle, max_width: f64) -> String {
    let line = one_line(text, style);
    if width(&line, style) <= max_width {
        return line;
    }
    let mut left = max_width - width("…", style);
    let fits = |grapheme: &&str| {
        left -= width(grapheme, style);
        left >= 0.0
    };
    let kept: String = line.graphemes(true).take_while(fits).collect();
    format!("{}…", kept.trim_end())
}

fn one_line(text: &str, style: &TextStyle) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if style.uppercase { line.to_uppercase() } else { line }
}

/// The pieces between which a line may break, each with the space that follows it.
pub(super) fn words(line: &str) -> Vec<&str> {
    let ends = linebreaks(line).map(|(end, _)| end);
    let pieces = ends.scan(0, |start, end| Some(&line[mem::replace(start, end)..end]));
    // Unicode allows no break inside `snake_case`, and many labels are such names.
    pieces.flat_map(|piece| piece.split_inclusive('_')).collect()
}
