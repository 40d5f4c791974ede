//! Breaking and shortening text to a width.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::width;
use crate::look::TextStyle;

/// CJK punctuation that may not start a line.
const CLOSERS: &str = "、。，．！？：；）」』】ー";

/// Breaks text into lines no wider than `max_width`, keeping its own line breaks.
///
/// Lines break at spaces, after `-`, `/` and `_`, and between CJK characters. A word is cut only
/// when it is too wide for a line of its own.
pub(super) fn wrap(text: &str, style: &TextStyle, max_width: f64) -> Vec<String> {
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
    let mut words = Vec::new();
    let (mut start, mut previous) = (0, "");
    for (at, grapheme) in line.grapheme_indices(true) {
        let may_follow = matches!(previous, " " | "-" | "/" | "_") || previous.width() > 1;
        let may_lead = grapheme != " " && !CLOSERS.contains(grapheme);
        if at > start && may_lead && (may_follow || grapheme.width() > 1) {
            words.push(&line[start..at]);
            start = at;
        }
        previous = grapheme;
    }
    words.push(&line[start..]);
    words
}
