//! Installed fonts, for the scripts that the embedded font lacks.

use std::{
    collections::BTreeSet,
    env, fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use skrifa::{FontRef, MetadataProvider};

const SYSTEM_FOLDERS: [&str; 5] = [
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    r"C:\Windows\Fonts",
];
const HOME_FOLDERS: [&str; 3] = [".local/share/fonts", ".fonts", "Library/Fonts"];
const MAX_FOLDER_DEPTH: usize = 4;
/// A character that no font has would otherwise have every installed font read.
const MAX_BYTES_READ: usize = 512 << 20;

/// Every installed font file, with the upright sans-serif ones first.
static INSTALLED: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let home =
        env::home_dir().into_iter().flat_map(|home| HOME_FOLDERS.map(|name| home.join(name)));
    let mut files = Vec::new();
    for folder in SYSTEM_FOLDERS.map(PathBuf::from).into_iter().chain(home) {
        collect(&folder, MAX_FOLDER_DEPTH, &mut files);
    }
    files.sort_by_cached_key(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let styles = ["italic", "oblique", "bold", "black", "light", "thin", "mono", "condensed"];
        (styles.iter().any(|style| name.contains(style)), !name.contains("sans"), name)
    });
    files
});

fn collect(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) {
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if ["ttf", "otf", "ttc", "otc"].iter().any(|known| extension == *known) {
            files.push(path);
        } else if depth > 0 {
            collect(&path, depth - 1, files);
        }
    }
}

/// The contents of enough font files to draw the characters, as far as the machine has them.
///
/// Nothing is kept between pictures, since a CJK font alone is larger than an idle server.
pub fn covering(mut missing: BTreeSet<char>) -> Vec<Vec<u8>> {
    let (mut chosen, mut bytes_read) = (Vec::new(), 0);
    if missing.is_empty() {
        return chosen;
    }
    for file in INSTALLED.iter().filter_map(|path| fs::read(path).ok()) {
        bytes_read += file.len();
        let before = missing.len();
        if let Ok(font) = FontRef::from_index(&file, 0) {
            let charmap = font.charmap();
            missing.retain(|&character| charmap.map(character).is_none());
        }
        if missing.len() < before {
            chosen.push(file);
        }
        if missing.is_empty() || bytes_read > MAX_BYTES_READ {
            break;
        }
    }
    chosen
}
