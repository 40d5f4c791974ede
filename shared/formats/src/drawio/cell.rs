//! A page's cells: its shapes, links and layers.

use std::{collections::HashMap, iter};

use charrette_diagram::{limits, quote};
use roxmltree::Node;

use super::{
    MAX_ANCESTORS,
    emphasis::{Emphasis, MAX_LINES},
    ids, label,
    rect::Point,
    style::Style,
    xml::line_of,
};
use crate::{ImportError, deadline::Deadline};

/// A full room, with a label cell for every link and as much again in decoration.
const MAX_CELLS: usize = 2 * (limits::MAX_NODES + limits::MAX_GROUPS + limits::MAX_EDGES);
/// Over 30 for each element of a full room.
const MAX_STYLE_ENTRIES: usize = 400_000;
/// Placeholders make labels longer than they are in the file.
const MAX_LABEL_BYTES: usize = 2 * limits::MAX_ROOM_BYTES;

#[derive(Default)]
pub struct Cell {
    pub id: String,
    pub parent: String,
    /// Plain text, in lines.
    pub label: String,
    /// That of each of the label's first lines.
    pub emphasis: Vec<Emphasis>,
    /// The tooltip, or a C4 shape's description.
    pub description: String,
    pub c4: Option<C4>,
    pub style: Style,
    pub is_vertex: bool,
    pub is_edge: bool,
    pub is_hidden: bool,
    /// The ids of a link's source and target.
    pub ends: [String; 2],
    /// Where a link's ends are when they are attached to nothing.
    pub end_points: [Option<Point>; 2],
    /// Measured from the parent's top left corner.
    pub corner: Point,
    pub size: Point,
    /// Fixed to its parent, as a port or a link's label is. `corner` is then shares of its size.
    pub is_relative: bool,
    pub offset: Point,
    pub waypoints: Vec<Point>,
}

/// The fields of a shape from the C4 library.
pub struct C4 {
    pub element_type: String,
    pub technology: String,
}

impl Cell {
    pub fn is_drawn(&self) -> bool {
        self.is_vertex || self.is_edge
    }

    /// Whether it is more than the text, rules and backdrop of a cover page.
    pub fn is_part_of_diagram(&self) -> bool {
        let is_named = !self.label.is_empty() && !self.style.is_text();
        self.is_vertex && (is_named || self.style.stencil().is_some())
            || self.is_edge && self.ends.iter().any(|end| !end.is_empty())
    }
}

pub fn all_in(model: Node, deadline: Deadline) -> Result<Vec<Cell>, ImportError> {
    let elements = model.descendants().filter(|element| element.has_tag_name("mxCell"));
    if let Some(excess) = elements.clone().nth(MAX_CELLS) {
        return Err(ImportError::at(
            line_of(excess),
            format!("the page is over the limit of {MAX_CELLS} cells"),
        ));
    }
    let by_id = elements.clone().map(|element| (id(element), element)).collect();
    let (mut cells, mut style_entries, mut label_bytes) = (Vec::new(), 0, 0);
    for element in elements {
        deadline.check()?;
        let over = |limit, things| {
            let cause = format!("the page is over the limit of {limit} {things}");
            Err(ImportError::at(line_of(element), cause))
        };
        style_entries += element.attribute("style").unwrap_or_default().split(';').count();
        if style_entries > MAX_STYLE_ENTRIES {
            return over(MAX_STYLE_ENTRIES, "style entries");
        }
        let cell = read(element, &by_id)?;
        // The cells of one wrapper each get a copy of its text.
        label_bytes += cell.id.len() + cell.label.len() + cell.description.len();
        label_bytes += cell.c4.as_ref().map_or(0, |it| it.element_type.len() + it.technology.len());
        if label_bytes > MAX_LABEL_BYTES {
            return over(MAX_LABEL_BYTES >> 20, "MiB of labels");
        }
        cells.push(cell);
    }
    Ok(cells)
}

/// A cell with properties is wrapped in an element that has them, and its id and label.
fn property<'a>(element: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let wrapper = element.parent_element()?;
    let is_wrapper = wrapper.has_tag_name("object") || wrapper.has_tag_name("UserObject");
    wrapper.attribute(name).filter(|_| is_wrapper)
}

fn id<'a>(element: Node<'a, '_>) -> &'a str {
    property(element, "id").or(element.attribute("id")).unwrap_or_default()
}

fn read(element: Node, by_id: &HashMap<&str, Node>) -> Result<Cell, ImportError> {
    let own = |name| element.attribute(name).unwrap_or_default();
    let inherited = |name: &str| {
        let parent = |it: &Node| by_id.get(it.attribute("parent")?).copied();
        let mut outer = iter::successors(parent(&element), parent).take(MAX_ANCESTORS);
        property(element, name).or_else(|| outer.find_map(|it| property(it, name)))
    };
    let filled = |text: &str| match property(element, "placeholders") {
        Some("1") => label::fill(text, inherited),
        _ => text.to_owned(),
    };
    let field = |name| label::from_html(&filled(property(element, name).unwrap_or_default()));

    let style = Style::parse(own("style"));
    let text = filled(property(element, "label").unwrap_or(own("value")));
    let base = Emphasis::of(&style);
    let (label, emphasis) = if style.is_on("html") {
        label::with_emphasis(&text, base)
    } else {
        let is_exact = style.is_exported() || own("edge") == "1";
        let label = if is_exact { text } else { text.trim().to_owned() };
        let emphasis = vec![base; label.lines().take(MAX_LINES).count()];
        (label, emphasis)
    };
    let mut cell = Cell {
        id: ids::unescape(id(element)).to_owned(),
        parent: ids::unescape(own("parent")).to_owned(),
        label,
        emphasis,
        description: field("tooltip"),
        style,
        is_vertex: own("vertex") == "1",
        is_edge: own("edge") == "1",
        is_hidden: own("visible") == "0",
        ends: ["source", "target"].map(|end| ids::unescape(own(end)).to_owned()),
        ..Cell::default()
    };
    if cell.is_vertex && property(element, "c4Name").is_some() {
        (cell.label, cell.description) = (field("c4Name"), field("c4Description"));
        cell.emphasis.clear();
        cell.c4 = Some(C4 { element_type: field("c4Type"), technology: field("c4Technology") });
    }
    if let Some(geometry) = element.children().find(|child| child.has_tag_name("mxGeometry")) {
        read_geometry(geometry, own("collapsed") == "1", &mut cell)?;
    }
    Ok(cell)
}

fn read_geometry(geometry: Node, is_collapsed: bool, cell: &mut Cell) -> Result<(), ImportError> {
    let part = |name| geometry.children().find(|child| child.attribute("as") == Some(name));
    let point = |element| Ok([number(element, "x")?, number(element, "y")?]);
    // What a collapsed container holds is read too, so it needs its open size.
    let open = part("alternateBounds").filter(|_| is_collapsed).unwrap_or(geometry);
    cell.corner = point(geometry)?;
    cell.size = [number(open, "width")?.max(0.0), number(open, "height")?.max(0.0)];
    cell.is_relative = geometry.attribute("relative") == Some("1");
    cell.offset = part("offset").map(point).transpose()?.unwrap_or_default();
    // draw.io itself writes `NaN` for the unused point of an attached end.
    cell.end_points = ["sourcePoint", "targetPoint"].map(|name| point(part(name)?).ok());
    let waypoints = part("points").into_iter().flat_map(|list| list.children());
    cell.waypoints =
        waypoints.filter(Node::is_element).map(point).collect::<Result<_, ImportError>>()?;
    Ok(())
}

/// draw.io leaves out an attribute that is zero.
fn number(element: Node, name: &str) -> Result<f64, ImportError> {
    let text = element.attribute(name).unwrap_or("0");
    text.trim().parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| {
        ImportError::at(
            line_of(element),
            format!("{name} is {}, which is not a finite number", quote(text)),
        )
    })
}
