//! Draws the glyphs that are PNG images, as most colour emoji are.
//!
//! resvg draws them only with a feature that adds three more image decoders to the build.

use resvg::{
    tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform},
    usvg::{Group, ImageKind, Node},
};

pub fn draw(group: &Group, transform: Transform, opacity: f32, page: &mut Pixmap) {
    let transform = transform.pre_concat(group.transform());
    let opacity = opacity * group.opacity().get();
    for child in group.children() {
        match child {
            Node::Group(group) => draw(group, transform, opacity, page),
            Node::Text(text) => draw(text.flattened(), transform, opacity, page),
            Node::Image(image) => {
                if let ImageKind::PNG(file) = image.kind()
                    && let Ok(glyph) = Pixmap::decode_png(file)
                {
                    draw_smoothly(&glyph, transform, opacity, page);
                }
            }
            Node::Path(_) => {}
        }
    }
}

/// Halves an image until it is near its final size, since sampling a far larger one is jagged.
fn draw_smoothly(image: &Pixmap, transform: Transform, opacity: f32, page: &mut Pixmap) {
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    match Pixmap::new(image.width() / 2, image.height() / 2).filter(|_| transform.sx < 0.5) {
        Some(mut half) => {
            half.draw_pixmap(0, 0, image.as_ref(), &paint, Transform::from_scale(0.5, 0.5), None);
            draw_smoothly(&half, transform.pre_scale(2.0, 2.0), opacity, page);
        }
        None => {
            page.draw_pixmap(
                0,
                0,
                image.as_ref(),
                &PixmapPaint { opacity, ..paint },
                transform,
                None,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use resvg::{
        tiny_skia::Color,
        usvg::{FontdbResolver, Options, Resolvers, Tree},
    };

    use super::*;

    #[test]
    fn a_large_image_fills_its_place_and_no_more() {
        let mut image = Pixmap::new(128, 128).unwrap();
        image.fill(Color::WHITE);
        let file = image.encode_png().unwrap();
        let data: String = file.iter().map(|byte| format!("%{byte:02x}")).collect();
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><image x="5" y="5" width="8" height="8" href="data:image/png,{data}"/></svg>"#
        );
        let resolvers = Resolvers { font: &FontdbResolver::default(), ..Resolvers::default() };
        let tree = Tree::from_str(&svg, &Options::default(), &resolvers).unwrap();

        let mut page = Pixmap::new(40, 40).unwrap();
        draw(tree.root(), Transform::from_scale(2.0, 2.0), 1.0, &mut page);
        let alphas = [8, 11, 24, 28].map(|at| page.pixel(at, at).unwrap().alpha());
        assert_eq!(alphas, [0, 255, 255, 0]);
    }
}
