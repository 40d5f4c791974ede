//! From a room to an uncompressed draw.io file.

use std::collections::{HashMap, HashSet};

use charrette_diagram::look;
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Arrow, Box, Delivery, Edge, Node, Origin, Point, Shape, Side},
};
use charrette_render::Xml;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{KICKER_KEY, ORIGIN_KEY, RESPONSIBILITY_KEY, ROLE_KEY, ids, part_key};
use crate::{nesting::Nesting, parts};

pub fn write(room: &Room) -> String {
    let groups = room.groups.iter().map(|it| (&it.id, [it.x, it.y, it.width, it.height]));
    let nodes = room.nodes.iter().map(|it| (&it.id, [it.x, it.y, it.width, it.height]));
    let bounds: HashMap<_, _> =
        groups.chain(nodes).map(|(id, frame)| (id.as_str(), to_box(frame))).collect();

    // The root and its layer are usually 0 and 1, but a room may be using those ids.
    let taken: HashSet<_> =
        bounds.keys().copied().chain(room.edges.iter().map(|it| it.id.as_str())).collect();
    let mut free = (0_usize..).map(|id| id.to_string()).filter(|id| !taken.contains(id.as_str()));
    let (root, layer) = (free.next().unwrap_or_default(), free.next().unwrap_or_default());
    let page = Page { nesting: Nesting::of(room), bounds, layer };

    let groups = page
        .nesting
        .outermost_first()
        .map(|it| page.vertex(&it.id, &it.label, &it.parent, &group_style()));
    let nodes =
        room.nodes.iter().map(|it| page.vertex(&it.id, &it.label, &it.group, &node_style(it)));
    let cells: String =
        groups.chain(nodes).chain(room.edges.iter().map(|it| page.edge(it))).collect();
    let name = Xml(if room.title.is_empty() { "Page-1" } else { &room.title });
    let (paper, layer) = (&look::table().paper, &page.layer);
    format!(
        r#"<mxfile host="Charrette">
  <diagram id="design" name="{name}">
    <mxGraphModel grid="0" page="0" background="{paper}">
      <root>
        <mxCell id="{root}"/>
        <mxCell id="{layer}" parent="{root}"/>
{cells}      </root>
    </mxGraphModel>
  </diagram>
</mxfile>
"#
    )
}

fn to_box(frame: [Option<f64>; 4]) -> Box {
    let [x, y, width, height] = frame.map(Option::unwrap_or_default);
    Box { x, y, width, height }
}

struct Page<'a> {
    nesting: Nesting<'a>,
    bounds: HashMap<&'a str, Box>,
    layer: String,
}

impl Page<'_> {
    fn vertex(&self, id: &str, label: &str, group: &str, style: &str) -> String {
        let Box { x, y, width, height } = self.bounds[id];
        let (x, y) = self.nesting.relative(group, x, y);
        let [id, parent] =
            [id, if group.is_empty() { &self.layer } else { group }].map(ids::escape);
        let [id, label, parent] = [&id, label, &parent].map(Xml);
        format!(
            r#"        <mxCell id="{id}" value="{label}" style="{style}" vertex="1" parent="{parent}">
          <mxGeometry x="{x}" y="{y}" width="{width}" height="{height}" as="geometry"/>
        </mxCell>
"#
        )
    }

    fn edge(&self, edge: &Edge) -> String {
        let style = edge_style(edge)
            + &self.attachment("exit", &edge.source, edge.source_side(), edge.points.first())
            + &self.attachment("entry", &edge.target, edge.target_side(), edge.points.last())
            + &origin_entry(edge.origin.as_ref());
        let bends = edge.points.get(1..edge.points.len().saturating_sub(1)).unwrap_or_default();
        let mut waypoints: String =
            bends.iter().map(|Point { x, y }| format!(r#"<mxPoint x="{x}" y="{y}"/>"#)).collect();
        if !waypoints.is_empty() {
            waypoints = format!(r#"<Array as="points">{waypoints}</Array>"#);
        }
        let [id, source, target] = [&edge.id, &edge.source, &edge.target].map(|it| ids::escape(it));
        let [id, label, source, target, layer] =
            [&*id, &edge.label, &source, &target, &self.layer].map(Xml);
        format!(
            r#"        <mxCell id="{id}" value="{label}" style="{style}" edge="1" parent="{layer}" source="{source}" target="{target}">
          <mxGeometry relative="1" as="geometry">{waypoints}</mxGeometry>
        </mxCell>
"#
        )
    }

    /// Fixes an end to its side, at the share of that side where the route meets it.
    fn attachment(&self, end: &str, id: &str, side: Side, point: Option<&Point>) -> String {
        let share = |offset: f64, length: f64| {
            ((offset / length.max(1.0)).clamp(0.001, 0.999) * 1e6).round() / 1e6
        };
        let (x, y) = point.zip(self.bounds.get(id)).map_or((0.5, 0.5), |(point, bounds)| {
            (share(point.x - bounds.x, bounds.width), share(point.y - bounds.y, bounds.height))
        });
        let (x, y) = match side {
            Side::Unspecified => return String::new(),
            Side::Top => (x, 0.0),
            Side::Right => (1.0, y),
            Side::Bottom => (x, 1.0),
            Side::Left => (0.0, y),
        };
        format!("{end}X={x};{end}Y={y};")
    }
}

// No style turns on `html`, so draw.io shows every label as plain text.

fn node_style(node: &Node) -> String {
    let (look, shape) = (look::table(), look::shape_of(node));
    let role = look::role_of(node);
    let outline = match shape {
        Shape::Unspecified | Shape::Rectangle => {
            format!("rounded=1;absoluteArcSize=1;arcSize={}", 2.0 * look.node.corner_radius)
        }
        Shape::Pill => "rounded=1;arcSize=50".to_owned(),
        Shape::Cylinder => format!("shape=cylinder3;boundedLbl=1;size={}", look.node.cylinder_cap),
        Shape::Hexagon => format!(
            "shape=hexagon;perimeter=hexagonPerimeter2;fixedSize=1;size={}",
            look.node.hexagon_point
        ),
        Shape::Diamond => "rhombus".to_owned(),
        Shape::Circle => "ellipse".to_owned(),
        Shape::Text => "text;align=center;verticalAlign=middle".to_owned(),
    };
    let (fill, stroke, text) = match shape {
        Shape::Text => (&look.note.fill, &look.note.stroke, &look.text.note),
        _ => (&look::role(role).fill, &look::role(role).stroke, &look.text.label),
    };
    let (ink, size, bold, role) =
        (&look.ink, text.size, u8::from(text.weight >= 600), role.as_str_name());
    let mut style = format!(
        "{outline};whiteSpace=wrap;fillColor={fill};strokeColor={stroke};fontColor={ink};fontSize={size};fontStyle={bold};{ROLE_KEY}={role};"
    );
    style += &entry(KICKER_KEY, &node.kicker);
    style += &entry(RESPONSIBILITY_KEY, &node.responsibility);
    for (name, value) in parts::write(node) {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        style += &entry(&part_key(&name), &text);
    }
    style + &origin_entry(node.origin.as_ref())
}

/// An entry of a style, or nothing for an empty text.
fn entry(key: &str, text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    format!("{key}={};", utf8_percent_encode(text, NON_ALPHANUMERIC))
}

fn origin_entry(origin: Option<&Origin>) -> String {
    origin.map(|it| entry(ORIGIN_KEY, &serde_json::json!(it).to_string())).unwrap_or_default()
}

fn group_style() -> String {
    let look = look::table();
    let look::GroupLook { fill, fill_opacity, stroke, corner_radius, title_inset, .. } =
        &look.group;
    format!(
        "container=1;collapsible=0;rounded=1;absoluteArcSize=1;arcSize={};fillColor={fill};fillOpacity={:.0};strokeColor={stroke};align=left;verticalAlign=top;spacingLeft={};fontColor={};fontStyle=1;{ROLE_KEY}=GROUP;",
        2.0 * corner_radius,
        100.0 * fill_opacity,
        title_inset.x,
        look.muted_ink,
    )
}

fn edge_style(edge: &Edge) -> String {
    let (look, dashed) = (look::table(), u8::from(edge.delivery() == Delivery::Async));
    let (start, end) = match edge.arrow() {
        Arrow::Unspecified | Arrow::Forward => ("none", "classic"),
        Arrow::Both => ("classic", "classic"),
        Arrow::None => ("none", "none"),
    };
    format!(
        "edgeStyle=orthogonalEdgeStyle;rounded=1;dashed={dashed};startArrow={start};endArrow={end};strokeColor={};fontColor={};labelBackgroundColor={};",
        look.edge.stroke, look.edge.label_ink, look.paper,
    )
}
