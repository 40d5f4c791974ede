//! Components, notes and group frames.

use charrette_diagram::{look, text};
use charrette_proto::diagram::v1::{Group, Node, Shape};

use crate::{
    caption::draw_caption,
    geometry::{Outline, Point, Rect},
    markup::{Anchor, Markup, Xml},
    px::Px,
};

/// The shadow is a faint copy of the outline: a blur filter would be slow to rasterise.
const SHADOW_DROP: f64 = 2.5;

pub fn draw_node(out: &mut Markup, node: &Node, outline: Outline) {
    let (look, rect) = (out.look(), outline.rect);
    let colours = look.role(look::role_of(node));
    out.line(r#"<g class="node">"#);
    if !node.responsibility.is_empty() {
        out.line(format_args!("<title>{}</title>", Xml(&node.responsibility)));
    }

    let (fill, stroke) = if outline.shape == Shape::Text {
        (&look.note.fill, &look.note.stroke)
    } else {
        let shadow = Outline { rect: Rect { y: rect.y + SHADOW_DROP, ..rect }, ..outline };
        out.path(&shadow.path(), format_args!(r#"fill="{}" fill-opacity="0.16""#, colours.stroke));
        (&colours.fill, &colours.stroke)
    };
    let stroke = format!(r#"stroke="{stroke}" stroke-width="{}""#, look.node.stroke_width);
    out.path(&outline.path(), format_args!(r#"fill="{fill}" {stroke}"#));
    if outline.shape == Shape::Cylinder {
        let opacity = look.node.lid_opacity;
        out.path(&lid(outline), format_args!(r##"fill="#fff" fill-opacity="{opacity}" {stroke}"##));
    }

    draw_caption(out, node, outline);
    out.line("</g>");
}

fn lid(cylinder: Outline) -> String {
    let (rect, (dx, dy)) = (cylinder.rect, cylinder.corner());
    let [left, right] = [rect.x, rect.right()].map(|x| Point { x, y: rect.y + dy });
    let arc = format!("A{} {} 0 0 0 ", Px(dx), Px(dy));
    format!("M{left}{arc}{right}{arc}{left}Z")
}

pub fn draw_frame(out: &mut Markup, frame: Rect) {
    let look::GroupLook { fill, fill_opacity, stroke, corner_radius, .. } = &out.look().group;
    let paint = format_args!(
        r#"class="group" fill="{fill}" fill-opacity="{fill_opacity}" stroke="{stroke}""#
    );
    out.rect(frame, *corner_radius, paint);
}

/// A group's name, in the top left corner of its frame.
pub struct GroupTitle {
    text: String,
    pub rect: Rect,
}

impl GroupTitle {
    pub fn new(group: &Group, frame: Rect) -> Self {
        let (inset, style) = (look::table().group.title_inset, &look::table().text.group);
        let text = text::shorten(&group.label, style, frame.width - 2.0 * inset.x + 0.5);
        let (width, height) = (text::width(&text, style).ceil(), style.line_height);
        Self { text, rect: Rect { x: frame.x + inset.x, y: frame.y + inset.y, width, height } }
    }

    pub fn draw(&self, out: &mut Markup) {
        let (look, corner) = (out.look(), (self.rect.x, self.rect.y));
        out.text(&self.text, corner, Anchor::Start, &look.text.group, &look.muted_ink);
    }
}
