//! What a picture of a view draws differently: collapsed groups, neighbours and numbered steps.

mod steps;

use std::collections::{HashMap, HashSet};

use charrette_diagram::{look, text};
use charrette_proto::diagram::v1::{Edge, Node, Role};

pub use self::steps::{Step, StepList, draw_numbers};
use crate::{
    geometry::{Point, Rect},
    markup::{Anchor, Markup, Xml},
};

/// Low enough to recede, and high enough to read.
const NEIGHBOUR_OPACITY: f64 = 0.62;
/// Between a box's two outlines. No component has a second.
const RIM: f64 = 4.0;
const CHIP: (f64, f64) = (12.0, 8.0);
const CHIP_GAP: f64 = 4.0;
/// Between a box's name and its chips, and between those and its sides.
const CHIP_MARGIN: f64 = 8.0;

/// What a picture of a view shows besides the room.
#[derive(Clone, Debug, Default)]
pub struct ViewMarks {
    /// For each node that is a collapsed group, the roles of the components in it.
    pub boxes: HashMap<String, Vec<Role>>,
    /// The ids of the nodes to draw faintly.
    pub neighbours: HashSet<String>,
    /// The steps to list with the diagram. If there are any, edges' labels are their numbers.
    pub steps: Vec<Step>,
}

impl ViewMarks {
    /// Whether a node shows a role's colours, as its own or as a member's.
    pub(crate) fn shows_role(&self, node: &Node, role: Role) -> bool {
        self.boxes
            .get(&node.id)
            .map_or_else(|| look::role_of(node) == role, |it| it.contains(&role))
    }

    pub(crate) fn is_faint(&self, edge: &Edge) -> bool {
        self.neighbours.contains(&edge.source) && self.neighbours.contains(&edge.target)
    }
}

/// Draws something, faintly if `is_faint`.
pub fn fade(out: &mut Markup, is_faint: bool, draw: impl FnOnce(&mut Markup)) {
    if !is_faint {
        return draw(out);
    }
    out.line(format_args!(r#"<g class="neighbour" opacity="{NEIGHBOUR_OPACITY}">"#));
    draw(out);
    out.line("</g>");
}

/// A collapsed group: a double frame with its count and name, over a chip for each component that fits.
pub fn draw_box(out: &mut Markup, node: &Node, rect: Rect, roles: &[Role]) {
    let look = out.look();
    let look::GroupLook { fill, fill_opacity, corner_radius, .. } = &look.group;
    out.line(r#"<g class="collapsed">"#);
    out.line(format_args!("<title>{}</title>", Xml(&node.responsibility)));
    let stroke = &look.muted_ink;
    let paint = format_args!(
        r#"fill="{fill}" fill-opacity="{fill_opacity}" stroke="{stroke}" stroke-opacity="0.7" stroke-width="1.25""#
    );
    out.rect(rect, *corner_radius, paint);
    let inner = Rect::around(rect.centre(), (rect.width - 2.0 * RIM, rect.height - 2.0 * RIM));
    out.rect(
        inner,
        corner_radius - RIM,
        format_args!(r#"fill="none" stroke="{stroke}" stroke-opacity="0.35""#),
    );

    let text = text::node_text(node, rect.width, rect.height);
    let chips_height = CHIP_MARGIN + CHIP.1;
    let has_chips = text.height() + chips_height + 2.0 * CHIP_MARGIN <= rect.height;
    let Point { x, y } = rect.centre();
    let mut top = y - (text.height() + if has_chips { chips_height } else { 0.0 }) / 2.0;
    if !text.kicker.is_empty() {
        out.text(&text.kicker, (x, top), Anchor::Middle, &text.kicker_style, &look.muted_ink);
        top += text.kicker_style.line_height;
    }
    out.lines(&text.lines, (x, top), &text.style, &look.ink);
    if has_chips {
        let top = top + text.lines.len() as f64 * text.style.line_height + CHIP_MARGIN;
        draw_chips(out, roles, (x, top), inner.width - 2.0 * CHIP_MARGIN);
    }
    out.line("</g>");
}

/// A centred row. If there are too many for it, an even sample keeps their proportions.
fn draw_chips(out: &mut Markup, roles: &[Role], (centre, y): (f64, f64), max_width: f64) {
    let (mut roles, pitch) = (roles.to_vec(), CHIP.0 + CHIP_GAP);
    roles.sort_unstable();
    let count = roles.len().min((max_width / pitch) as usize);
    let left = centre - (count as f64 * pitch - CHIP_GAP) / 2.0;
    for place in 0..count {
        let look::RoleLook { fill, stroke, .. } =
            out.look().role(roles[place * roles.len() / count]);
        let chip = Rect { x: left + place as f64 * pitch, y, width: CHIP.0, height: CHIP.1 };
        out.rect(chip, 2.0, format_args!(r#"fill="{fill}" stroke="{stroke}""#));
    }
}
