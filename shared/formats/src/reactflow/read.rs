//! From React Flow to a room.

use std::{
    collections::{HashMap, HashSet},
    iter,
};

use charrette_diagram::{limits::MAX_GROUP_DEPTH, look, quote};
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Arrow, Delivery, Edge, Group, Node, Origin, Role, Shape, Side},
};
use serde::{
    Deserialize, Deserializer,
    de::{Error, IgnoredAny},
};

use crate::{
    ImportError,
    builder::{RoomBuilder, label_or_id},
    json,
    loose::{Fields, Loose},
    parts,
    sniff::{Match, json_outline},
};

#[derive(Deserialize)]
#[serde(expecting = "an object with `nodes` and `edges`")]
pub struct Flow<'a> {
    #[serde(default, deserialize_with = "text")]
    pub title: String,
    #[serde(borrow)]
    pub nodes: Vec<FlowNode<'a>>,
    pub edges: Option<Vec<FlowEdge<'a>>>,
    /// Our flows, decisions and sections, or another application's field of that name.
    #[serde(default)]
    pub document: Loose<'a>,
}

/// `data` and `style` are each application's own, so they are read loosely.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a node")]
pub struct FlowNode<'a> {
    #[serde(deserialize_with = "text")]
    pub id: String,
    r#type: Option<String>,
    #[serde(deserialize_with = "text")]
    parent_id: String,
    /// What `parentId` was called before version 11.11.
    #[serde(deserialize_with = "text")]
    parent_node: String,
    position: Option<Position>,
    #[serde(borrow)]
    width: Loose<'a>,
    height: Loose<'a>,
    measured: Loose<'a>,
    style: Loose<'a>,
    data: Loose<'a>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a position with `x` and `y`")]
struct Position {
    #[serde(deserialize_with = "coordinate")]
    x: Option<f64>,
    #[serde(deserialize_with = "coordinate")]
    y: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an edge")]
pub struct FlowEdge<'a> {
    #[serde(deserialize_with = "text")]
    pub id: String,
    #[serde(deserialize_with = "text")]
    source: String,
    #[serde(deserialize_with = "text")]
    target: String,
    source_handle: Option<String>,
    target_handle: Option<String>,
    #[serde(borrow)]
    label: Loose<'a>,
    animated: Option<bool>,
    marker_start: Loose<'a>,
    marker_end: Loose<'a>,
    style: Loose<'a>,
    data: Loose<'a>,
}

fn text<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    match Loose::deserialize(input)? {
        value if value.is_container() => Err(Error::custom("expected a string")),
        value => Ok(value.text()),
    }
}

/// A form saves a number as text, and `JSON.stringify` saves NaN as `null`.
fn coordinate<'de, D: Deserializer<'de>>(input: D) -> Result<Option<f64>, D::Error> {
    let value = Loose::deserialize(input)?;
    match (value.text().trim().parse().ok(), value.json()) {
        (None, Some(json)) => Err(Error::custom(format!("{json} is not a coordinate"))),
        (number, _) => Ok(number),
    }
}

/// The first of the values that is text.
fn first_text<const N: usize>(values: [Loose; N]) -> String {
    values.into_iter().map(Loose::text).find(|text| !text.is_empty()).unwrap_or_default()
}

fn label(data: &Fields) -> String {
    first_text(["label", "title", "name", "text"].map(|field| data.get(field)))
}

impl FlowNode<'_> {
    fn parent(&self) -> &str {
        if self.parent_id.is_empty() { &self.parent_node } else { &self.parent_id }
    }

    fn corner(&self) -> Option<(f64, f64)> {
        self.position.and_then(|Position { x, y }| x.zip(y))
    }

    /// A resize sets `width` and leaves the old one in `style`, so the former comes first.
    fn size(&self) -> [Option<f64>; 2] {
        let pixels = |value: Loose| {
            value.text().trim_end_matches("px").parse().ok().filter(|&number| number >= 1.0)
        };
        let (style, measured) = (self.style.fields(), self.measured.fields());
        [("width", self.width), ("height", self.height)].map(|(name, own)| {
            [own, style.get(name), measured.get(name)].into_iter().find_map(pixels)
        })
    }
}

pub fn sniff(text: &str) -> Result<Match, ImportError> {
    #[derive(Deserialize)]
    struct Outline {
        nodes: Option<Vec<NodeOutline>>,
        viewport: Option<IgnoredAny>,
    }
    #[derive(Deserialize)]
    struct NodeOutline {
        position: Option<IgnoredAny>,
        data: Option<IgnoredAny>,
    }

    let Some(Outline { nodes: Some(nodes), viewport }) = json_outline(text)? else {
        return Ok(Match::No);
    };
    let has_flow_node = nodes.iter().any(|node| node.position.is_some() || node.data.is_some());
    Ok(Match::Certain.when(viewport.is_some() || has_flow_node))
}

pub fn read(text: &str) -> Result<RoomBuilder, ImportError> {
    json::check_size(text)?;
    Ok(build(serde_json::from_str(text).map_err(ImportError::json)?))
}

pub fn build(flow: Flow) -> RoomBuilder {
    let by_id: HashMap<_, _> = flow.nodes.iter().map(|node| (node.id.as_str(), node)).collect();
    let parents: HashSet<_> =
        flow.nodes.iter().map(FlowNode::parent).filter(|id| !id.is_empty()).collect();
    let mut builder = RoomBuilder::default();
    for found in &flow.nodes {
        let parent =
            |node: &&FlowNode| by_id.get(node.parent()).copied().filter(|it| !it.id.is_empty());
        let with_ancestors = iter::successors(Some(found), parent).take(MAX_GROUP_DEPTH + 1);
        let absolute =
            with_ancestors.filter_map(FlowNode::corner).reduce(|a, b| (a.0 + b.0, a.1 + b.1));
        let (x, y) = found.corner().and(absolute).unzip();
        let data = found.data.fields();
        if found.position.is_some() && x.is_none() {
            let name = quote(&label_or_id(label(&data), &found.id));
            builder.warn(format!("The position of {name} has a null, so it was placed afresh."));
        }
        let [width, height] = found.size();
        let (id, parent) = (found.id.clone(), found.parent().to_owned());
        if found.r#type.as_deref() == Some("group") || parents.contains(id.as_str()) {
            builder.room.groups.push(Group {
                id,
                label: label(&data),
                parent,
                x,
                y,
                width,
                height,
            });
        } else {
            let node = Node {
                id,
                group: parent,
                x,
                y,
                width,
                height,
                ..node(&found.id, &data, &mut builder)
            };
            builder.room.nodes.push(node);
        }
    }
    builder.room.edges =
        flow.edges.into_iter().flatten().map(|it| edge(it, &mut builder)).collect();
    builder.room.title = flow.title;
    match flow.document.json().map(serde_json::from_str) {
        Some(Ok(Room { flows, decisions, sections, .. })) => {
            builder.room = Room { flows, decisions, sections, ..builder.room };
        }
        Some(Err(_)) => {
            builder.warn("The field `document` is not as Charrette writes it, and was left out.");
        }
        None => {}
    }
    builder
}

fn carried_origin(data: &Fields, builder: &mut RoomBuilder) -> Option<Origin> {
    parts::read_origin(data.get("origin").json()?, builder)
}

fn node(id: &str, data: &Fields, builder: &mut RoomBuilder) -> Node {
    let field = |name: &str| data.get(name).text();
    let (label, kicker) = (label_or_id(label(data), id), field("kicker"));
    let role = Role::from_str_name(&format!("ROLE_{}", field("role").to_ascii_uppercase()));
    let shape = match field("shape").to_ascii_lowercase().as_str() {
        "" => look::shape_for(role.unwrap_or_default(), &kicker),
        "rect" | "rounded" | "square" => Shape::Rectangle,
        "ellipse" => Shape::Circle,
        "database" => Shape::Cylinder,
        "note" => Shape::Text,
        name => Shape::from_str_name(&format!("SHAPE_{}", name.to_ascii_uppercase()))
            .unwrap_or_else(|| {
                builder.warn(format!("The shape {} became a rectangle.", quote(name)));
                Shape::Rectangle
            }),
    };
    let known = [
        "label",
        "title",
        "name",
        "text",
        "kicker",
        "role",
        "shape",
        "responsibility",
        "description",
        "origin",
    ];
    for name in data.names() {
        if !known.iter().chain(&parts::NAMES).any(|&known| known == name) {
            builder.warn(format!("The field {} of the nodes' data was left out.", quote(name)));
        }
    }
    let mut node = Node {
        label,
        kicker,
        role: role.unwrap_or(look::shape(shape).role).into(),
        shape: shape.into(),
        responsibility: first_text([data.get("responsibility"), data.get("description")]),
        origin: carried_origin(data, builder),
        ..Node::default()
    };
    parts::read(&mut node, |name| data.get(name).shown(), builder);
    // With no shape in the file, a kind says more than the kicker does.
    if field("shape").is_empty()
        && let Some(kind) = charrette_catalogue::kind_of(node.kind())
    {
        node.set_shape(kind.shape);
        node.set_role(role.unwrap_or(kind.role));
    }
    node
}

fn edge(found: FlowEdge, builder: &mut RoomBuilder) -> Edge {
    let data = found.data.fields();
    let field = |name: &str| data.get(name).text().to_ascii_lowercase();
    let dashed = match field("edgeStyle").as_str() {
        "" => {
            found.animated == Some(true) || !found.style.fields().get("strokeDasharray").is_null()
        }
        style => style.contains("dash") || style.contains("dot"),
    };
    let markers = (!found.marker_start.is_null(), !found.marker_end.is_null());
    let (arrow, reversed) = match (field("arrowDirection").as_str(), markers) {
        ("none", _) => (Arrow::None, false),
        ("both" | "bidirectional" | "two-way", _) | ("", (true, true)) => (Arrow::Both, false),
        ("backward" | "backwards" | "reverse" | "target-to-source", _) | ("", (true, false)) => {
            (Arrow::Forward, true)
        }
        _ => (Arrow::Forward, false),
    };
    let label = first_text([data.get("label"), found.label]);
    let mut ends =
        [(found.source, side(found.source_handle)), (found.target, side(found.target_handle))];
    if reversed {
        ends.reverse();
    }
    let [(source, source_side), (target, target_side)] = ends;
    Edge {
        id: found.id,
        source,
        target,
        label,
        source_side: source_side.into(),
        target_side: target_side.into(),
        delivery: if dashed { Delivery::Async } else { Delivery::Sync }.into(),
        arrow: arrow.into(),
        origin: carried_origin(&data, builder),
        ..Edge::default()
    }
}

/// The side that a handle such as `right-s` or `target_left` names.
fn side(handle: Option<String>) -> Side {
    let handle = handle.unwrap_or_default().to_ascii_uppercase();
    let mut words = handle.split(|c: char| !c.is_ascii_alphabetic());
    words.find_map(|word| Side::from_str_name(&format!("SIDE_{word}"))).unwrap_or_default()
}
