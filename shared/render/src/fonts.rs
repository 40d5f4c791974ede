//! The fonts of a PNG: the embedded one, and installed ones for the scripts that it lacks.

use std::{
    collections::BTreeSet,
    sync::{Arc, LazyLock},
};

use charrette_diagram::text;
use fontdb::{Database, FaceInfo, Source, Stretch, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

/// The names and paths of the installed fonts. Their contents are not kept, since a CJK font alone
/// is larger than an idle server.
static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut installed = Database::new();
    installed.load_system_fonts();
    installed
});

/// Enough fonts to draw the text, as far as the machine has them.
pub fn for_text(text: &str) -> Database {
    let mut fonts = Database::new();
    for file in text::FONTS {
        fonts.load_font_source(Source::Binary(Arc::new(file)));
    }
    let is_missing = |character: &char| !character.is_ascii() && !text::is_embedded(*character);
    let missing: BTreeSet<_> = text.chars().filter(is_missing).collect();
    if !missing.is_empty() {
        // Given every installed font, resvg would search them all again for each label.
        for face in covering(&INSTALLED, missing) {
            fonts.push_face_info(face.clone());
        }
    }
    fonts
}

/// For each character, the most suitable face that has it.
fn covering(fonts: &Database, mut missing: BTreeSet<char>) -> Vec<&FaceInfo> {
    let mut faces: Vec<_> = fonts.faces().collect();
    faces.sort_by_cached_key(|face| preference(face));
    let mut chosen = Vec::new();
    for face in faces {
        let before = missing.len();
        fonts.with_face_data(face.id, |data, index| {
            if let Ok(font) = FontRef::from_index(data, index) {
                let charmap = font.charmap();
                missing.retain(|&character| charmap.map(character).is_none());
            }
        });
        if missing.len() < before {
            chosen.push(face);
        }
        if missing.is_empty() {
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

    #[test]
    fn only_the_most_suitable_face_that_has_a_character_is_chosen() {
        let mut fonts = Database::new();
        let embedded = for_text("").faces().next().unwrap().clone();
        for (name, style) in
            [("ASans-Italic", Style::Italic), ("BSerif", Style::Normal), ("CSans", Style::Normal)]
        {
            let (post_script_name, weight) = (name.to_owned(), Weight::NORMAL);
            fonts.push_face_info(FaceInfo { post_script_name, style, weight, ..embedded.clone() });
        }
        let chosen = |text: &str| -> Vec<_> {
            let faces = covering(&fonts, text.chars().collect());
            faces.iter().map(|face| face.post_script_name.clone()).collect()
        };
        assert_eq!(chosen("é図"), ["CSans"]);
        assert_eq!(chosen("図"), [""; 0]);
    }
}
