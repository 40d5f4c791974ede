//! PNG: the SVG, rasterised with the embedded font.

use charrette_proto::canvas::v1::Room;
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{FontdbResolver, Options, Resolvers, Tree},
};

use crate::{fonts, picture::svg};

/// Pixels to a canvas unit, for sharp text on dense screens.
const SCALE: f32 = 2.0;
/// A larger picture is scaled down to these. Drawing takes four bytes a pixel.
const MAX_PIXELS: f32 = 16_000_000.0;
const MAX_SIDE: f32 = 16_000.0;

/// Why a room could not be drawn as a PNG.
#[derive(Debug, thiserror::Error)]
#[error("the room cannot be drawn as a PNG: {0}")]
pub struct RenderError(String);

impl RenderError {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// The room as a PNG, at twice the SVG's size, or less to stay within 16 megapixels.
///
/// Latin, Greek and Cyrillic text needs no installed font. Other scripts use the machine's fonts,
/// and show as boxes where it has none. This blocks: a large room takes seconds.
pub fn png(room: &Room) -> Result<Vec<u8>, RenderError> {
    let svg = svg(room);
    let fonts = fonts::for_text(&svg);
    let resolvers = Resolvers { font: &FontdbResolver::new(move || fonts), ..Resolvers::default() };
    let tree = Tree::from_str(&svg, &Options::default(), &resolvers).map_err(RenderError::new)?;

    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = fitting_scale(width, height);
    let pixels = |length: f32| ((length * scale) as u32).max(1);
    let mut pixmap = Pixmap::new(pixels(width), pixels(height))
        .ok_or_else(|| RenderError::new("its size is out of range"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(RenderError::new)
}

fn fitting_scale(width: f32, height: f32) -> f32 {
    SCALE.min((MAX_PIXELS / width / height).sqrt()).min(MAX_SIDE / width.max(height))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn huge_pictures_are_scaled_down() {
        assert_eq!(fitting_scale(1200.0, 600.0), SCALE);
        assert!((fitting_scale(40_000.0, 40_000.0) * 40_000.0).powi(2) <= MAX_PIXELS * 1.001);
        assert!(fitting_scale(500_000.0, 100.0) * 500_000.0 <= MAX_SIDE * 1.001);
    }
}
