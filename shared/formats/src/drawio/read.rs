//! From a page of cells to a room.

use std::{
    collections::{HashMap, HashSet},
    iter,
};

use charrette_diagram::{limits, look, quote};
use charrette_proto::diagram::v1::{Box, Group, Node, Origin, Point, Role, Shape};

use super::{
    KICKER_KEY, ORIGIN_KEY, RESPONSIBILITY_KEY, ROLE_KEY, cell::Cell, file, link, part_key,
};
use crate::{
    ImportError, Pages,
    builder::{RoomBuilder, label_or_id},
    deadline::Deadline,
    parts,
};

/// Invisible groups and layers count as levels here, though not in a room.
const MAX_ANCESTORS: usize = 4 * limits::MAX_GROUP_DEPTH;

pub fn read(
    text: &str,
    page: &str,
    deadline: Deadline,
) -> Result<(RoomBuilder, Pages), ImportError> {
    let mut builder = RoomBuilder::default();
    let (cells, pages) = file::cells(text, page, &mut builder)?;
    let page = Page::new(&cells)?;
    let frames = page.frames();

    for cell in cells.iter().filter(|cell| cell.is_vertex && !page.is_detail(cell)) {
        deadline.check()?;
        let (id, bounds) = (cell.id.clone(), page.bounds(cell));
        let [width, height] =
            [bounds.width, bounds.height].map(|it| Some(it).filter(|&it| it >= 1.0));
        let (x, y, parent) = (Some(bounds.x), Some(bounds.y), page.group_of(cell, &frames));
        if page.is_container(cell) || frames.iter().any(|frame| frame.id == id) {
            builder.add_group(Group {
                id,
                label: page.label(cell),
                parent,
                x,
                y,
                width,
                height,
            })?;
        } else if !page.is_invisible(cell) {
            let mut node = Node { id, group: parent, x, y, width, height, ..page.node(cell) };
            parts::read(&mut node, |name| cell.style.text(&part_key(name)), &mut builder);
            node.origin = carried_origin(cell, &mut builder);
            if cell.style.get("fillColor").is_some() && cell.style.get(ROLE_KEY).is_none() {
                builder.warn_of_styles();
            }
            builder.add_node(node)?;
        }
    }
    for cell in cells.iter().filter(|cell| cell.is_edge) {
        deadline.check()?;
        let ends = [&cell.source, &cell.target].map(|id| page.end(id));
        let mut edge = link::edge(cell, ends, page.origin(cell));
        edge.label = page.label(cell);
        edge.origin = carried_origin(cell, &mut builder);
        if edge.points.is_empty() && !cell.waypoints.is_empty() {
            builder.warn("Waypoints were left out: those links are routed afresh.");
        }
        builder.add_edge(edge)?;
    }
    Ok((builder, pages))
}

fn carried_origin(cell: &Cell, builder: &mut RoomBuilder) -> Option<Origin> {
    parts::read_origin(&cell.style.text(ORIGIN_KEY)?, builder)
}

struct Page<'a> {
    cells: &'a [Cell],
    by_id: HashMap<&'a str, &'a Cell>,
    /// The vertices directly inside each cell.
    children: HashMap<&'a str, Vec<&'a Cell>>,
    linked: HashSet<&'a str>,
}

impl<'a> Page<'a> {
    fn new(cells: &'a [Cell]) -> Result<Self, ImportError> {
        let named = cells.iter().filter(|cell| !cell.id.is_empty());
        let mut children: HashMap<_, Vec<_>> = HashMap::new();
        for cell in cells.iter().filter(|cell| cell.is_vertex && !cell.parent.is_empty()) {
            children.entry(cell.parent.as_str()).or_default().push(cell);
        }
        let page = Self {
            cells,
            by_id: named.map(|cell| (cell.id.as_str(), cell)).collect(),
            children,
            linked: cells
                .iter()
                .flat_map(|cell| [cell.source.as_str(), cell.target.as_str()])
                .collect(),
        };
        match cells.iter().find(|cell| page.ancestors(cell).nth(MAX_ANCESTORS).is_some()) {
            Some(cell) => Err(ImportError::new(format!(
                "the cell {} is inside itself, or nested too deeply",
                quote(&cell.id)
            ))),
            None => Ok(page),
        }
    }

    fn ancestors(&self, cell: &'a Cell) -> impl Iterator<Item = &'a Cell> {
        iter::successors(Some(cell), |cell| self.by_id.get(cell.parent.as_str()).copied()).skip(1)
    }

    fn children(&self, cell: &Cell) -> &[&'a Cell] {
        self.children.get(cell.id.as_str()).map_or(&[], Vec::as_slice)
    }

    /// Where on the page a cell's own coordinates start.
    fn origin(&self, cell: &'a Cell) -> Point {
        let offsets = self.ancestors(cell).filter(|it| it.is_vertex).map(|it| it.bounds);
        offsets.fold(Point::default(), |sum, it| Point { x: sum.x + it.x, y: sum.y + it.y })
    }

    fn bounds(&self, cell: &'a Cell) -> Box {
        let origin = self.origin(cell);
        Box { x: origin.x + cell.bounds.x, y: origin.y + cell.bounds.y, ..cell.bounds }
    }

    /// The cell that this one is a detail of: a link's label, a port, or a row of a table or list.
    fn owner(&self, cell: &'a Cell) -> Option<&'a Cell> {
        let (mut owner, mut child) = (None, cell);
        for parent in self.ancestors(cell).take_while(|parent| parent.is_drawn()) {
            let is_row = parent.style.get("childLayout").is_some()
                && ["text", "line", "tableRow", "partialRectangle"]
                    .iter()
                    .any(|name| child.style.is(name));
            if parent.is_edge || child.is_relative || is_row {
                owner = Some(parent);
            }
            child = parent;
        }
        owner
    }

    fn is_detail(&self, cell: &'a Cell) -> bool {
        self.owner(cell).is_some()
    }

    /// What "Group" in draw.io makes: it only moves its members together.
    fn is_invisible(&self, cell: &Cell) -> bool {
        cell.style.is("group") && cell.label.is_empty() && !self.linked.contains(cell.id.as_str())
    }

    fn is_container(&self, cell: &'a Cell) -> bool {
        let holds_shapes = match self.children(cell).first() {
            None => cell.style.is_on("container") || cell.style.is("swimlane"),
            Some(_) => self.children(cell).iter().any(|child| !self.is_detail(child)),
        };
        cell.is_vertex && holds_shapes && !self.is_invisible(cell)
    }

    /// Plain shapes drawn around other labelled shapes, which people use as boundaries.
    fn frames(&self) -> Vec<&'a Cell> {
        let is_plain = |cell: &&Cell| {
            cell.is_vertex && cell.style.get(ROLE_KEY).is_none() && shape(cell) != Shape::Text
        };
        // Every pair is compared. A page with more shapes than a room holds is refused later.
        let shapes = self.cells.iter().filter(is_plain).filter(|cell| !self.is_detail(cell));
        let shapes: Vec<_> = shapes.take(limits::MAX_NODES + limits::MAX_GROUPS).collect();
        let holds_one =
            |frame: &Cell| shapes.iter().any(|it| surrounds(frame, it) && !it.label.is_empty());
        let candidates =
            shapes.iter().filter(|cell| self.children(cell).is_empty() && !self.is_invisible(cell));
        candidates.filter(|cell| holds_one(cell)).copied().collect()
    }

    /// The id of the innermost frame or container around a cell, or nothing.
    fn group_of(&self, cell: &'a Cell, frames: &[&'a Cell]) -> String {
        let area = |cell: &Cell| cell.bounds.width * cell.bounds.height;
        let around = |cell: &'a Cell| {
            let frames = frames.iter().copied().filter(|frame| surrounds(frame, cell));
            let frame = frames.min_by(|a, b| area(a).total_cmp(&area(b)));
            frame.or_else(|| self.ancestors(cell).next().filter(|parent| self.is_container(parent)))
        };
        let group = iter::once(cell).chain(self.ancestors(cell)).find_map(around);
        group.map(|group| group.id.clone()).unwrap_or_default()
    }

    /// A cell's text, followed by that of the labels fixed to it.
    fn label(&self, cell: &'a Cell) -> String {
        let fixed =
            self.children(cell).iter().copied().filter(|child| cell.is_edge || child.is_relative);
        join_labels(iter::once(cell).chain(fixed), " ")
    }

    /// A link to a detail, such as a table's row, ends on its owner.
    fn end(&self, id: &'a str) -> link::End<'a> {
        let Some(&cell) = self.by_id.get(id) else { return (id, None) };
        self.owner(cell).map_or_else(|| (id, Some(self.bounds(cell))), |owner| (&owner.id, None))
    }

    fn node(&self, cell: &'a Cell) -> Node {
        let shape = shape(cell);
        let role = cell.style.get(ROLE_KEY).and_then(Role::from_str_name);
        let rows = self.children(cell).iter().filter(|child| !child.is_relative);
        let rows = rows.flat_map(|&row| iter::once(row).chain(self.children(row).iter().copied()));
        let details = [
            cell.style.text(RESPONSIBILITY_KEY).unwrap_or_default(),
            cell.tooltip.clone(),
            join_labels(rows, ", "),
        ];
        Node {
            label: label_or_id(self.label(cell), &cell.id),
            kicker: cell.style.text(KICKER_KEY).or_else(|| stencil_name(cell)).unwrap_or_default(),
            role: role.unwrap_or(look::shape(shape).role).into(),
            shape: shape.into(),
            responsibility: details.into_iter().find(|text| !text.is_empty()).unwrap_or_default(),
            ..Node::default()
        }
    }
}

fn join_labels<'a>(cells: impl Iterator<Item = &'a Cell>, separator: &str) -> String {
    let labels = cells.map(|cell| cell.label.as_str()).filter(|label| !label.is_empty());
    let mut joined = String::new();
    for label in labels {
        // No room holds it now. Cells that share an id share their rows, so it could go on and on.
        if joined.len() > limits::MAX_PROSE_CHARS * char::MAX.len_utf8() {
            break;
        }
        joined.extend([if joined.is_empty() { "" } else { separator }, label]);
    }
    joined
}

/// Whether a cell lies wholly inside a larger one with the same parent.
fn surrounds(frame: &Cell, cell: &Cell) -> bool {
    let (outer, inner) = (frame.bounds, cell.bounds);
    outer.width > inner.width
        && outer.height > inner.height
        && (outer.x..=outer.x + outer.width - inner.width).contains(&inner.x)
        && (outer.y..=outer.y + outer.height - inner.height).contains(&inner.y)
        && frame.parent == cell.parent
}

fn shape(cell: &Cell) -> Shape {
    let style = &cell.style;
    let name = style.get("shape").unwrap_or_default().rsplit('.').next().unwrap_or_default();
    let is = |names: &[&str]| names.iter().any(|&it| it == name || style.is(it));
    if is(&["text", "note", "note2"]) {
        Shape::Text
    } else if is(&["cylinder", "cylinder2", "cylinder3", "datastore", "database"]) {
        Shape::Cylinder
    } else if is(&["hexagon", "preparation"]) {
        Shape::Hexagon
    } else if is(&["rhombus", "decision"]) {
        Shape::Diamond
    } else if is(&["ellipse", "doubleEllipse"]) && name != "cloud" {
        Shape::Circle
    } else if is(&["terminator", "umlActor", "actor"])
        || (style.is_on("rounded")
            && !style.is_on("absoluteArcSize")
            && style.number("arcSize") >= Some(40.0))
    {
        Shape::Pill
    } else {
        Shape::Rectangle
    }
}

/// What a cloud provider's icon shows: "api gateway" for `mxgraph.aws4.api_gateway`.
fn stencil_name(cell: &Cell) -> Option<String> {
    let stencil =
        cell.style.get("resIcon").or(cell.style.get("shape"))?.strip_prefix("mxgraph.")?;
    let is_icon =
        ["aws", "gcp", "azure", "mscae", "ibm", "alibaba"].iter().any(|it| stencil.starts_with(it));
    Some(stencil.rsplit('.').next().filter(|_| is_icon)?.replace('_', " "))
}
