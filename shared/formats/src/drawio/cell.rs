//! A page's cells: its shapes, links and layers.

use std::collections::HashMap;

use charrette_diagram::{limits, quote};
use charrette_proto::diagram::v1::{Box, Point};
use percent_encoding::percent_decode_str;
use regex::Captures;
use roxmltree::Node;

use super::xml::line_of;
use crate::{ImportError, html, source::pattern};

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
    /// Plain text.
    pub label: String,
    pub tooltip: String,
    pub style: Style,
    pub is_vertex: bool,
    pub is_edge: bool,
    pub source: String,
    pub target: String,
    /// Measured from the parent's top left corner.
    pub bounds: Box,
    /// Fixed to its parent's border or line, as a port or a link's label is.
    pub is_relative: bool,
    pub waypoints: Vec<Point>,
}

impl Cell {
    pub fn is_drawn(&self) -> bool {
        self.is_vertex || self.is_edge
    }

    /// Whether it is more than the text, rules and backdrop of a cover page.
    pub fn is_part_of_diagram(&self) -> bool {
        let is_stencil = self.style.get("shape").is_some_and(|it| it.starts_with("mxgraph."));
        let is_shape = !self.style.is("text") && (is_stencil || !self.label.is_empty());
        self.is_vertex && is_shape || self.is_edge && !self.source.is_empty()
    }
}

/// The entries of a style such as `ellipse;dashed=1`. A bare name has an empty value.
#[derive(Default)]
pub struct Style(HashMap<String, String>);

impl Style {
    fn parse(style: &str) -> Self {
        let entries = style.split(';').map(|entry| entry.split_once('=').unwrap_or((entry, "")));
        Self(entries.map(|(key, value)| (key.trim().to_owned(), value.trim().to_owned())).collect())
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.get(key) == Some("1")
    }

    /// Whether the cell has a named style or is that shape: draw.io writes both.
    pub fn is(&self, name: &str) -> bool {
        self.get(name) == Some("") || self.get("shape") == Some(name)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.parse().ok()
    }

    pub fn text(&self, key: &str) -> Option<String> {
        Some(percent_decode_str(self.get(key)?).decode_utf8_lossy().into_owned())
    }
}

pub fn all_in(model: Node) -> Result<Vec<Cell>, ImportError> {
    let elements = model.descendants().filter(|element| element.has_tag_name("mxCell"));
    if let Some(excess) = elements.clone().nth(MAX_CELLS) {
        return Err(ImportError::at(
            line_of(excess),
            format!("the page is over the limit of {MAX_CELLS} cells"),
        ));
    }
    let (mut cells, mut style_entries, mut label_bytes) = (Vec::new(), 0, 0);
    for element in elements {
        let over = |limit, things| {
            let cause = format!("the page is over the limit of {limit} {things}");
            Err(ImportError::at(line_of(element), cause))
        };
        style_entries += element.attribute("style").unwrap_or_default().split(';').count();
        if style_entries > MAX_STYLE_ENTRIES {
            return over(MAX_STYLE_ENTRIES, "style entries");
        }
        let cell = read(element)?;
        // The cells of one wrapper each get a copy of its text.
        label_bytes += cell.id.len() + cell.label.len() + cell.tooltip.len();
        if label_bytes > MAX_LABEL_BYTES {
            return over(MAX_LABEL_BYTES >> 20, "MiB of labels");
        }
        cells.push(cell);
    }
    Ok(cells)
}

fn read(element: Node) -> Result<Cell, ImportError> {
    // A cell with properties is wrapped in an element that has its id and label.
    let wrapper = element
        .parent_element()
        .filter(|it| it.has_tag_name("object") || it.has_tag_name("UserObject"));
    let wrapped = |name: &str| wrapper.and_then(|wrapper| wrapper.attribute(name));
    let own = |name| element.attribute(name).unwrap_or_default();

    let style = Style::parse(own("style"));
    let mut label = wrapped("label").unwrap_or(own("value")).to_owned();
    if wrapped("placeholders") == Some("1") {
        // Values are cut short, or repeating one long property could make a huge label.
        let fill = |found: &Captures| {
            wrapped(&found[1])
                .unwrap_or(&found[0])
                .chars()
                .take(limits::MAX_LABEL_CHARS)
                .collect::<String>()
        };
        label = pattern!("%([A-Za-z0-9_]+)%").replacen(&label, 16, fill).into_owned();
    }
    let mut cell = Cell {
        id: wrapped("id").unwrap_or(own("id")).to_owned(),
        parent: own("parent").to_owned(),
        label: if style.is_on("html") { html::to_text(&label) } else { label },
        tooltip: html::to_text(wrapped("tooltip").unwrap_or_default()),
        style,
        is_vertex: own("vertex") == "1",
        is_edge: own("edge") == "1",
        source: own("source").to_owned(),
        target: own("target").to_owned(),
        ..Cell::default()
    };
    if let Some(geometry) = element.children().find(|child| child.has_tag_name("mxGeometry")) {
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|name| number(geometry, name));
        cell.bounds = Box { x: x?, y: y?, width: width?, height: height? };
        cell.is_relative = geometry.attribute("relative") == Some("1");
        let lists = geometry.children().filter(|child| child.attribute("as") == Some("points"));
        for point in lists.flat_map(|list| list.children()).filter(Node::is_element) {
            cell.waypoints.push(Point { x: number(point, "x")?, y: number(point, "y")? });
        }
    }
    Ok(cell)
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
