//! A cell's style, and what it says that the cell looks like.

use std::collections::HashMap;

use charrette_catalogue::{Stencil, stencil};
use charrette_proto::diagram::v1::Shape;
use percent_encoding::percent_decode_str;

use super::ROLE_KEY;

/// The entries of a style such as `ellipse;dashed=1`. A bare name has an empty value.
#[derive(Default)]
pub struct Style(HashMap<String, String>);

impl Style {
    pub fn parse(style: &str) -> Self {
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

    /// Like [`is`](Self::is), and also for a library's shape of that name.
    pub fn is_any(&self, names: &[&str]) -> bool {
        names.iter().any(|&name| name == self.shape_name() || self.is(name))
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.parse().ok()
    }

    pub fn text(&self, key: &str) -> Option<String> {
        Some(percent_decode_str(self.get(key)?).decode_utf8_lossy().into_owned())
    }

    /// Without its library: `router` for `mxgraph.networks.router`.
    pub fn shape_name(&self) -> &str {
        self.get("shape").unwrap_or_default().rsplit('.').next().unwrap_or_default()
    }

    /// Whether Charrette wrote the cell, so that nothing about it needs guessing.
    pub fn is_exported(&self) -> bool {
        self.get(ROLE_KEY).is_some()
    }

    /// Whether it was made to hold other shapes.
    pub fn is_frame(&self) -> bool {
        self.is_on("container")
            || self.get("grIcon").is_some()
            || self.is_any(&["swimlane", "tableRow", "rrect"])
    }

    /// Whether only its label shows.
    pub fn is_text(&self) -> bool {
        let is_bare = ["strokeColor", "fillColor"].iter().all(|key| self.get(key) == Some("none"));
        self.is_any(&["text", "note", "note2", "edgeLabel", "callout"]) || is_bare
    }

    /// Whether it is rotated so far that its width and height change places.
    pub fn is_on_its_side(&self) -> bool {
        self.number("rotation").is_some_and(|it| (45.0..135.0).contains(&it.rem_euclid(180.0)))
    }

    /// Whether its outline alone says what it is.
    pub fn is_symbol(&self) -> bool {
        self.shape() == Shape::Cylinder || self.is_any(&["umlActor", "actor", "cloud"])
    }

    /// Its fill and its stroke, as far as it states them.
    pub fn colours(&self) -> [Option<&str>; 2] {
        ["fillColor", "strokeColor"].map(|key| self.get(key))
    }

    pub fn has_label_outside(&self) -> bool {
        matches!(self.get("labelPosition"), Some("left" | "right"))
            || matches!(self.get("verticalLabelPosition"), Some("top" | "bottom"))
    }

    /// Whether it is a picture, or an icon from a library of a system's parts.
    pub fn is_icon(&self) -> bool {
        self.get("image").is_some() && !self.is("label") || self.stencil().is_some()
    }

    pub fn stencil(&self) -> Option<Stencil> {
        if let Some(path) = self.get("image").filter(|path| !path.starts_with("data:")) {
            let path = path.split_once("img/lib/")?.1;
            let (library, file) = (path.split('/').next()?, path.rsplit('/').next()?);
            return stencil(library, file.split('.').next()?);
        }
        if self.get("grIcon").is_some() || self.is_any(&["doubleRect", "rrect", "box", "spot"]) {
            return None;
        }
        let library = self.get("shape")?.strip_prefix("mxgraph.")?.split('.').next()?;
        // Some libraries have one shape, a tile, that takes its icon as a parameter.
        let icon =
            ["resIcon", "prIcon", "network2Icon", "shape"].iter().find_map(|it| self.get(it));
        stencil(library, icon?.rsplit('.').next()?)
    }

    pub fn shape(&self) -> Shape {
        if self.is_any(&["text", "note", "note2"]) {
            Shape::Text
        } else if self.is_any(&["cylinder", "cylinder2", "cylinder3", "datastore", "database"]) {
            Shape::Cylinder
        } else if self.is_any(&["hexagon", "preparation"]) {
            Shape::Hexagon
        } else if self.is_any(&["rhombus", "decision"]) {
            Shape::Diamond
        } else if self.is_any(&["ellipse", "doubleEllipse"]) && self.shape_name() != "cloud" {
            Shape::Circle
        } else if self.is_any(&["terminator", "umlActor", "actor"])
            || (self.is_on("rounded")
                && !self.is_on("absoluteArcSize")
                && self.number("arcSize") >= Some(40.0))
        {
            Shape::Pill
        } else {
            Shape::Rectangle
        }
    }
}
