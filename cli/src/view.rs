//! The options that choose which part of a design is written, and which way it runs.

use charrette_proto::{canvas::v1::Room, diagram::v1::Direction};
use charrette_view::Request;

#[derive(Clone, Debug, clap::Args)]
pub struct ViewArgs {
    /// What to show: overview, group:LABEL, around:LABEL, flow:TITLE or a saved view's title [default: everything, or for `sequence` the first flow]
    #[arg(long, env = "CHARRETTE_VIEW", value_name = "VIEW")]
    view: Option<String>,

    /// Leave out a kind of component, such as telemetry or cache. Repeat it, or use commas
    #[arg(long, env = "CHARRETTE_HIDE", value_name = "KIND")]
    hide: Vec<String>,

    /// Draw a group as one box. Repeat it for several
    #[arg(long, env = "CHARRETTE_COLLAPSE", value_name = "GROUP")]
    collapse: Vec<String>,
}

impl From<ViewArgs> for Request {
    fn from(ViewArgs { view, hide, collapse }: ViewArgs) -> Self {
        Self { view: view.unwrap_or_default(), hide, collapse }
    }
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct DirectionArg {
    /// Which way the layout runs. Another than the design's own lays everything out afresh
    #[arg(long, env = "CHARRETTE_DIRECTION", value_name = "DIRECTION")]
    direction: Option<Way>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Way {
    Right,
    Down,
}

impl DirectionArg {
    /// Gives the room the direction. If that turns it, its positions no longer hold.
    pub fn apply(self, room: &mut Room) {
        let direction = match self.direction {
            None => return,
            Some(Way::Right) => Direction::Right,
            Some(Way::Down) => Direction::Down,
        };
        if (direction == Direction::Down) != (room.direction() == Direction::Down) {
            charrette_layout::clear(room);
        }
        room.set_direction(direction);
    }
}
