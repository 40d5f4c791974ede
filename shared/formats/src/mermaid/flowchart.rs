//! From a flowchart to a room.

use std::collections::{HashMap, HashSet};

use charrette_diagram::{limits, look, quote};
use charrette_proto::diagram::v1::{Arrow, Delivery, Direction, Edge, Group, Node, Role, Shape};
use merman_core::{
    RenderSemanticModel,
    diagrams::flowchart::{
        FlowEdge, FlowEdgeMarker, FlowEdgeStroke, FlowEdgeVisibility, FlowNode, FlowchartModel,
    },
};

use super::{
    NOTE_CLASS,
    chart::Chart,
    comments, cost, icon, junctions, label, pairs, parser,
    punctuation::{self, restore},
    repair, role_class,
};
use crate::{
    ImportError,
    builder::{RoomBuilder, label_or_id},
    deadline::Deadline,
    source::{line_at, pattern},
};

pub fn read(
    chart: Chart,
    deadline: Deadline,
    builder: &mut RoomBuilder,
) -> Result<(), ImportError> {
    cost::check(&chart.source)?;
    // Mermaid needs no line break after `end`.
    let source =
        pattern!(r"(?m)^([ \t]*end)[ \t]+(subgraph[ \t])").replace_all(&chart.source, "$1;$2");
    let model = parse(&source, deadline).or_else(|_| parse_repaired(&source, deadline, builder))?;
    if !matches!(model.direction.as_deref(), Some("LR" | "RL" | "<" | ">")) {
        builder.room.set_direction(Direction::Down);
    }

    let mut parents = HashMap::new();
    for subgraph in &model.subgraphs {
        for member in subgraph.nodes.iter().filter(|member| **member != subgraph.id) {
            parents.entry(member).or_insert(&subgraph.id);
        }
    }
    let parent = |id: &String| parents.get(id).map(|id| restore(id)).unwrap_or_default();

    // A subgraph may be opened twice, and a link that ends on one also declares a node of its id.
    let mut group_ids = HashSet::new();
    for subgraph in model.subgraphs.iter().filter(|subgraph| group_ids.insert(&subgraph.id)) {
        builder.add_group(Group {
            id: restore(&subgraph.id),
            label: label::read(&subgraph.title, subgraph.label_type.as_deref()),
            parent: parent(&subgraph.id),
            ..Group::default()
        })?;
    }
    let nodes = model.nodes.iter().filter(|node| !group_ids.contains(&node.id));
    for parsed in nodes.clone() {
        let tooltip = model.tooltips.get(&parsed.id).map(|text| label::read(text, None));
        let (group, responsibility) = (parent(&parsed.id), tooltip.unwrap_or_default());
        builder.add_node(Node { group, responsibility, ..node(parsed) })?;
    }
    builder.room.edges = model.edges.iter().filter(|edge| is_visible(edge)).map(edge).collect();
    comments::read(chart.comments, builder)?;
    warn_of_omissions(&model, builder);
    let blank = nodes.filter(|node| is_blank(node)).map(|node| restore(&node.id));
    junctions::join(blank, deadline, builder)
}

fn parse(source: &str, deadline: Deadline) -> Result<FlowchartModel, ImportError> {
    let run_parser = |source: &str| match parser::run(source, deadline)? {
        Some(RenderSemanticModel::Flowchart(model)) => Ok(model),
        _ => Err(ImportError::new("this is not a Mermaid flowchart")),
    };
    let source = punctuation::hide(source)?;
    pairs::check(&source, run_parser)?;
    run_parser(&source)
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
    let id = restore(&parsed.id);
    let mut node = Node { label: label_or_id(text, &id), id, ..Node::default() };
    if !parsed.icon.as_deref().is_some_and(|name| icon::apply(name, &mut node)) {
        node.set_role(role);
        node.set_shape(shape);
    }
    node
}

/// Whether Mermaid shows neither text nor a picture in the node.
fn is_blank(node: &FlowNode) -> bool {
    let is_dot = matches!(node.shape.as_deref(), Some("junction" | "f-circ" | "filled-circle"));
    let has_no_text = node.label.as_deref().is_some_and(|text| {
        (is_dot && text == node.id)
            || (label::read(text, None).is_empty()
                && !text.contains(":fa-")
                && !text.contains("img"))
    });
    has_no_text && node.icon.is_none() && node.img.is_none()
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
        source: restore(&parsed.from),
        target: restore(&parsed.to),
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
        let (from, to) = (quote(&restore(&edge.from)), quote(&restore(&edge.to)));
        builder.warn(format!("The invisible link from {from} to {to} was left out."));
    }
    for node in &model.nodes {
        let has_unknown_icon = node.icon.as_deref().is_some_and(|name| !icon::is_known(name));
        if node.link.is_some() || node.img.is_some() || has_unknown_icon {
            let id = quote(&restore(&node.id));
            builder.warn(format!("The web link or picture of {id} was left out."));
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
