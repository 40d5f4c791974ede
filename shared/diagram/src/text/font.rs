//! The widths of strings, from the advances of the embedded font.

use std::sync::LazyLock;

use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::look::TextStyle;

/// The OpenType files of Inter at weights 400 and 600: Latin, Greek and Cyrillic.
pub static FONTS: [&[u8]; 2] = [
    include_bytes!("../../fonts/Inter-Regular.otf"),
    include_bytes!("../../fonts/Inter-SemiBold.otf"),
];

/// An SVG viewer without Inter uses another font, which may run a little wider.
const SLACK: f64 = 1.04;
/// Ems allowed for a character that the font lacks: a CJK character or emoji, and any other.
const WIDE: f64 = 1.05;
const NARROW: f64 = 0.7;

/// For each of [`FONTS`], the advance of each character in ems, sorted by character.
static ADVANCES: LazyLock<[Vec<(u32, f32)>; 2]> = LazyLock::new(|| FONTS.map(advances));

fn advances(file: &[u8]) -> Vec<(u32, f32)> {
    let Ok(font) = FontRef::new(file) else { return Vec::new() };
    let metrics = font.glyph_metrics(Size::new(1000.0), LocationRef::default());
    let mappings = font.charmap().mappings();
    let mut advances: Vec<_> = mappings
        .filter_map(|(character, glyph)| Some((character, metrics.advance_width(glyph)? / 1000.0)))
        .collect();
    advances.sort_unstable_by_key(|&(character, _)| character);
    advances
}

fn advance(character: char, weight: u16) -> Option<f64> {
    let advances = &ADVANCES[usize::from(weight >= 600)];
    let index = advances.binary_search_by_key(&u32::from(character), |entry| entry.0).ok()?;
    Some(f64::from(advances[index].1))
}

/// Whether the embedded font can draw a character.
pub fn is_embedded(character: char) -> bool {
    advance(character, 400).is_some()
}

/// The room that one line of text needs.
pub fn width(line: &str, style: &TextStyle) -> f64 {
    let measure = |grapheme: &str| {
        let known = grapheme.chars().next().and_then(|first| advance(first, style.weight));
        let ems = known.unwrap_or_else(|| match grapheme.width() {
            0 => 0.0,
            1 => NARROW,
            _ => WIDE,
        });
        ems * style.size * SLACK + style.letter_spacing
    };
    line.graphemes(true).map(measure).sum()
}
