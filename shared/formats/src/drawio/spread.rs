//! Moving boxes apart until nothing overlaps, without changing how they are arranged.
//!
//! Each axis is swept once. A box moves at least as far as every box before it, so rows, columns
//! and order stay as they were, and no distance shrinks. Frames are drawn around their members.

use std::{collections::HashMap, iter};

use charrette_diagram::look;

use super::rect::{Point, Rect, X, Y};
use crate::{ImportError, deadline::Deadline};

/// Centres this close are in one row or column.
const ALIGNED: f64 = 4.0;
/// The least space between neighbours, and between linked ones besides the link's label.
const GAP: f64 = 16.0;
const LINK_GAP: f64 = 40.0;

/// A node, or a group with or without members.
pub struct Body {
    pub drawn: Rect,
    /// For a group with members, the size of its title.
    pub size: Point,
    pub parent: Option<usize>,
}

/// Two bodies that are linked, and the size of the link's label.
pub type Tie = ([usize; 2], Point);

/// Each body's new place. `None` if the members of a group are mixed up with others.
pub fn spread(
    bodies: &[Body],
    ties: &[Tie],
    deadline: Deadline,
) -> Result<Option<Vec<Rect>>, ImportError> {
    let Some(mut sweep) = Sweep::new(bodies, ties) else { return Ok(None) };
    Ok((sweep.run(X, deadline)? && sweep.run(Y, deadline)?).then_some(sweep.placed))
}

struct Sweep<'a> {
    bodies: &'a [Body],
    /// The bodies that have no members.
    leaves: Vec<usize>,
    siblings: HashMap<Option<usize>, Vec<usize>>,
    /// For each axis, the first and last column or row that a body or its members are in.
    ranks: Vec<[[usize; 2]; 2]>,
    /// A leaf's box as drawn, and the box around those of a group's members.
    hulls: Vec<Rect>,
    /// The space that links need between two siblings.
    link_gaps: HashMap<[usize; 2], Point>,
    placed: Vec<Rect>,
}

impl<'a> Sweep<'a> {
    /// `None` if most boxes lie on one another, as in a file that gives no positions.
    fn new(bodies: &'a [Body], ties: &[Tie]) -> Option<Self> {
        let mut siblings: HashMap<_, Vec<_>> = HashMap::new();
        bodies.iter().zip(0..).for_each(|(it, at)| siblings.entry(it.parent).or_default().push(at));
        let leaves: Vec<_> =
            (0..bodies.len()).filter(|&it| !siblings.contains_key(&Some(it))).collect();

        let [columns, rows] = [X, Y].map(|axis| lanes(bodies, &leaves, axis));
        let mut ranks = vec![[[usize::MAX, 0]; 2]; bodies.len()];
        let (mut hulls, mut piles) = (vec![None; bodies.len()], HashMap::new());
        for &leaf in &leaves {
            // Boxes on one spot get rows of their own.
            let pile =
                piles.entry((columns[leaf], rows[leaf])).and_modify(|it| *it += 1).or_insert(0);
            let own = [columns[leaf], rows[leaf] * leaves.len() + *pile];
            for body in outwards(bodies, leaf) {
                for axis in [X, Y] {
                    let [first, last] = ranks[body][axis];
                    ranks[body][axis] = [first.min(own[axis]), last.max(own[axis])];
                }
                let drawn = bodies[leaf].drawn;
                hulls[body] = Some(hulls[body].map_or(drawn, |hull| drawn.union(hull)));
            }
        }
        let hulls: Vec<_> = hulls.into_iter().map(Option::unwrap_or_default).collect();
        let (placed, link_gaps) = (hulls.clone(), link_gaps(bodies, ties));
        (2 * piles.len() > leaves.len()).then_some(Self {
            bodies,
            leaves,
            siblings,
            ranks,
            hulls,
            link_gaps,
            placed,
        })
    }

    /// Places every body along one axis. False if two cannot be parted.
    fn run(&mut self, axis: usize, deadline: Deadline) -> Result<bool, ImportError> {
        let mut leaves = self.leaves.clone();
        leaves.sort_by_key(|&leaf| self.ranks[leaf][axis][0]);
        let lanes = leaves.chunk_by(|&a, &b| self.ranks[a][axis] == self.ranks[b][axis]);
        let lanes: Vec<_> = lanes.collect();
        // Where each body may start, known from when its first leaf is reached.
        let mut floors = vec![None; self.bodies.len()];
        let (mut is_begun, mut shift) = (vec![false; self.bodies.len()], 0.0_f64);
        for lane in lanes {
            for &leaf in lane {
                deadline.check()?;
                let mut start = self.start(leaf, axis);
                for body in outwards(self.bodies, leaf) {
                    let Some(floor) = floors[body].or_else(|| self.floor(body, axis)) else {
                        return Ok(false);
                    };
                    floors[body] = Some(floor);
                    shift = shift.max((floor - start).ceil());
                    start -= padding(axis)[0];
                }
            }
            lane.iter().for_each(|&leaf| self.place(leaf, axis, shift, &mut is_begun));
        }
        Ok(true)
    }

    /// Where a leaf would start if it grew around its centre.
    fn start(&self, leaf: usize, axis: usize) -> f64 {
        let Body { drawn, size, .. } = &self.bodies[leaf];
        drawn.low[axis] + (drawn.size()[axis] - size[axis]) / 2.0
    }

    /// Moves a leaf, and widens the frames around it.
    fn place(&mut self, leaf: usize, axis: usize, shift: f64, is_begun: &mut [bool]) {
        let mut low = self.start(leaf, axis) + shift;
        let mut high = low + self.bodies[leaf].size[axis];
        for body in outwards(self.bodies, leaf) {
            let rect = &mut self.placed[body];
            if std::mem::replace(&mut is_begun[body], true) {
                (low, high) = (low.min(rect.low[axis]), high.max(rect.high[axis]));
            }
            high = high.max(low + self.bodies[body].size[axis]);
            (rect.low[axis], rect.high[axis]) = (low, high);
            (low, high) = (low - padding(axis)[0], high + padding(axis)[1]);
        }
    }

    /// The least start that clears the siblings before a body. `None` if one is mixed up with it.
    fn floor(&self, body: usize, axis: usize) -> Option<f64> {
        let mut floor = f64::NEG_INFINITY;
        for &other in self.siblings[&self.bodies[body].parent].iter().filter(|&&it| it != body) {
            let is_before =
                |a: usize, b: usize, axis: usize| self.ranks[a][axis][1] < self.ranks[b][axis][0];
            let is_apart = |axis| is_before(other, body, axis) || is_before(body, other, axis);
            if !is_apart(X) && !is_apart(Y) {
                return None;
            }
            if !is_before(other, body, axis) {
                continue;
            }
            let [across, down] = [X, Y].map(|axis| self.hulls[body].gap(self.hulls[other], axis));
            let is_in_row = is_apart(X) && (!is_apart(Y) || down < 0.0 && across > down);
            let must_clear = match axis {
                X => is_in_row,
                _ => !is_in_row && self.placed[body].gap(self.placed[other], X) < GAP / 2.0,
            };
            if must_clear {
                floor = floor.max(self.placed[other].high[axis] + self.gap([other, body], axis));
            }
        }
        Some(floor)
    }

    /// Boxes that keep their size may stay as close as they were drawn.
    fn gap(&self, [a, b]: [usize; 2], axis: usize) -> f64 {
        let wanted = self.link_gaps.get(&[a.min(b), a.max(b)]).map_or(GAP, |gap| gap[axis]);
        let is_as_drawn = |it: usize| self.bodies[it].size == self.bodies[it].drawn.size();
        let drawn = self.hulls[a].gap(self.hulls[b], axis);
        let may_stay = is_as_drawn(a) && is_as_drawn(b) && drawn >= 0.0 && wanted <= LINK_GAP;
        if may_stay { wanted.min(drawn) } else { wanted }
    }
}

/// A body, then the groups around it.
fn outwards(bodies: &[Body], body: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(body), |&it| bodies[it].parent)
}

/// The space between a frame and its members, before and after them.
fn padding(axis: usize) -> [f64; 2] {
    let group = &look::table().group;
    [if axis == Y { group.title_height } else { group.padding }, group.padding]
}

/// The number of each leaf's column or row.
fn lanes(bodies: &[Body], leaves: &[usize], axis: usize) -> Vec<usize> {
    let mut centres: Vec<_> =
        leaves.iter().map(|&it| (bodies[it].drawn.centre()[axis], it)).collect();
    centres.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut lanes, mut lane, mut start) = (vec![0; bodies.len()], 0, f64::NEG_INFINITY);
    for (centre, leaf) in centres {
        if centre - start > ALIGNED {
            (lane, start) = (lane + 1, centre);
        }
        lanes[leaf] = lane;
    }
    lanes
}

/// A link between the members of two groups needs its space between the groups.
fn link_gaps(bodies: &[Body], ties: &[Tie]) -> HashMap<[usize; 2], Point> {
    let mut gaps = HashMap::new();
    for &([from, to], label) in ties {
        let siblings = outwards(bodies, from).find_map(|a| {
            let b = outwards(bodies, to).find(|&b| bodies[b].parent == bodies[a].parent)?;
            Some([a.min(b), a.max(b)])
        });
        if let Some(siblings) = siblings {
            let gap: &mut Point = gaps.entry(siblings).or_default();
            *gap = [X, Y].map(|axis| gap[axis].max(label[axis] + LINK_GAP));
        }
    }
    gaps
}
