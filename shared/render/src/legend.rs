//! The key to the fills and lines that a picture uses.

use charrette_diagram::{
    look::{self, RoleLook},
    text,
};
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Arrow, Delivery, Role},
};

use crate::{
    edge::draw_line,
    geometry::{Point, Rect},
    marks::{BADGE_RADIUS, Mark},
    markup::{Anchor, Markup},
    picture::Options,
};

const SWATCH: (f64, f64) = (18.0, 12.0);
const LINE_LENGTH: f64 = 32.0;
const TEXT_GAP: f64 = 7.0;
const ENTRY_GAP: f64 = 20.0;

enum Entry {
    Fill(Role),
    Line(Delivery),
    Mark(Mark),
}

impl Entry {
    fn name(&self) -> &'static str {
        match self {
            Self::Fill(role) => &look::role(*role).name,
            Self::Line(Delivery::Async) => "Async",
            Self::Line(_) => "Sync",
            Self::Mark(mark) => mark.name(),
        }
    }

    fn sample_width(&self) -> f64 {
        match self {
            Self::Fill(_) => SWATCH.0,
            Self::Line(_) => LINE_LENGTH,
            Self::Mark(_) => 2.0 * BADGE_RADIUS,
        }
    }

    fn width(&self) -> f64 {
        self.sample_width() + TEXT_GAP + text::width(self.name(), &look::table().text.legend)
    }
}

/// One row of samples. It explains only differences, so a plain diagram has none.
pub struct Legend(Vec<Entry>);

impl Legend {
    pub fn of(room: &Room, Options { marks, view, .. }: &Options) -> Option<Self> {
        let components =
            || room.nodes.iter().filter(|node| charrette_diagram::graph::is_component(node));
        let used = |role: &Role| components().any(|node| view.shows_role(node, *role));
        let mut entries: Vec<_> =
            look::table().roles.keys().copied().filter(used).map(Entry::Fill).collect();
        if entries.len() == 1 {
            entries.clear();
        }
        let dashed = room.edges.iter().filter(|edge| edge.delivery() == Delivery::Async).count();
        if dashed > 0 {
            entries.extend((dashed < room.edges.len()).then_some(Entry::Line(Delivery::Sync)));
            entries.push(Entry::Line(Delivery::Async));
        }
        let ids = (room.nodes.iter().map(|node| &node.id))
            .chain(room.edges.iter().map(|edge| &edge.id))
            .chain(room.groups.iter().map(|group| &group.id));
        let is_used = |mark: &Mark| ids.clone().any(|id| marks.of(id) == Some(*mark));
        entries.splice(..0, Mark::ALL.into_iter().filter(is_used).map(Entry::Mark));
        (!entries.is_empty()).then_some(Self(entries))
    }

    pub fn width(&self) -> f64 {
        self.0.iter().map(|entry| entry.width() + ENTRY_GAP).sum::<f64>() - ENTRY_GAP
    }

    pub fn draw(&self, out: &mut Markup, mut x: f64, top: f64) {
        let look = out.look();
        let y = top + look.text.legend.line_height / 2.0;
        out.line(r#"<g class="legend">"#);
        for entry in &self.0 {
            match entry {
                Entry::Fill(role) => {
                    let RoleLook { fill, stroke, .. } = look.role(*role);
                    let swatch = Rect::around(Point { x: x + SWATCH.0 / 2.0, y }, SWATCH);
                    out.rect(swatch, 3.0, format_args!(r#"fill="{fill}" stroke="{stroke}""#));
                }
                Entry::Line(delivery) => {
                    let ends = vec![Point { x, y }, Point { x: x + LINE_LENGTH, y }];
                    draw_line(out, ends, *delivery, Arrow::Forward, None);
                }
                Entry::Mark(mark) => mark.draw_badge(out, Point { x: x + BADGE_RADIUS, y }),
            }
            let at = (x + entry.sample_width() + TEXT_GAP, top);
            out.text(entry.name(), at, Anchor::Start, &look.text.legend, &look.muted_ink);
            x += entry.width() + ENTRY_GAP;
        }
        out.line("</g>");
    }
}
