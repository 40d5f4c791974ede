//! PNG: the SVG, rasterised with the embedded font.

use charrette_proto::canvas::v1::Room;
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, FontdbResolver, Resolvers, Tree},
};

use crate::{
    bitmaps,
    fonts::Fonts,
    markup,
    picture::{Options, svg_with},
    typeset,
};

/// Pixels to a canvas unit, for sharp text on dense screens.
const SCALE: f32 = 2.0;
/// A larger picture is scaled down to these. Drawing takes four bytes a pixel.
const MAX_PIXELS: f32 = 16_000_000.0;
const MAX_SIDE: f32 = 16_000.0;
/// How much of the SVG is drawn at a time. Parsed, a letter takes about a kilobyte.
const LAYER_BYTES: usize = 64 << 10;

/// Why a room could not be drawn as a PNG.
#[derive(Debug, thiserror::Error)]
#[error("the room cannot be drawn as a PNG: {0}")]
pub struct RenderError(String);

impl RenderError {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// A PNG file.
#[derive(Clone, Debug)]
pub struct Png {
    pub content: Vec<u8>,
    /// What it does not show as it should.
    pub warnings: Vec<String>,
}

/// The room as a PNG, at twice the SVG's size, or less to stay within 16 megapixels.
///
/// Latin, Greek and Cyrillic text needs no installed font. Other scripts use the machine's fonts,
/// and show as boxes where it has none. This blocks: a large room takes seconds.
pub fn png(room: &Room) -> Result<Vec<u8>, RenderError> {
    Ok(png_with(room, &Options::default())?.content)
}

/// Like [`png`], with options and warnings.
pub fn png_with(room: &Room, options: &Options) -> Result<Png, RenderError> {
    let (pixmap, warnings) = rasterise(&svg_with(room, options), LAYER_BYTES)?;
    Ok(Png { content: pixmap.encode_png().map_err(RenderError::new)?, warnings })
}

fn rasterise(svg: &str, layer_bytes: usize) -> Result<(Pixmap, Vec<String>), RenderError> {
    let (opening, elements) = markup::opening_and_elements(svg);
    let fonts = Fonts::for_texts(typeset::texts(elements).iter().map(String::as_str));
    let database = fonts.database.clone();
    let resolvers =
        Resolvers { font: &FontdbResolver::new(move || database), ..Resolvers::default() };
    let parse = |elements: &str| {
        let layer = format!("{opening}{elements}</svg>");
        Tree::from_str(&layer, &usvg::Options::default(), &resolvers).map_err(RenderError::new)
    };

    let size = parse("")?.size();
    let scale = fitting_scale(size.width(), size.height());
    let pixels = |length: f32| ((length * scale) as u32).max(1);
    let mut pixmap = Pixmap::new(pixels(size.width()), pixels(size.height()))
        .ok_or_else(|| RenderError::new("its size is out of range"))?;
    for layer in markup::layers(elements, layer_bytes) {
        let tree = parse(&typeset::split_lines(layer, &fonts, |samples| parse(samples).ok()))?;
        let transform = Transform::from_scale(scale, scale);
        resvg::render(&tree, transform, &mut pixmap.as_mut());
        bitmaps::draw(tree.root(), transform, 1.0, &mut pixmap);
    }
    Ok((pixmap, fonts.warning().into_iter().collect()))
}

fn fitting_scale(width: f32, height: f32) -> f32 {
    SCALE.min((MAX_PIXELS / width / height).sqrt()).min(MAX_SIDE / width.max(height))
}

#[cfg(test)]
mod tests {
    use charrette_proto::diagram::v1::Node;

    use super::*;
    use crate::svg;

    #[test]
    fn a_picture_is_the_same_in_layers_as_in_one_piece() {
        let overlapping = |x| Node {
            label: format!("<g> at {x}"),
            x: Some(x),
            y: Some(x / 2.0),
            width: Some(160.0),
            height: Some(60.0),
            ..Node::default()
        };
        let svg =
            svg(&Room { nodes: [0.0, 40.0, 80.0].map(overlapping).into(), ..Room::default() });
        assert!(markup::layers(markup::opening_and_elements(&svg).1, 1).count() > 3);
        assert!(rasterise(&svg, 1).unwrap() == rasterise(&svg, usize::MAX).unwrap());
    }

    #[test]
    fn huge_pictures_are_scaled_down() {
        assert_eq!(fitting_scale(1200.0, 600.0), SCALE);
        assert!((fitting_scale(40_000.0, 40_000.0) * 40_000.0).powi(2) <= MAX_PIXELS * 1.001);
        assert!(fitting_scale(500_000.0, 100.0) * 500_000.0 <= MAX_SIDE * 1.001);
    }
}
