//! Prepares lines that mix fonts or directions for resvg.
//!
//! resvg swaps in a second font's glyphs one for one, which fails for ligatures and joined emoji.
//! So such a line becomes one `<text>` for each stretch of one font and direction.

use std::borrow::Cow;

use resvg::usvg::Tree;
use roxmltree::Document;
use unicode_bidi::{
    Level, ParagraphBidiInfo,
    format_chars::{PDF, RLO},
};
use unicode_segmentation::UnicodeSegmentation;

use crate::{fonts::Fonts, markup::Xml, px::Px};

/// What the `<text>` elements among these say, apart from those in ASCII.
pub fn texts(elements: &str) -> Vec<String> {
    let text = |line| Some(text_element(line)?.root_element().text()?.to_owned());
    elements.lines().filter_map(text).collect()
}

/// The same elements, with mixed lines split. `parse` lays elements out, so that they can be measured.
pub fn split_lines(elements: &str, fonts: &Fonts, parse: impl Fn(&str) -> Option<Tree>) -> String {
    let line = |line| split(line, fonts, &parse).map_or(Cow::Borrowed(line), Cow::Owned);
    elements.split_inclusive('\n').map(line).collect()
}

fn text_element(line: &str) -> Option<Document<'_>> {
    (line.starts_with("<text ") && !line.is_ascii()).then(|| Document::parse(line).ok())?
}

fn split(line: &str, fonts: &Fonts, parse: impl Fn(&str) -> Option<Tree>) -> Option<String> {
    let document = text_element(line)?;
    let element = document.root_element();
    let stretches = stretches(element.text()?, fonts);
    let is_divided = stretches.len() > 1;
    let kept: String = (element.attributes())
        .filter(|it| !is_divided || !["x", "text-anchor"].contains(&it.name()))
        .map(|it| format!(r#" {}="{}""#, it.name(), Xml(it.value())))
        .collect();
    let write = |Stretch { text, family }: &Stretch, place: &str| {
        let family = family.map(|name| format!(r#" font-family="{name}""#)).unwrap_or_default();
        format!("<text{kept}{family}{place} xml:space=\"preserve\">{}</text>\n", Xml(text))
    };
    if !is_divided {
        return Some(write(stretches.first()?, ""));
    }

    // A space alone has no outline, and resvg would drop it unmeasured but for its underline.
    let sample = |(index, it)| write(it, &format!(r#" id="s{index}" text-decoration="underline""#));
    let samples = parse(&stretches.iter().enumerate().map(sample).collect::<String>())?;
    let spacing = element.attribute("letter-spacing").and_then(|it| it.parse().ok()).unwrap_or(0.0);
    let width = |index| {
        let bounds = samples.node_by_id(&format!("s{index}"))?.bounding_box()?;
        Some(f64::from(bounds.width()) + spacing)
    };
    let widths: Vec<_> = (0..stretches.len()).map(|index| width(index).unwrap_or(0.0)).collect();
    let mut x: f64 = element.attribute("x")?.parse().ok()?;
    if element.attribute("text-anchor") == Some("middle") {
        x -= widths.iter().sum::<f64>() / 2.0;
    }
    let placed = stretches.iter().zip(widths).map(|(stretch, width)| {
        x += width;
        write(stretch, &format!(r#" x="{}""#, Px(x - width)))
    });
    Some(placed.collect())
}

struct Stretch<'a> {
    text: String,
    family: Option<&'a str>,
}

/// From left to right.
fn stretches<'a>(line: &str, fonts: &'a Fonts) -> Vec<Stretch<'a>> {
    let bidi = ParagraphBidiInfo::new(line, Some(Level::ltr()));
    let (levels, runs) = bidi.visual_runs(0..line.len());
    let mut all = Vec::new();
    for run in runs {
        let (is_rtl, first) = (levels[run.start].is_rtl(), all.len());
        let is_control = |it: &&str| {
            it.starts_with(|c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'))
        };
        let graphemes: Vec<_> = line[run].graphemes(true).filter(|it| !is_control(it)).collect();
        for alike in graphemes.chunk_by(|a, b| fonts.family(a) == fonts.family(b)) {
            // The override keeps the direction of brackets and spaces that now stand alone.
            let text =
                if is_rtl { format!("{RLO}{}{PDF}", alike.concat()) } else { alike.concat() };
            all.push(Stretch { text, family: fonts.family(alike[0]) });
        }
        if is_rtl {
            all[first..].reverse();
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use fontdb::Database;
    use resvg::usvg::{FontdbResolver, Options, Resolvers};

    use super::*;

    #[test]
    fn a_right_to_left_line_has_its_first_word_last() {
        let (line, none) = ("\u{202b}خادم Redis الرئيسي\u{202c}", Database::new());
        let fonts = Fonts::choose([line].into_iter(), || &none);
        let words: Vec<_> = (stretches(line, &fonts).iter())
            .map(|it| it.text.trim_matches([RLO, PDF, ' ']).to_owned())
            .collect();
        assert_eq!(words, ["الرئيسي", "Redis", "خادم"]);
    }

    #[test]
    fn stretches_are_placed_side_by_side_around_the_anchor() {
        let line =
            "<text x=\"100\" y=\"20\" text-anchor=\"middle\">\u{202b}שער API\u{202c}</text>\n";
        let fonts = Fonts::for_texts(texts(line).iter().map(String::as_str));
        let database = fonts.database.clone();
        let resolvers =
            Resolvers { font: &FontdbResolver::new(move || database), ..Resolvers::default() };
        let page = |elements: &str| {
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" font-family="Inter">{elements}</svg>"#
            )
        };
        let parse =
            |elements: &str| Tree::from_str(&page(elements), &Options::default(), &resolvers).ok();

        let svg = page(&split_lines(line, &fonts, parse));
        let document = Document::parse(&svg).unwrap();
        let x_of = |word: &str| -> f64 {
            let mut elements = document.root_element().children();
            let found = elements.find(|it| it.text().is_some_and(|text| text.contains(word)));
            found.unwrap().attribute("x").unwrap().parse().unwrap()
        };
        assert!(x_of("API") < 90.0 && x_of("API") + 15.0 < x_of("שער"), "{svg}");
    }
}
