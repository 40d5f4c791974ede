//! Marks for what was added, removed and changed. Each has a sign and a line as well as a colour.

use std::collections::HashMap;

use charrette_diagram::look::{self, Look};
use charrette_proto::canvas::v1::Action;

use crate::{
    geometry::{Outline, Point, Rect},
    markup::Markup,
    px::Px,
};

pub const BADGE_RADIUS: f64 = 9.0;

/// What a picture of a difference shows besides the room.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// What happened to nodes, edges and groups, by id.
    pub actions: HashMap<String, Action>,
    /// Lines of text to go under the legend.
    pub captions: Vec<String>,
}

impl Marks {
    pub(crate) fn of(&self, id: &str) -> Option<Mark> {
        match self.actions.get(id)? {
            Action::Added => Some(Mark::Added),
            Action::Removed => Some(Mark::Removed),
            Action::Changed => Some(Mark::Changed),
            Action::Unspecified => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Added,
    Removed,
    Changed,
}

impl Mark {
    pub const ALL: [Self; 3] = [Self::Added, Self::Removed, Self::Changed];

    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "Added",
            Self::Removed => "Removed",
            Self::Changed => "Changed",
        }
    }

    pub fn colour(self, look: &Look) -> &str {
        match self {
            Self::Added => &look.changes.added,
            Self::Removed => &look.changes.removed,
            Self::Changed => &look.changes.changed,
        }
    }

    /// The attributes of a marked line. What was removed is dotted, since dashes mean async.
    pub fn stroke(self, look: &Look) -> String {
        let dots = match self {
            Self::Removed => r#" stroke-dasharray="0.1 5" stroke-linecap="round""#,
            Self::Added | Self::Changed => "",
        };
        format!(r#"stroke="{}" stroke-width="2.6"{dots}"#, self.colour(look))
    }

    /// Draws over a node's outline, with the badge at its top right. What was removed is faded.
    pub fn draw_on_node(self, out: &mut Markup, outline: Outline) {
        let paper = &out.look().paper;
        let fade = if self == Self::Removed { 0.45 } else { 0.0 };
        // The paper's stroke hides the node's own, which would show between the dots.
        let veil = format_args!(
            r#"fill="{paper}" fill-opacity="{fade}" stroke="{paper}" stroke-width="2""#
        );
        out.path(&outline.path(), veil);
        out.path(&outline.path(), format_args!(r#"fill="none" {}"#, self.stroke(out.look())));
        let corner = Point { x: outline.rect.right(), y: outline.rect.y };
        self.draw_badge(out, outline.meet(corner, outline.rect.centre()));
    }

    pub fn draw_on_frame(self, out: &mut Markup, frame: Rect) {
        let radius = look::table().group.corner_radius;
        out.rect(frame, radius, format_args!(r#"fill="none" {}"#, self.stroke(out.look())));
        self.draw_badge(out, Point { x: frame.right() - radius / 3.0, y: frame.y + radius / 3.0 });
    }

    /// A disc with a plus, a cross or a wave on it.
    pub fn draw_badge(self, out: &mut Markup, centre: Point) {
        let sign = match self {
            Self::Added => "m-4.5 0h9m-4.5 -4.5v9",
            Self::Removed => "m-3.4 -3.4l6.8 6.8m0 -6.8l-6.8 6.8",
            Self::Changed => "m-4.8 1q2.4 -5 4.8 -1t4.8 -1",
        };
        let (x, y, paper) = (Px(centre.x), Px(centre.y), &out.look().paper);
        out.line(format_args!(
            r#"<circle class="{}" cx="{x}" cy="{y}" r="{BADGE_RADIUS}" fill="{}" stroke="{paper}" stroke-width="1.5"/>"#,
            self.name().to_ascii_lowercase(),
            self.colour(out.look()),
        ));
        let paint =
            format_args!(r#"fill="none" stroke="{paper}" stroke-width="2" stroke-linecap="round""#);
        out.path(&format!("M{centre}{sign}"), paint);
    }
}
