//! What is written in a node: its icon, kicker and label.

use charrette_catalogue::{Icon, icons};
use charrette_diagram::{
    look::{self, Theme},
    text::{self, IconPlace, PlacedIcon},
};
use charrette_proto::diagram::v1::Node;

use crate::{
    geometry::{Outline, Point},
    markup::{Anchor, Markup},
};

pub fn draw_caption(out: &mut Markup, node: &Node, Outline { shape, rect }: Outline) {
    let look = out.look();
    let kicker_ink = &look.role(look::role_of(node)).kicker_ink;
    let text = text::node_text(node, rect.width, rect.height);
    let (x, middle) = (rect.centre().x, rect.centre().y + look::shape(shape).text_offset_y);
    let top = middle - text.height() / 2.0;

    let (mut kicker, mut label) = ((x, Anchor::Middle), (x, Anchor::Middle));
    if let Some(icon) = text.icon {
        let (text_width, y) = match icon.place {
            IconPlace::Beside => (text.width(), middle),
            IconPlace::InKicker => {
                (text::width(&text.kicker, &text.kicker_style), top + text.kicker_height() / 2.0)
            }
        };
        let left = x - (icon.size + icon.gap + text_width) / 2.0;
        draw_icon(out, icon, Point { x: left, y: y - icon.size / 2.0 }, kicker_ink);
        kicker = (left + icon.size + icon.gap, Anchor::Start);
        if icon.place == IconPlace::Beside {
            label = kicker;
        }
    }
    out.text(&text.kicker, (kicker.0, top), kicker.1, &text.kicker_style, kicker_ink);
    out.aligned_lines(
        &text.lines,
        (label.0, top + text.kicker_height()),
        label.1,
        &text.style,
        &look.ink,
    );
}

/// A mark has its brand's colour, and a glyph is drawn in `ink`.
fn draw_icon(out: &mut Markup, placed: PlacedIcon, corner: Point, ink: &str) {
    let Some(Icon { path, colours, outline }) = icons().get(placed.name) else { return };
    let filled = |colour: &str| match outline {
        Some(width) => format!(r#"fill="{colour}" stroke="{colour}" stroke-width="{width}""#),
        None => format!(r#"fill="{colour}""#),
    };
    let paint = match (colours, out.theme) {
        (Some(brand), Theme::Light) => filled(brand.light),
        (Some(brand), Theme::Dark) => filled(brand.dark),
        (None, _) => format!(
            r#"fill="none" stroke="{ink}" stroke-width="{}" stroke-linecap="round""#,
            out.look().icon.stroke_width
        ),
    };
    let (name, scale) = (placed.name, placed.size / Icon::GRID);
    out.path(
        path,
        format_args!(
            r#"data-icon="{name}" transform="translate({corner}) scale({scale:.3})" {paint}"#
        ),
    );
}
