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
