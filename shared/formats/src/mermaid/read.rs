//! From a flowchart to a room.

use std::collections::{HashMap, HashSet};

use charrette_diagram::{limits, look, quote};
use charrette_proto::diagram::v1::{Arrow, Delivery, Edge, Group, Node, Role, Shape};
use merman_core::{
    Engine, Error, OperationControl, ParseOptions, RenderSemanticModel,
    diagrams::flowchart::{
        FlowEdge, FlowEdgeMarker, FlowEdgeStroke, FlowEdgeVisibility, FlowNode, FlowchartModel,
    },
};

use super::{NOTE_CLASS, chart, comments, label, pairs, repair, role_class};
use crate::{
    ImportError,
    builder::{RoomBuilder, label_or_id},
    deadline::Deadline,
    source::{line_at, pattern},
};

pub fn read(text: &str, deadline: Deadline) -> Result<RoomBuilder, ImportError> {
    let mut builder = RoomBuilder::default();
    let chart = chart::find(text, &mut builder)?;
    let model = parse(&chart.source, deadline)
        .or_else(|_| parse_repaired(&chart.source, deadline, &mut builder))?;
    builder.room.title = chart.title;

    let mut parents = HashMap::new();
    for subgraph in &model.subgraphs {
        for member in subgraph.nodes.iter().filter(|member| **member != subgraph.id) {
            parents.entry(member).or_insert(&subgraph.id);
        }
    }
    let parent = |id: &String| parents.get(id).map(|id| id.to_string()).unwrap_or_default();

    // A subgraph may be opened twice, and a link that ends on one also declares a node of its id.
    let mut group_ids = HashSet::new();
    for subgraph in model.subgraphs.iter().filter(|subgraph| group_ids.insert(&subgraph.id)) {
        builder.add_group(Group {
            id: subgraph.id.clone(),
            label: label::read(&subgraph.title, subgraph.label_type.as_deref()),
            parent: parent(&subgraph.id),
            ..Group::default()
        })?;
    }
    for parsed in model.nodes.iter().filter(|node| !group_ids.contains(&node.id)) {
        let tooltip = model.tooltips.get(&parsed.id).map(|text| label::read(text, None));
        let (group, responsibility) = (parent(&parsed.id), tooltip.unwrap_or_default());
        builder.add_node(Node { group, responsibility, ..node(parsed) })?;
    }
    builder.room.edges = model.edges.iter().filter(|edge| is_visible(edge)).map(edge).collect();
    comments::read(chart.comments, &mut builder)?;
    warn_of_omissions(&model, &mut builder);
    Ok(builder)
}

fn parse(source: &str, deadline: Deadline) -> Result<FlowchartModel, ImportError> {
    pairs::check(source, |chains| run_parser(chains, deadline))?;
    run_parser(source, deadline)
}

fn run_parser(source: &str, deadline: Deadline) -> Result<FlowchartModel, ImportError> {
    // The parser takes quadratic time over a run of blank lines, so they are removed.
    let filled = source.lines().map(str::trim_end).zip(1..).filter(|(line, _)| !line.is_empty());
    let (lines, numbers): (Vec<_>, Vec<usize>) = filled.unzip();
    let source = lines.join("\n");
    let control = OperationControl::new().with_deadline(deadline.check()?);
    let (engine, options) = (Engine::new(), ParseOptions::strict());
    let parsed = engine.parse_diagram_for_render_model_controlled_sync(&source, options, &control);
    match parsed.map_err(|_| deadline.exceeded())? {
        Ok(parsed) => match parsed.map(|parsed| parsed.into_parts().1) {
            Some(RenderSemanticModel::Flowchart(model)) => Ok(model),
            _ => Err(ImportError::new("this is not a Mermaid flowchart")),
        },
        Err(Error::DiagramParse { diagnostic, .. }) => {
            let index = diagnostic.span().map(|span| line_at(&source, span.start) - 1);
            let line = index.and_then(|index| numbers.get(index).copied());
            let message = diagnostic.message();
            // The rest of such a message lists the grammar's names for its tokens.
            let cause = match message.split_once("; expected").map_or(message, |(cause, _)| cause) {
                "unexpected end of input" => {
                    "the flowchart stops early; is an `end` or a node missing?"
                }
                // Its offset counts bytes of the prepared source, which the user never sees.
                cause if cause.starts_with("Unexpected character") => "unexpected character",
                cause => cause,
            };
            let text = index.and_then(|index| lines.get(index));
            let place = text.map(|text| format!(", at {}", quote(&label::read(text, None))));
            Err(ImportError::near(line, format!("{cause}{}", place.unwrap_or_default())))
        }
        Err(error) => Err(ImportError::new(error)),
    }
}

/// Parses a repaired copy. If that fails too, its error is reported and not the original's.
fn parse_repaired(
    source: &str,
    deadline: Deadline,
    builder: &mut RoomBuilder,
) -> Result<FlowchartModel, ImportError> {
    let mut repaired = String::new();
    for (line, number) in source.lines().zip(1..) {
        let mended = repair::line(line);
        if mended != line {
            builder.warn(format!(
                "Line {number} is not valid Mermaid, and was read anyway. Put labels with brackets in \
                 double quotes, and comments on lines of their own."
            ));
        }
        repaired.extend([&mended, "\n"]);
    }
    match parse(&repaired, deadline) {
        Err(ImportError::Unreadable { line: None, cause }) => {
            let line = line_of_bad_properties(&repaired, deadline);
            // After the deadline every parse fails, so the line found would be wrong.
            deadline.check()?;
            Err(ImportError::near(line, cause))
        }
        parsed => parsed,
    }
}

/// The parser gives no position for a fault inside `@{ ... }`, so each is tried alone.
fn line_of_bad_properties(source: &str, deadline: Deadline) -> Option<usize> {
    let mut all = pattern!(r#"@\{(?:"[^"]*"|[^"}])*\}"#).find_iter(source).take(limits::MAX_NODES);
    let bad = all.find(|properties| {
        parse(&format!("graph LR\na{}", properties.as_str()), deadline).is_err()
    })?;
    Some(line_at(source, bad.start()))
}

fn node(parsed: &FlowNode) -> Node {
    let has_class = |class: &str| parsed.classes.iter().any(|own| own == class);
    let shape = if has_class(NOTE_CLASS) { Shape::Text } else { shape(parsed) };
    let mut roles = look::table().roles.keys().copied();
    let role: Role =
        roles.find(|&role| has_class(&role_class(role))).unwrap_or(look::shape(shape).role);
    let text =
        label::read(parsed.label.as_deref().unwrap_or_default(), parsed.label_type.as_deref());
    Node {
        id: parsed.id.clone(),
        label: label_or_id(text, &parsed.id),
        role: role.into(),
        shape: shape.into(),
        ..Node::default()
    }
}

/// The nearest of our shapes, from the classic brackets or any name in `@{ shape: ... }`.
fn shape(node: &FlowNode) -> Shape {
    match node.shape.as_deref().unwrap_or_default() {
        "stadium" | "pill" | "terminal" => Shape::Pill,
        "cylinder"
        | "cyl"
        | "db"
        | "database"
        | "lin-cyl"
        | "lined-cylinder"
        | "disk"
        | "h-cyl"
        | "horizontal-cylinder"
        | "das"
        | "datastore"
        | "data-store" => Shape::Cylinder,
        "hexagon" | "hex" | "prepare" => Shape::Hexagon,
        "diamond" | "diam" | "decision" | "question" => Shape::Diamond,
        "circle" | "circ" | "doublecircle" | "double-circle" | "dbl-circ" | "ellipse"
        | "sm-circ" | "small-circle" | "start" | "fr-circ" | "framed-circle" | "stop"
        | "f-circ" | "filled-circle" | "junction" => Shape::Circle,
        "text" | "comment" | "brace" | "brace-l" | "brace-r" | "braces" => Shape::Text,
        _ => Shape::Rectangle,
    }
}

fn is_visible(edge: &FlowEdge) -> bool {
    edge.visibility == FlowEdgeVisibility::Visible
}

fn edge(parsed: &FlowEdge) -> Edge {
    let arrow = match (parsed.start_marker, parsed.end_marker) {
        (FlowEdgeMarker::None, FlowEdgeMarker::None) => Arrow::None,
        (FlowEdgeMarker::None, _) | (_, FlowEdgeMarker::None) => Arrow::Forward,
        _ => Arrow::Both,
    };
    let dotted = parsed.stroke_kind == FlowEdgeStroke::Dotted;
    Edge {
        source: parsed.from.clone(),
        target: parsed.to.clone(),
        label: label::read(
            parsed.label.as_deref().unwrap_or_default(),
            parsed.label_type.as_deref(),
        ),
        delivery: if dotted { Delivery::Async } else { Delivery::Sync }.into(),
        arrow: arrow.into(),
        ..Edge::default()
    }
}

fn warn_of_omissions(model: &FlowchartModel, builder: &mut RoomBuilder) {
    for edge in model.edges.iter().filter(|edge| !is_visible(edge)) {
        let (from, to) = (quote(&edge.from), quote(&edge.to));
        builder.warn(format!("The invisible link from {from} to {to} was left out."));
    }
    for node in &model.nodes {
        if node.link.is_some() || node.img.is_some() || node.icon.is_some() {
            builder.warn(format!("The web link or picture of {} was left out.", quote(&node.id)));
        }
    }
    let is_ours = |class: &String| {
        class == NOTE_CLASS || look::table().roles.keys().any(|&role| role_class(role) == *class)
    };
    let is_styled = !model.class_defs.keys().all(is_ours)
        || model.nodes.iter().any(|node| !node.styles.is_empty())
        || model.edges.iter().any(|edge| !edge.style.is_empty());
    if is_styled {
        builder.warn_of_styles();
    }
}
