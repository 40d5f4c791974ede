//! Nodes that show nothing, and only join links or hold a space.

use charrette_diagram::quote;
use charrette_proto::diagram::v1::{Arrow, Delivery, Edge, Node, Shape};

use crate::{ImportError, builder::RoomBuilder, deadline::Deadline};

const DOT: &str = "•";
const DOT_SIZE: f64 = 32.0;

/// Replaces each of these nodes with links between its neighbours. One that has no clear way
/// through it stays, as a dot.
pub fn join(
    ids: impl Iterator<Item = String>,
    deadline: Deadline,
    builder: &mut RoomBuilder,
) -> Result<(), ImportError> {
    for id in ids {
        deadline.check()?;
        let Some(at) = builder.room.nodes.iter().position(|node| node.id == id) else { continue };
        let touches = |edge: &mut Edge| edge.source == id || edge.target == id;
        let links: Vec<_> = builder.room.edges.extract_if(.., touches).collect();
        if links.is_empty() {
            builder.room.nodes.remove(at);
            builder.warn(format!("The blank node {} was left out.", quote(&id)));
        } else if let Some((ins, outs)) = way_through(&id, &links) {
            builder.room.nodes.remove(at);
            for first in &ins {
                outs.iter().try_for_each(|second| builder.add_edge(joined(first, second)))?;
            }
        } else {
            builder.room.edges.extend(links);
            make_dot(&mut builder.room.nodes[at]);
        }
    }
    Ok(())
}

/// The links into a junction and those out of it, if it continues, splits or merges one link.
fn way_through(id: &str, links: &[Edge]) -> Option<(Vec<Edge>, Vec<Edge>)> {
    let (mut ins, mut outs): (Vec<_>, Vec<_>) =
        links.iter().cloned().partition(|link| link.target == id);
    // At a mere bend, a link without a direction may be written either way round.
    if links.len() == 2 && ins.len() != 1 {
        let (both, other) =
            if ins.is_empty() { (&mut outs, &mut ins) } else { (&mut ins, &mut outs) };
        let mut turned = both.remove(both.iter().rposition(|link| link.arrow() != Arrow::Forward)?);
        std::mem::swap(&mut turned.source, &mut turned.target);
        other.push(turned);
    }
    let has_label = |links: &[Edge]| links.iter().any(|link| !link.label.is_empty());
    let has_loop = links.iter().any(|link| link.source == link.target);
    let is_clear = ins.len().min(outs.len()) == 1 && !(has_label(&ins) && has_label(&outs));
    (is_clear && !has_loop).then_some((ins, outs))
}

fn joined(first: &Edge, second: &Edge) -> Edge {
    let either = |arrow| first.arrow() == arrow || second.arrow() == arrow;
    let arrow = [Arrow::Both, Arrow::Forward].into_iter().find(|&arrow| either(arrow));
    let is_async = [first, second].iter().any(|link| link.delivery() == Delivery::Async);
    Edge {
        source: first.source.clone(),
        target: second.target.clone(),
        label: format!("{}{}", first.label, second.label),
        delivery: if is_async { Delivery::Async } else { Delivery::Sync }.into(),
        arrow: arrow.unwrap_or(Arrow::None).into(),
        ..Edge::default()
    }
}

fn make_dot(node: &mut Node) {
    node.label = DOT.to_owned();
    node.set_shape(Shape::Circle);
    (node.width, node.height) = (Some(DOT_SIZE), Some(DOT_SIZE));
}
