//! What draws a new piece towards the bodies that are placed.

use crate::geometry::Rect;

/// How a body wants to lie relative to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tie {
    /// Earlier in the flow, by at least the gap that the edge needs.
    Before {
        gap: f64,
    },
    After {
        gap: f64,
    },
    Beside,
    /// Closer than beside, as a note with no edge is.
    Annotates,
    /// On the frame that the group had while it was empty.
    Home,
}

impl Tie {
    pub fn is_hint(self) -> bool {
        matches!(self, Self::Beside | Self::Annotates)
    }
}

/// A tie between part of the piece, before it is moved, and something placed.
#[derive(Clone, Copy, Debug)]
pub struct Pull {
    pub own: Rect,
    pub anchor: Rect,
    pub tie: Tie,
}
