//! The design spec: a room's diagram and document as they are now.

mod decisions;
mod diagrams;
mod requirements;
mod review;
mod tables;

use charrette_diagram::{
    count,
    document::{ASSUMPTIONS, FLOWS, OVERVIEW, same_title},
    graph::is_note,
};
use charrette_proto::{canvas::v1::Room, design::v1::Flow};

use self::requirements::Requirements;
use crate::{
    error::ExportError,
    format::Extent,
    markdown::{self, bullets, heading, join, labelled, paragraphs, prose, section},
    mermaid::sequence::Sequences,
    names::{Labels, or},
    quantity,
};

pub fn write(room: &Room, extent: Extent) -> Result<String, ExportError> {
    let labels = Labels::of(room);
    labels.check_repeats(room)?;
    let mut requirements = Requirements::of(room);
    let has_overview = room
        .sections
        .iter()
        .any(|it| same_title(&it.title, OVERVIEW) && !it.text.trim().is_empty());
    let overview = if has_overview {
        String::new()
    } else {
        join([paragraphs(&requirements.take_goal()), size(room)])
    };
    let notes = room.nodes.iter().filter(|node| is_note(node)).map(|note| &note.label);
    let outdated = section(3, "Earlier requirements", requirements.outdated());

    // The reasoning is read through, so it comes before the parts that are looked up.
    let mut opening = [(OVERVIEW, overview), ("Diagram", diagrams::write(room))];
    // A part would show flaws and loads that the design does not have.
    let (capacity, risks) = (extent == Extent::Whole)
        .then(|| charrette_review::review(room))
        .map(|review| (review::capacity(room, &review), review::risks(room, &review)))
        .unwrap_or_default();
    let mut reviewed = [("Capacity", capacity), ("Risks", risks)];
    let mut closing = [
        (FLOWS, flows(room)),
        ("Decisions", decisions::accepted(room, &labels)),
        (ASSUMPTIONS, requirements.assumptions()),
        ("Open questions", requirements.open_questions()),
        ("Notes", bullets(notes)),
        ("Components", tables::components(room, &labels)),
        ("Connections", tables::connections(room, &labels)),
        ("Requirements", requirements.current()),
        ("Superseded decisions", join([decisions::superseded(room), outdated])),
        ("Diagram source", diagrams::source(room)),
    ];

    // A section with the title of one of the spec's own parts leads that part, so no heading repeats.
    let mut others = Vec::new();
    for own in &room.sections {
        let text = prose(&own.text, &own.title, 2);
        let mut parts = opening.iter_mut().chain(&mut reviewed).chain(&mut closing);
        match parts.find(|(title, _)| same_title(title, &own.title)) {
            Some((_, body)) => *body = join([text, std::mem::take(body)]),
            None => others.push((or(&own.title, "Untitled"), text)),
        }
    }

    let parts = opening.into_iter().chain(others).chain(reviewed).chain(closing);
    let parts = parts.map(|(title, body)| section(2, title, body));
    Ok(join([heading(1, or(&room.title, "System design"))].into_iter().chain(parts)) + "\n")
}

fn size(room: &Room) -> String {
    let components = count(room.nodes.iter().filter(|node| !is_note(node)).count(), "component");
    format!("The design has {components} and {}.", count(room.edges.len(), "connection"))
}

fn flows(room: &Room) -> String {
    let sequences = Sequences::of(room);
    let flow = |flow: &Flow| {
        join([
            heading(3, or(&flow.title, "Flow")),
            labelled("Rate", flow.per_second.map(quantity::rate).unwrap_or_default()),
            markdown::mermaid(&sequences.diagram(flow)),
        ])
    };
    join(room.flows.iter().map(flow))
}
