//! The marks of technologies and the glyphs of kinds, from `icons/icons.json`.

mod choice;
#[cfg(test)]
mod tests;

use std::{collections::HashMap, sync::LazyLock};

use serde::Deserialize;

pub use self::choice::icon_of;
use crate::data::parsed;

/// A technology's mark, which is filled, or a kind's glyph, which is stroked.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Icon {
    /// SVG path data in a square of [`Icon::GRID`] units.
    pub path: &'static str,
    /// Only a mark has them.
    pub colours: Option<BrandColours>,
    /// The width of a line around a mark that would otherwise be too faint.
    pub outline: Option<f64>,
}

impl Icon {
    /// The width and height of every icon's path.
    pub const GRID: f64 = 24.0;
}

/// A brand's colour as `#rrggbb`, made legible on the fills of each theme.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BrandColours {
    pub light: &'static str,
    pub dark: &'static str,
}

/// Every icon, by its name: a mark's slug, or a kind's id.
pub fn icons() -> &'static HashMap<&'static str, Icon> {
    static ALL: LazyLock<HashMap<&str, Icon>> =
        LazyLock::new(|| parsed(serde_json::from_str(include_str!("../icons/icons.json"))));
    &ALL
}
