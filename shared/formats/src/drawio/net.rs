//! From connectors to links between figures. Connectors that meet each other make up a net.

use std::collections::BTreeMap;

use charrette_diagram::quote;

use super::{
    connector::{Connector, End},
    figure::{Drawing, Part},
};
use crate::builder::RoomBuilder;

pub struct Link {
    /// The connectors at its two ends, which are usually the same.
    pub connectors: [usize; 2],
    pub figures: [usize; 2],
    pub heads: [bool; 2],
}

/// Where a net meets a figure.
#[derive(Clone, Copy)]
struct Terminal {
    figure: usize,
    connector: usize,
    has_head: bool,
}

/// The links, and the number of lines that link nothing.
pub fn links(
    connectors: &[Connector],
    drawing: &mut Drawing,
    builder: &mut RoomBuilder,
) -> (Vec<Link>, usize) {
    let (mut links, mut idle) = (Vec::new(), 0);
    for net in nets(connectors, drawing) {
        let mut terminals = terminals(&net, connectors, drawing);
        if net.len() > 1 {
            terminals.sort_by_key(|it| (it.figure, it.has_head));
            terminals.dedup_by_key(|it| (it.figure, it.has_head));
            terminals.sort_by_key(|it| it.connector);
        }
        let is_glued =
            |it: &Terminal| connectors[it.connector].cell.ends.iter().any(|id| !id.is_empty());
        // A line that merely lies between two blank shapes is part of an illustration.
        let has_meaning = terminals.iter().any(|it| drawing.figures[it.figure].is_significant());
        match terminals[..] {
            [only] if is_glued(&only) || connectors[only.connector].heads.contains(&true) => {
                let name = quote(&super::node::name(&drawing.figures[only.figure]));
                let ends = if only.has_head { ["nothing", &name] } else { [&name, "nothing"] };
                builder.warn(format!("A link from {} to {} was left out.", ends[0], ends[1]));
            }
            [_, _, ..] if has_meaning || terminals.iter().any(is_glued) => {
                let pairs = pairs(&terminals).into_iter();
                links.extend(
                    pairs.filter(|[a, b]| net.len() == 1 || a.figure != b.figure).map(link),
                );
            }
            _ => idle += net.len(),
        }
    }
    for figure in links.iter().flat_map(|link: &Link| link.figures) {
        drawing.figures[figure].is_linked = true;
    }
    (links, idle)
}

fn link(ends: [Terminal; 2]) -> Link {
    Link {
        connectors: ends.map(|it| it.connector),
        figures: ends.map(|it| it.figure),
        heads: ends.map(|it| it.has_head),
    }
}

/// The connectors in sets that meet, directly or at a junction.
fn nets(connectors: &[Connector], drawing: &Drawing) -> Vec<Vec<usize>> {
    // A union-find forest of the connectors, then the figures.
    let mut parents: Vec<_> = (0..connectors.len() + drawing.figures.len()).collect();
    let root = |parents: &mut [usize], mut at: usize| {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    };
    for (index, connector) in connectors.iter().enumerate() {
        for end in connector.ends {
            let other = match end {
                End::Connector(other) => other,
                End::Figure(it) if drawing.figures[it].part == Part::Junction => {
                    connectors.len() + it
                }
                End::Figure(_) | End::Loose => continue,
            };
            let (a, b) = (root(&mut parents, index), root(&mut parents, other));
            parents[a.max(b)] = a.min(b);
        }
    }
    let mut nets: BTreeMap<_, Vec<_>> = BTreeMap::new();
    (0..connectors.len()).for_each(|it| nets.entry(root(&mut parents, it)).or_default().push(it));
    nets.into_values().collect()
}

fn terminals(net: &[usize], connectors: &[Connector], drawing: &Drawing) -> Vec<Terminal> {
    let ends = net.iter().flat_map(|&connector| [(connector, 0), (connector, 1)]);
    let terminals = ends.filter_map(|(connector, side)| {
        let End::Figure(figure) = connectors[connector].ends[side] else { return None };
        let has_head = connectors[connector].heads[side];
        let figure = drawing.whole(figure);
        matches!(drawing.figures[figure].part, Part::Shape | Part::Text | Part::Zone)
            .then_some(Terminal { figure, connector, has_head })
    });
    terminals.collect()
}

/// Each tail leads to each head. Where that would multiply links, or a net has no direction, as a
/// bus has none, its first terminal is linked with each of the others.
fn pairs(terminals: &[Terminal]) -> Vec<[Terminal; 2]> {
    let (heads, tails): (Vec<_>, Vec<Terminal>) = terminals.iter().partition(|it| it.has_head);
    let count = heads.len() * tails.len();
    if terminals.len() > 2 && (1..=2 * terminals.len()).contains(&count) {
        return tails
            .iter()
            .flat_map(|&tail| heads.iter().map(move |&head| [tail, head]))
            .collect();
    }
    terminals[1..].iter().map(|&other| [terminals[0], other]).collect()
}
