//! The design spec: the diagram, and the reasoning recorded with it.

use std::collections::HashMap;

use charrette_diagram::{count, look};
use charrette_proto::{
    canvas::v1::Room,
    design::v1::{Brief, Decision},
    diagram::v1::{Arrow, Delivery, Node},
};
use indexmap::{IndexMap, IndexSet};

use crate::{html::collapse, mermaid};

pub fn write(room: &Room) -> String {
    let records = &room.records;
    // A conversation revises its brief, so of the briefs with one goal only the last counts.
    let briefs = records.iter().filter_map(|record| record.brief.as_ref());
    let briefs: IndexMap<_, _> = briefs.map(|brief| (&brief.goal, brief)).collect();
    let listed = |list: fn(&Brief) -> &[String]| briefs.values().flat_map(move |brief| list(brief));
    let (notes, components): (Vec<_>, Vec<_>) =
        room.nodes.iter().partition(|node| charrette_diagram::graph::is_note(node));
    let labels = labels(room);

    let summaries = records.iter().map(|record| &record.summary);
    let mut overview: Vec<_> = distinct(briefs.keys().copied().chain(summaries)).collect();
    overview.push(size_sentence(components.len(), room.edges.len()));
    let requirements = [
        ("Scale", bullets(listed(|brief| std::slice::from_ref(&brief.scale)))),
        ("Core features", bullets(listed(|brief| &brief.core_features))),
        ("Qualities", bullets(listed(|brief| &brief.non_functional))),
        ("Constraints", bullets(listed(|brief| &brief.constraints))),
    ];
    let decisions: Vec<_> =
        records.iter().flat_map(|record| &record.decisions).map(decision).collect();
    let assumptions = records.iter().flat_map(|record| &record.assumptions);

    let body = [
        ("Overview", overview.join("\n\n")),
        ("Requirements", sections("###", requirements)),
        ("Diagram", format!("```mermaid\n{}```", mermaid::write(room))),
        ("Components", component_table(&components, &labels)),
        ("Connections", connection_table(room, &labels)),
        ("Flows", bullets(records.iter().flat_map(|record| &record.flows))),
        ("Decisions", decisions.join("\n\n")),
        ("Assumptions", bullets(listed(|brief| &brief.assumptions).chain(assumptions))),
        ("Open questions", bullets(listed(|brief| &brief.open_questions))),
        ("Notes", bullets(notes.iter().map(|note| &note.label))),
    ];
    format!("# {}\n\n{}\n", escape_or(&room.title, "System design"), sections("##", body))
}

fn labels(room: &Room) -> HashMap<&str, &str> {
    let nodes = room.nodes.iter().map(|node| (node.id.as_str(), node.label.as_str()));
    nodes.chain(room.groups.iter().map(|group| (group.id.as_str(), group.label.as_str()))).collect()
}

fn size_sentence(components: usize, connections: usize) -> String {
    format!(
        "The design has {} and {}.",
        count(components, "component"),
        count(connections, "connection")
    )
}

fn component_table(components: &[&Node], labels: &HashMap<&str, &str>) -> String {
    let rows = components.iter().map(|node| {
        let boundary = labels.get(node.group.as_str()).copied().unwrap_or_default();
        [&node.label, &node.kicker, &look::role(node.role()).name, boundary, &node.responsibility]
    });
    table(["Component", "Kind", "Role", "Boundary", "Responsibility"], rows)
}

fn connection_table(room: &Room, labels: &HashMap<&str, &str>) -> String {
    let name = |id: &str| labels.get(id).copied().unwrap_or_default();
    let rows = room.edges.iter().map(|edge| {
        let delivery = if edge.delivery() == Delivery::Async { "async" } else { "sync" };
        let direction = match edge.arrow() {
            Arrow::Unspecified | Arrow::Forward => "→",
            Arrow::Both => "↔",
            Arrow::None => "—",
        };
        [name(&edge.source), direction, name(&edge.target), &edge.label, delivery]
    });
    table(["From", "Direction", "To", "Purpose", "Delivery"], rows)
}

fn decision(decision: &Decision) -> String {
    let lead = |name: &str, gap: &str, text: String| {
        (!text.is_empty()).then(|| format!("**{name}:**{gap}{text}"))
    };
    let parts = [
        Some(format!("### {}", escape_or(&decision.title, "Decision"))),
        lead("Choice", " ", escape(&decision.choice)),
        lead("Rationale", " ", escape(&decision.rationale)),
        lead("Alternatives", "\n\n", bullets(decision.alternatives.iter())),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// The sections that have a body, under headings of the given level.
fn sections<const N: usize>(level: &str, sections: [(&str, String); N]) -> String {
    let filled = sections.iter().filter(|(_, body)| !body.is_empty());
    filled
        .map(|(title, body)| format!("{level} {title}\n\n{body}"))
        .collect::<Vec<_>>()
        .join("\n\n")
}

/// Cells are not padded: one long cell would otherwise change every row of a diff.
fn table<'a, const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = [&'a str; N]>,
) -> String {
    let rows: Vec<_> = rows.map(|cells| format!("| {} |", cells.map(escape).join(" | "))).collect();
    if rows.is_empty() {
        return String::new();
    }
    format!("| {} |\n|{}\n{}", header.join(" | "), " --- |".repeat(N), rows.join("\n"))
}

fn bullets<'a>(items: impl Iterator<Item = &'a String>) -> String {
    distinct(items).map(|item| format!("- {item}")).collect::<Vec<_>>().join("\n")
}

/// The escaped texts, without blanks and repeats.
fn distinct<'a>(texts: impl Iterator<Item = &'a String>) -> impl Iterator<Item = String> {
    let texts: IndexSet<_> = texts.map(|text| escape(text)).collect();
    texts.into_iter().filter(|text| !text.is_empty())
}

fn escape_or(text: &str, fallback: &str) -> String {
    escape(if text.trim().is_empty() { fallback } else { text })
}

/// One line that Markdown shows as typed. It escapes only what could be markup where it stands.
fn escape(text: &str) -> String {
    let chars: Vec<_> = collapse(text).chars().filter(|c| !c.is_control()).collect();
    let digits = chars.iter().take_while(|c| c.is_ascii_digit()).count();
    let mut out = String::new();
    for (at, &character) in chars.iter().enumerate() {
        let (before, after) = (at.checked_sub(1).map(|at| chars[at]), chars.get(at + 1).copied());
        let is_markup = match character {
            '\\' | '`' | '*' | '[' | ']' | '|' | '~' | '$' => true,
            '_' => ![before, after].iter().all(|side| side.is_some_and(char::is_alphanumeric)),
            '&' => after.is_some_and(|after| after != ' '),
            '#' => before.is_none_or(|before| before == ' '),
            '>' | '-' | '+' | '=' => at == 0,
            '.' | ')' => at > 0 && at == digits && after.is_none_or(|after| after == ' '),
            _ => false,
        };
        match character {
            // Some dialects read `\<` as the start of HTML.
            '<' => out.push_str("&lt;"),
            _ if is_markup => out.extend(['\\', character]),
            _ => out.push(character),
        }
    }
    out
}
