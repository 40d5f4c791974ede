//! Where an edge may start and end, and what each side costs.

use super::fit::end_faces;
use super::trunks::Branch;
use crate::dimensions::port_range;
use crate::geometry::{Face, Rect, Span};
use crate::scene::Scene;

/// For a side that is in use, and for each edge on it that goes the same way or the other.
const IN_USE: f64 = 16.0;
const SHARED: f64 = 6.0;
const OPPOSED: f64 = 24.0;
const ACROSS_THE_FLOW: f64 = 8.0;
/// Leaving backwards, or arriving from ahead.
const AGAINST_THE_FLOW: f64 = 30.0;

/// A stretch of one side on which a route may end.
#[derive(Clone, Copy, Debug)]
pub struct Port {
    pub face: Face,
    /// The side's position.
    pub at: f64,
    pub range: Span,
    pub cost: f64,
}

/// One end of an edge.
#[derive(Clone, Debug)]
pub struct Terminal {
    pub rect: Rect,
    pub ports: Vec<Port>,
    /// Where it may join a trunk instead.
    pub branches: Vec<Branch>,
}

/// The source and the target of a link whose route has been taken out.
pub fn terminals(scene: &Scene, link: usize) -> [Terminal; 2] {
    let mut terminals = [0, 1].map(|end| terminal(scene, link, end));
    if scene.links[link].is_loop() {
        choose_corner(&mut terminals);
    }
    terminals
}

fn terminal(scene: &Scene, link: usize, end: usize) -> Terminal {
    let (index, wish) = (scene.links[link].ends[end], scene.links[link].wishes[end]);
    let body = &scene.bodies[index];
    let with_the_flow = Face { axis: scene.flow, high: end == 0 };
    let port = |face: Face| Port {
        face,
        at: face.of(body.rect),
        range: port_range(body.kind, body.rect, face.axis),
        cost: match face {
            _ if face == with_the_flow => 0.0,
            _ if face.axis == scene.flow => AGAINST_THE_FLOW,
            _ => ACROSS_THE_FLOW,
        },
    };
    let allowed = Face::ALL.into_iter().filter(|&face| wish.is_none_or(|wish| wish == face));
    let mut ports: Vec<Port> = allowed.map(port).collect();
    let mut unused = ports.iter().map(|port| port.face).collect::<Vec<_>>();
    for other in scene.links.iter().filter(|other| other.ends.contains(&index)) {
        for (other_end, face) in end_faces(&scene.bodies, other).into_iter().enumerate() {
            let port = ports.iter_mut().find(|port| Some(port.face) == face);
            if let Some(port) = port.filter(|_| other.ends[other_end] == index) {
                port.cost +=
                    IN_USE * unused.extract_if(.., |face| *face == port.face).count() as f64;
                port.cost += if other_end == end { SHARED } else { OPPOSED };
            }
        }
    }
    Terminal { rect: body.rect, ports, branches: Vec::new() }
}

/// Leaves a self-loop one port at each end: around the quietest corner, unless sides were asked for.
fn choose_corner([source, target]: &mut [Terminal; 2]) {
    let pairs =
        source.ports.iter().flat_map(|&from| target.ports.iter().map(move |&to| (from, to)));
    let rank = |(from, to): &(Port, Port)| {
        (from.face.axis == to.face.axis, (from.cost + to.cost) as u64, to.face != Face::TOP)
    };
    let Some((mut from, mut to)) = pairs.min_by_key(rank) else { return };
    if from.face == to.face {
        let third = from.range.length() / 3.0;
        from.range.high = from.range.low + third;
        to.range.low = to.range.high - third;
    } else if from.face.axis != to.face.axis {
        let half_towards = |range: Span, other: Face| {
            let end = if other.high { range.high } else { range.low };
            Span::between(f64::midpoint(range.centre(), end), end)
        };
        (from.range, to.range) =
            (half_towards(from.range, to.face), half_towards(to.range, from.face));
    }
    (source.ports, target.ports) = (vec![from], vec![to]);
}
