//! Counting the links that `a & b --> c & d` asks for, before the parser makes them.
//!
//! Only the parser knows which `&` is in a label and where a statement ends. So it first reads a
//! copy in which each `&` is a node in a chain, which multiplies nothing.

use std::hash::{BuildHasher, RandomState};

use merman_core::diagrams::flowchart::{FlowEdge, FlowchartModel};

use super::cost::{MAX_COPIED_BYTES, MAX_LINKS};
use crate::ImportError;

pub fn check(
    source: &str,
    parse: impl FnOnce(&str) -> Result<FlowchartModel, ImportError>,
) -> Result<(), ImportError> {
    let ampersands = source.matches('&').count();
    let most_pairs = (ampersands / 2 + 1) * (ampersands.div_ceil(2) + 1);
    if ampersands == 0 || (most_pairs <= MAX_LINKS && most_pairs * source.len() <= MAX_COPIED_BYTES)
    {
        return Ok(());
    }
    // A name that the file does not have, and cannot be written to have.
    let and = format!("and{:x}", RandomState::new().hash_one(()));
    let stand_in = format!(" ~~~ {and} ~~~ ");
    let chains = parse(&source.replace('&', &stand_in)).map_err(|error| match error {
        ImportError::Unreadable { line, cause } => {
            ImportError::near(line, cause.replace(stand_in.trim(), "&"))
        }
        other => other,
    })?;

    let (mut links, mut copied) = (0, 0);
    let is_link = |edge: &FlowEdge| edge.from != and && edge.to != and;
    for chain in chains.edges.chunk_by(|first, next| first.to == next.from) {
        // How many nodes stand between two links, and how long their ids are together.
        let sides = chain.split(is_link).map(|joins| {
            (joins.len() / 2 + 1, joins.iter().map(|it| it.from.len() + it.to.len()).sum::<usize>())
        });
        let sides: Vec<_> = sides.collect();
        for (link, [(sources, source_bytes), (targets, target_bytes)]) in
            chain.iter().filter(|edge| is_link(edge)).zip(sides.array_windows())
        {
            links += sources * targets;
            copied += (source_bytes + link.from.len()) * targets
                + (target_bytes + link.to.len()) * sources;
            copied += sources * targets * link.label.as_ref().map_or(0, String::len);
        }
    }
    let over = |limit, things| {
        ImportError::new(format!("the diagram is over the limit of {limit} {things}"))
    };
    if links > MAX_LINKS {
        return Err(over(MAX_LINKS, "links"));
    }
    if copied > MAX_COPIED_BYTES {
        return Err(over(MAX_COPIED_BYTES >> 20, "MiB copied by `&`"));
    }
    Ok(())
}
