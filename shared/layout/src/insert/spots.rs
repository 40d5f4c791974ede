//! Lists the offsets on one axis at which a piece would line up with, or just clear, its neighbours.

use super::pull::{Pull, Tie};
use crate::dimensions::{NOTE_GAP, gaps};
use crate::geometry::{Axis, Rect, Span};

const MOST_SPOTS: usize = 40;
const MOST_PULLS: usize = 12;
const OUT_OF_LINE: f64 = 18.0;

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub offset: f64,
    /// Nothing if the piece lines up with a neighbour there.
    pub cost: f64,
}

/// `piece` is the piece's extent before it is moved, and `reach` the extent of the neighbours.
pub fn along(
    axis: Axis,
    flow: Axis,
    piece: Span,
    pulls: &[Pull],
    neighbours: &[Rect],
    reach: Span,
) -> Vec<Spot> {
    let usual_gap = gaps(flow)[axis];
    let aligned =
        |own: Span, other: Span| Spot { offset: other.centre() - own.centre(), cost: 0.0 };
    let clearing = |own: Span, other: Span, gap: f64| {
        [other.low - gap - own.high, other.high + gap - own.low]
            .map(|offset| Spot { offset: offset.round(), cost: OUT_OF_LINE })
    };

    let mut spots = Vec::new();
    for neighbour in neighbours {
        spots.push(aligned(piece, neighbour[axis]));
        spots.extend(clearing(piece, neighbour[axis], usual_gap));
    }
    tidy_up(&mut spots);
    if spots.len() > MOST_SPOTS {
        spots = spots.iter().copied().step_by(spots.len().div_ceil(MOST_SPOTS)).collect();
    }
    for &Pull { own, anchor, tie } in pulls.iter().take(MOST_PULLS) {
        let gap = match tie {
            Tie::Before { gap } | Tie::After { gap } if axis == flow => gap,
            Tie::Annotates => NOTE_GAP,
            _ => usual_gap,
        };
        spots.push(aligned(own[axis], anchor[axis]));
        spots.extend(clearing(own[axis], anchor[axis], gap));
        spots.extend(clearing(piece, anchor[axis], gap));
    }
    spots.extend(clearing(piece, reach, usual_gap));
    spots.push(Spot { offset: (reach.low - piece.low).round(), cost: OUT_OF_LINE });
    tidy_up(&mut spots);
    spots
}

fn tidy_up(spots: &mut Vec<Spot>) {
    spots.sort_unstable_by(|a, b| a.offset.total_cmp(&b.offset).then(a.cost.total_cmp(&b.cost)));
    spots.dedup_by_key(|spot| spot.offset);
}
