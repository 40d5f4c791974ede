//! The fields that every element has, and text.

use charrette_diagram::{look::TextStyle, text};
use charrette_proto::diagram::v1::Box as Rect;
use serde_json::{Value, json};

/// Nunito, which Excalidraw calls "Normal". It is no wider than the font that texts are wrapped for.
const FONT: u32 = 6;

/// The id of the shape or arrow for a node, group or edge. The prefix keeps it from being a text's.
pub fn shape_id(id: &str) -> String {
    format!("shape:{id}")
}

pub fn label_id(id: &str) -> String {
    format!("label:{id}")
}

/// An element with clean lines, and then `own` fields, which may replace the common ones.
pub fn element(kind: &str, id: String, Rect { x, y, width, height }: Rect, own: Value) -> Value {
    let mut element = json!({
        "id": id, "type": kind, "x": x, "y": y, "width": width, "height": height, "angle": 0,
        "backgroundColor": "transparent", "fillStyle": "solid", "opacity": 100,
        "strokeWidth": 1, "strokeStyle": "solid", "roughness": 0, "roundness": null,
        "groupIds": [], "boundElements": [], "isDeleted": false, "locked": false,
        "seed": 1, "version": 1, "versionNonce": 1,
    });
    if let Value::Object(own) = own {
        own.into_iter().for_each(|(name, value)| element[name] = value);
    }
    element
}

/// The value of `boundElements` for something with a label, if it is not blank, and these edges.
pub fn bound(id: &str, label: &str, edges: &[&str]) -> Value {
    let label = (!label.trim().is_empty()).then(|| json!({ "id": label_id(id), "type": "text" }));
    let arrows = edges.iter().map(|edge| json!({ "id": shape_id(edge), "type": "arrow" }));
    label.into_iter().chain(arrows).collect()
}

pub struct Text<'a> {
    /// As typed. Excalidraw wraps it afresh when its shape is resized.
    pub original: &'a str,
    pub lines: &'a [String],
    pub style: &'a TextStyle,
    pub colour: &'a str,
    pub anchor: Anchor,
    /// The node, group or edge that it is bound to.
    pub container: Option<&'a str>,
    pub groups: &'a [String],
}

pub enum Anchor {
    Centre(f64, f64),
    TopLeft(f64, f64),
}

impl Text<'_> {
    /// `None` for a blank text, which Excalidraw would drop.
    pub fn element(&self, id: String) -> Option<Value> {
        let widths = self.lines.iter().map(|line| text::width(line, self.style));
        let width = widths.fold(1.0, f64::max).ceil();
        let height = self.lines.len() as f64 * self.style.line_height;
        let (x, y, across, down) = match self.anchor {
            Anchor::Centre(x, y) => (x - width / 2.0, y - height / 2.0, "center", "middle"),
            Anchor::TopLeft(x, y) => (x, y, "left", "top"),
        };
        let own = json!({
            "text": self.lines.join("\n"),
            "originalText": self.original,
            "strokeColor": self.colour,
            "fontFamily": FONT,
            "fontSize": self.style.size,
            "lineHeight": self.style.line_height / self.style.size,
            "textAlign": across,
            "verticalAlign": down,
            "autoResize": true,
            "containerId": self.container.map(shape_id),
            "groupIds": self.groups,
        });
        let is_blank = self.original.trim().is_empty();
        (!is_blank).then(|| element("text", id, Rect { x, y, width, height }, own))
    }
}
