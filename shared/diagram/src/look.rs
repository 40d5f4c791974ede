//! The one table of colours, shapes and metrics, read from `look.json`, which the web app imports too.

mod theme;

use charrette_catalogue::Kind;
use charrette_proto::diagram::v1::{Node, Role, Shape};
use indexmap::IndexMap;
use serde::Deserialize;

pub use self::theme::{Theme, UnknownTheme};
use crate::names;

/// The whole table. Lengths are pixels and colours are `#rrggbb`.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    pub paper: String,
    pub ink: String,
    pub muted_ink: String,
    /// A CSS font list that starts with the font in [`crate::text::FONTS`].
    pub font_family: String,
    pub text: TextStyles,
    pub node: NodeLook,
    pub icon: IconLook,
    pub note: NoteLook,
    pub edge: EdgeLook,
    pub group: GroupLook,
    pub changes: ChangeColours,
    /// In the order of a legend.
    pub roles: IndexMap<Role, RoleLook>,
    shapes: IndexMap<Shape, ShapeLook>,
}

impl Look {
    /// The colours of a role. An unspecified role is compute.
    pub fn role(&self, role: Role) -> &RoleLook {
        self.roles.get(&role).unwrap_or_else(|| &self.roles[&Role::Compute])
    }
}

/// The type used for each kind of text.
#[derive(Debug, Deserialize)]
pub struct TextStyles {
    pub title: TextStyle,
    pub label: TextStyle,
    pub kicker: TextStyle,
    pub note: TextStyle,
    pub edge: TextStyle,
    pub group: TextStyle,
    pub legend: TextStyle,
}

/// How one kind of text is set.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TextStyle {
    pub size: f64,
    /// A CSS font weight: 400 or 600.
    pub weight: u16,
    pub line_height: f64,
    pub letter_spacing: f64,
    pub uppercase: bool,
}

/// The colours of a role.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RoleLook {
    /// The role's name in a legend.
    pub name: String,
    pub fill: String,
    pub stroke: String,
    pub kicker_ink: String,
    /// The shape used when the kicker suggests none.
    pub shape: Shape,
}

/// What a shape stands for, and where its text goes.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ShapeLook {
    pub default_kicker: String,
    /// The role of an imported node of which only the shape is known.
    pub role: Role,
    pub min_width: f64,
    pub min_height: f64,
    /// The width at which a label of ordinary length wraps.
    pub wrap_width: f64,
    /// The share of the node's width and height that lies safely inside the outline.
    pub text_share: Pair,
    pub padding: Pair,
    pub text_offset_y: f64,
    /// What an icon beside the text takes from the text's width. Some shapes have no place for one.
    pub icon_width: Option<f64>,
}

/// A horizontal and a vertical measure.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Pair {
    pub x: f64,
    pub y: f64,
}

/// The outlines of components.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NodeLook {
    pub stroke_width: f64,
    pub corner_radius: f64,
    /// Half the height of a cylinder's lid.
    pub cylinder_cap: f64,
    /// How far a hexagon's points stick out.
    pub hexagon_point: f64,
    /// Measured sizes are multiples of this.
    pub size_step: f64,
    /// How much white lies over a cylinder's lid.
    pub lid_opacity: f64,
}

/// A component's icon: beside its text, or small and before its kicker.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct IconLook {
    pub size: f64,
    pub gap: f64,
    pub small_size: f64,
    pub small_gap: f64,
    /// Of a glyph's lines, in the units of its path.
    pub stroke_width: f64,
}

/// The card behind a note.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NoteLook {
    pub fill: String,
    pub stroke: String,
    pub corner_radius: f64,
}

/// Links and their labels.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EdgeLook {
    pub stroke: String,
    pub stroke_width: f64,
    /// The dash and the gap of an async link.
    pub async_dash: [f64; 2],
    pub bend_radius: f64,
    pub arrow_length: f64,
    pub arrow_width: f64,
    pub label_ink: String,
    pub label_padding: Pair,
    pub label_wrap_width: f64,
}

/// Group frames.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GroupLook {
    pub fill: String,
    pub fill_opacity: f64,
    pub stroke: String,
    pub corner_radius: f64,
    /// From the members to the left, right and bottom of the frame.
    pub padding: f64,
    /// From the members to the top of the frame.
    pub title_height: f64,
    /// From the frame's top left corner to its title's.
    pub title_inset: Pair,
    pub title_max_width: f64,
}

/// The marks in a picture of a difference.
#[derive(Debug, Deserialize)]
pub struct ChangeColours {
    pub added: String,
    pub removed: String,
    pub changed: String,
}

/// The table in the light theme. Every theme has the same lengths.
pub fn table() -> &'static Look {
    Theme::Light.look()
}

/// The colours of a role in the light theme.
pub fn role(role: Role) -> &'static RoleLook {
    table().role(role)
}

/// The metrics of a shape. An unspecified shape is a rectangle.
pub fn shape(shape: Shape) -> &'static ShapeLook {
    let shapes = &table().shapes;
    shapes.get(&shape).unwrap_or_else(|| &shapes[&Shape::Rectangle])
}

/// The shape for a component: the one that its kicker asks for, else its role's.
///
/// Only the kicker's last word counts, since a "Queue worker" is not a queue.
pub fn shape_for(role: Role, kicker: &str) -> Shape {
    let key = names::key(kicker);
    let noun = key.rsplit(' ').next().unwrap_or_default();
    charrette_catalogue::shape_of_noun(noun).unwrap_or_else(|| self::role(role).shape)
}

/// The shape that a node is drawn with: its own, or else the derived one.
pub fn shape_of(node: &Node) -> Shape {
    match node.shape() {
        Shape::Unspecified => styling_kind(node)
            .map_or_else(|| shape_for(node.role(), &node.kicker), |kind| kind.shape),
        chosen => chosen,
    }
}

/// The role that a node is drawn with: its own, else its kind's, else compute.
pub fn role_of(node: &Node) -> Role {
    match node.role() {
        Role::Unspecified => styling_kind(node).map_or(Role::Compute, |kind| kind.role),
        chosen => chosen,
    }
}

/// The kind that a node states, else its technology's unless its role says otherwise.
fn styling_kind(node: &Node) -> Option<&'static Kind> {
    let fits_role = |kind: &&Kind| [Role::Unspecified, kind.role].contains(&node.role());
    charrette_catalogue::kind_of(node.kind())
        .or_else(|| charrette_catalogue::kind_of_technology(&node.technology).filter(fits_role))
}

/// The kicker that a node has unless someone chooses another: its technology, else the name of the
/// kind that it states, else none.
pub fn default_kicker(node: &Node) -> &str {
    match node.technology.trim() {
        "" => charrette_catalogue::kind_of(node.kind()).map_or("", |kind| &kind.kicker),
        technology => technology,
    }
}

/// What follows the kicker of a node that runs more than once, as in "×3".
pub fn replica_mark(node: &Node) -> Option<String> {
    node.replicas.filter(|&replicas| replicas > 1).map(|replicas| format!("×{replicas}"))
}

/// The whole line over a node's label, as in "PostgreSQL ×3".
pub fn kicker_line(node: &Node) -> String {
    let mark = replica_mark(node).unwrap_or_default();
    format!("{} {mark}", node.kicker.trim()).trim().to_owned()
}

/// The kicker for a component that has a shape and no kicker.
pub(crate) fn kicker_of_shape(shape: Shape) -> &'static str {
    &self::shape(shape).default_kicker
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_covers_every_role_and_shape() {
        let mut roles = (1..).map_while(|number| Role::try_from(number).ok());
        assert!(roles.all(|role| table().roles.contains_key(&role)));
        let mut shapes = (1..).map_while(|number| Shape::try_from(number).ok());
        assert!(shapes.all(|shape| table().shapes.contains_key(&shape)));
    }

    #[test]
    fn the_last_word_of_the_kicker_outranks_the_role() {
        assert_eq!(shape_for(Role::Compute, "Read-through CACHE"), Shape::Cylinder);
        assert_eq!(shape_for(Role::Compute, "Queue worker"), Shape::Rectangle);
        assert_eq!(shape_for(Role::Messaging, ""), Shape::Hexagon);
        assert_eq!(shape_for(Role::Unspecified, ""), Shape::Rectangle);
    }

    #[test]
    fn a_kinds_role_and_kicker_lead_to_its_shape() {
        for kind in charrette_catalogue::kinds() {
            assert_eq!(shape_for(kind.role, &kind.kicker), kind.shape, "{}", kind.id);
        }
    }

    #[test]
    fn a_default_kicker_leads_back_to_its_shape() {
        for (&shape, look) in table().shapes.iter().filter(|(shape, _)| **shape != Shape::Text) {
            assert_eq!(shape_for(look.role, kicker_of_shape(shape)), shape);
        }
    }
}
