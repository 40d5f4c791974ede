//! Links: their lines, arrowheads and labels.

use charrette_diagram::{look, text};
use charrette_proto::diagram::v1::{Arrow, Delivery, Edge};

use crate::{
    geometry::{Outline, Point, Rect},
    marks::{BADGE_RADIUS, Mark},
    markup::Markup,
};

/// An edge with its ends on the outlines of what it joins.
pub struct DrawnEdge<'a> {
    pub edge: &'a Edge,
    /// At least two, with no two neighbours the same.
    points: Vec<Point>,
    mark: Option<Mark>,
}

impl<'a> DrawnEdge<'a> {
    /// Follows the edge's route, or a straight line if it has none.
    pub fn new(
        edge: &'a Edge,
        source: Outline,
        target: Outline,
        mark: Option<Mark>,
    ) -> Option<Self> {
        let mut points: Vec<_> = edge.points.iter().map(|at| Point { x: at.x, y: at.y }).collect();
        if points.len() < 2 {
            points = vec![source.rect.centre(), target.rect.centre()];
        }
        points.dedup();
        let last = points.len().checked_sub(1).filter(|&last| last > 0)?;
        points[0] = source.meet(points[1], points[0]);
        points[last] = target.meet(points[last - 1], points[last]);
        Some(Self { edge, points, mark })
    }

    /// What the line and the label cover.
    pub fn extents(&self) -> impl Iterator<Item = Rect> {
        self.points.iter().map(|&point| Rect::around(point, (0.0, 0.0))).chain(self.label_box())
    }

    pub fn label_box(&self) -> Option<Rect> {
        if self.edge.label.trim().is_empty() {
            return None;
        }
        let on_line =
            || Some(Rect::around(self.middle()?, text::edge_label_size(&self.edge.label)));
        self.edge.label_box.map(Rect::from).or_else(on_line)
    }

    /// The middle of the longest straight stretch.
    fn middle(&self) -> Option<Point> {
        let length = |ends: &[Point]| ends[0].distance(ends[1]);
        let longest = self.points.windows(2).max_by(|a, b| length(a).total_cmp(&length(b)))?;
        Some(longest[0].towards(longest[1], length(longest) / 2.0))
    }

    pub fn draw_line(&self, out: &mut Markup) {
        draw_line(out, self.points.clone(), self.edge.delivery(), self.edge.arrow(), self.mark);
    }

    /// Draws the mark's badge, if it has a mark: above the label, or else on the line.
    pub fn draw_badge(&self, out: &mut Markup) {
        let above = |label: Rect| Point { x: label.centre().x, y: label.y - BADGE_RADIUS + 1.0 };
        if let Some(mark) = self.mark
            && let Some(centre) = self.label_box().map(above).or_else(|| self.middle())
        {
            mark.draw_badge(out, centre);
        }
    }

    pub fn draw_label(&self, out: &mut Markup, rect: Rect) {
        let (look, centre) = (out.look(), rect.centre());
        let lines = text::edge_label_lines(&self.edge.label);
        let top = centre.y - lines.len() as f64 * look.text.edge.line_height / 2.0;
        out.lines(&lines, (centre.x, top), &look.text.edge, &look.edge.label_ink);
    }
}

/// Draws a line through two or more points, with rounded bends.
pub fn draw_line(
    out: &mut Markup,
    mut points: Vec<Point>,
    delivery: Delivery,
    arrow: Arrow,
    mark: Option<Mark>,
) {
    let (colours, look) = (out.look(), &out.look().edge);
    let last = points.len() - 1;
    let mut heads = String::new();
    if arrow != Arrow::None {
        heads += &arrowhead(points[last - 1], &mut points[last]);
    }
    if arrow == Arrow::Both {
        heads += &arrowhead(points[1], &mut points[0]);
    }

    let mut path = format!("M{}", points[0]);
    for &[before, bend, after] in points.array_windows() {
        let max_radius = bend.distance(before).min(bend.distance(after)) / 2.0;
        let [entry, exit] =
            [before, after].map(|to| bend.towards(to, look.bend_radius.min(max_radius)));
        path += &format!("L{entry}Q{bend} {exit}");
    }
    path += &format!("L{}", points[last]);

    let stroke = mark.map_or(&*look.stroke, |it| it.colour(colours));
    let [dash, gap] = look.async_dash;
    let plain = || format!(r#"stroke="{stroke}" stroke-width="{}""#, look.stroke_width);
    let dashes = match delivery {
        Delivery::Async if mark != Some(Mark::Removed) => {
            format!(r#" stroke-dasharray="{dash} {gap}""#)
        }
        Delivery::Async | Delivery::Sync | Delivery::Unspecified => String::new(),
    };
    out.path(
        &path,
        format_args!(r#"fill="none" {}{dashes}"#, mark.map_or_else(plain, |it| it.stroke(colours))),
    );
    if !heads.is_empty() {
        out.path(&heads, format_args!(r#"class="arrow" fill="{stroke}""#));
    }
}

/// The path of an arrowhead with its tip at `end`. Moves `end` back, so that the line does not
/// show past the tip.
fn arrowhead(from: Point, end: &mut Point) -> String {
    let (look, tip) = (&look::table().edge, *end);
    let base = tip.towards(from, look.arrow_length);
    let notch = tip.towards(from, look.arrow_length * 0.8);
    let spread = look.arrow_width / 2.0 / look.arrow_length;
    let (dx, dy) = ((tip.y - base.y) * spread, (base.x - tip.x) * spread);
    let [left, right] =
        [1.0, -1.0].map(|side| Point { x: base.x + side * dx, y: base.y + side * dy });
    *end = tip.towards(from, (look.arrow_length * 0.7).min(tip.distance(from)));
    format!("M{tip}L{left}L{notch}L{right}Z")
}
