//! The fonts of a PNG: the embedded one, and installed ones for the scripts that it lacks.

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Arc, LazyLock},
};

use charrette_diagram::text;
use fontdb::{Database, FaceInfo, Language, Source, Stretch, Style, Weight};
use skrifa::{FontRef, MetadataProvider};
use unicode_segmentation::UnicodeSegmentation;

/// The names and paths of the installed fonts. Their contents are not kept, since a CJK font alone
/// is larger than an idle server.
static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut installed = Database::new();
    installed.load_system_fonts();
    installed
});

/// How many characters a warning lists.
const MAX_LISTED: usize = 8;

/// Enough fonts to draw some texts, as far as the machine has them.
pub struct Fonts {
    pub database: Database,
    /// The family of each grapheme that an installed font draws.
    families: HashMap<String, String>,
    /// The graphemes that no font has.
    missing: BTreeSet<String>,
}

impl Fonts {
    pub fn for_texts<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        Self::choose(texts, || &INSTALLED)
    }

    /// `installed` is called only if the embedded font is not enough.
    pub fn choose<'a, 'b>(
        texts: impl Iterator<Item = &'a str>,
        installed: impl Fn() -> &'b Database,
    ) -> Self {
        let (mut database, mut families) = (Database::new(), HashMap::new());
        for file in text::FONTS {
            database.load_font_source(Source::Binary(Arc::new(file)));
        }
        let graphemes = texts.flat_map(|text| text.graphemes(true));
        let (mut emoji, mut letters): (BTreeSet<_>, BTreeSet<_>) =
            graphemes.filter(|it| is_emoji(it) || !is_embedded(it)).partition(|it| is_emoji(it));
        for (wanted, for_emoji) in [(&mut emoji, true), (&mut letters, false)] {
            if wanted.is_empty() {
                continue;
            }
            for (face, graphemes) in covering(installed(), wanted, for_emoji) {
                // A name of our own picks this very face, and needs no quoting.
                let family = format!("installed-{}", database.len());
                families.extend(graphemes.iter().map(|&it| (it.to_owned(), family.clone())));
                let families = vec![(family, Language::English_UnitedStates)];
                database.push_face_info(FaceInfo { families, ..face.clone() });
            }
        }
        let missing = emoji.union(&letters).filter(|it| !is_embedded(it));
        Self { database, families, missing: missing.map(|&it| it.to_owned()).collect() }
    }

    /// The installed family that draws a grapheme, or `None` for the embedded one.
    pub fn family(&self, grapheme: &str) -> Option<&str> {
        self.families.get(grapheme).map(String::as_str)
    }

    /// Names what cannot be drawn, if anything.
    pub fn warning(&self) -> Option<String> {
        let name = |grapheme: &String| {
            let shown: String = grapheme.chars().take(MAX_LISTED).collect();
            Some(format!("{shown} (U+{:04X})", u32::from(visible(grapheme).next()?)))
        };
        let mut names: Vec<_> = self.missing.iter().take(MAX_LISTED).filter_map(name).collect();
        let more = self.missing.len() - names.len();
        names.extend((more > 0).then(|| format!("and {more} more")));
        (!names.is_empty()).then(|| {
            format!(
                "No installed font has {}, so the PNG shows a box for each. Install a font that does, such as Noto, or export SVG.",
                names.join(", ")
            )
        })
    }
}

/// The characters of a grapheme that need a glyph: not joiners, selectors or marks of direction.
fn visible(grapheme: &str) -> impl Iterator<Item = char> {
    grapheme.chars().filter(|character| {
        !matches!(u32::from(*character), 0xAD | 0x61C | 0x200B..=0x200F | 0x202A..=0x202E | 0x2060..=0x2069 | 0xFE00..=0xFE0F | 0xFEFF | 0xE0000..=0xE0FFF)
    })
}

fn is_embedded(grapheme: &str) -> bool {
    visible(grapheme).all(|character| character.is_ascii() || text::is_embedded(character))
}

/// A pictograph, or any character with the selector that asks for its emoji form.
fn is_emoji(grapheme: &str) -> bool {
    grapheme.chars().any(|character| matches!(u32::from(character), 0xFE0F | 0x1F000..=0x1FAFF))
}

/// Takes from `wanted` each grapheme that a face has, and gives it to the most suitable one.
fn covering<'a, 'b>(
    fonts: &'a Database,
    wanted: &mut BTreeSet<&'b str>,
    for_emoji: bool,
) -> Vec<(&'a FaceInfo, Vec<&'b str>)> {
    let mut faces: Vec<_> = fonts.faces().collect();
    faces.sort_by_cached_key(|face| {
        (face.post_script_name.contains("Emoji") != for_emoji, preference(face))
    });
    let mut chosen = Vec::new();
    for face in faces {
        let found = fonts.with_face_data(face.id, |data, index| {
            let charmap = FontRef::from_index(data, index).ok()?.charmap();
            let has = |grapheme: &&str| visible(grapheme).all(|it| charmap.map(it).is_some());
            Some(wanted.extract_if(.., has).collect::<Vec<_>>())
        });
        chosen.extend(found.flatten().filter(|found| !found.is_empty()).map(|found| (face, found)));
        if wanted.is_empty() {
            break;
        }
    }
    chosen
}

/// Regular sans-serif faces sort first, as they are the most like the embedded font.
fn preference(face: &FaceInfo) -> (bool, bool, String) {
    let is_regular = face.style == Style::Normal
        && face.weight == Weight::NORMAL
        && face.stretch == Stretch::Normal
        && !face.monospaced;
    let name = face.post_script_name.to_lowercase();
    (!is_regular, !name.contains("sans"), name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_none_installed(text: &str) -> Fonts {
        let none = Database::new();
        Fonts::choose([text].into_iter(), || &none)
    }

    #[test]
    fn only_the_most_suitable_face_that_has_a_character_is_chosen() {
        let mut fonts = Database::new();
        let embedded = with_none_installed("").database.faces().next().unwrap().clone();
        let upright = ["BSerif", "CSans", "ASansEmoji"].map(|name| (name, Style::Normal));
        for (name, style) in upright.into_iter().chain([("ASans-Italic", Style::Italic)]) {
            let (post_script_name, weight) = (name.to_owned(), Weight::NORMAL);
            fonts.push_face_info(FaceInfo { post_script_name, style, weight, ..embedded.clone() });
        }
        let chosen = |text: &str, for_emoji| -> Vec<_> {
            let faces = covering(&fonts, &mut text.graphemes(true).collect(), for_emoji);
            faces.iter().map(|(face, _)| face.post_script_name.clone()).collect()
        };
        assert_eq!(chosen("é図", false), ["CSans"]);
        assert_eq!(chosen("1\u{fe0f}", true), ["ASansEmoji"]);
        assert_eq!(chosen("図", false), [""; 0]);
    }

    #[test]
    fn what_no_font_has_is_named_once() {
        let warning = |text| with_none_installed(text).warning();
        assert_eq!(warning("\u{202b}Café\u{202c} 1\u{fe0f}"), None);
        assert!(warning("🚀 図 🚀").unwrap().contains("has 図 (U+56F3), 🚀 (U+1F680), so"));
        assert!(warning("一二三四五六七八九十").unwrap().contains("and 2 more"));
    }
}
