//! From a figure to a node that its text fits.

use charrette_catalogue::{Stencil, kind, kind_of_label, stencil_named};
use charrette_diagram::{
    limits::{MAX_LABEL_CHARS, MAX_PROSE_CHARS},
    look, text,
};
use charrette_proto::diagram::v1::{Node, Role, Shape};

use super::{
    KICKER_KEY, RESPONSIBILITY_KEY, ROLE_KEY,
    cell::C4,
    emphasis,
    figure::{Figure, Part},
    label, part_key,
    rect::Point,
};
use crate::{builder::RoomBuilder, html, kicker, parts};

/// A node must have a label.
const UNNAMED: &str = "unnamed";
/// A longer kicker would be cut.
const MAX_KICKER_CHARS: usize = 28;
/// A card names its product in its first few lines.
const MAX_CARD_LINES: usize = 5;

/// A figure's label, or else the name of its icon or outline. It is never the cell's id.
pub fn name(figure: &Figure) -> String {
    let style = &figure.cell.style;
    let is_allowed = figure.part == Part::Zone || !figure.label.trim().is_empty();
    if figure.is_exported() && !style.is_on("html") && is_allowed {
        return figure.label.clone();
    }
    let unlabelled = || match &figure.stencil {
        Some(stencil) => &stencil.name,
        None if !figure.rows.is_empty() => &figure.rows,
        None if figure.part == Part::Zone => "",
        None if figure.has_icon => "image",
        None if style.is_any(&["umlActor", "actor"]) => "actor",
        None if style.is_any(&["startState"]) => "start",
        None if style.is_any(&["endState"]) => "end",
        None if style.is_any(&["cloud"]) => "cloud",
        None if style.shape() == Shape::Cylinder => "database",
        None => UNNAMED,
    };
    let name =
        html::collapse(if figure.label.trim().is_empty() { unlabelled() } else { &figure.label });
    if name.is_empty() && figure.part != Part::Zone { UNNAMED.to_owned() } else { name }
}

/// The node, without its place or size.
pub fn node(figure: &Figure, builder: &mut RoomBuilder) -> Node {
    let (cell, style) = (figure.cell, &figure.cell.style);
    let mut node = Node {
        id: cell.id.clone(),
        label: name(figure),
        kicker: style.text(KICKER_KEY).unwrap_or_default(),
        responsibility: style.text(RESPONSIBILITY_KEY).unwrap_or_default(),
        ..Node::default()
    };
    for details in [&cell.description, &figure.rows] {
        if node.responsibility.is_empty() {
            node.responsibility = html::collapse(details);
        }
    }
    let heading = name_and_details(figure).map(|(name, details)| {
        node.label = html::collapse(name);
        label::append(&mut node.responsibility, "\n\n", &html::collapse(details));
        name
    });
    parts::read(&mut node, |name| style.text(&part_key(name)), builder);
    node.set_role(style.get(ROLE_KEY).and_then(Role::from_str_name).unwrap_or_default());
    node.set_shape(if figure.part == Part::Text { Shape::Text } else { style.shape() });
    if let Some(c4) = &cell.c4 {
        describe_c4(&mut node, c4);
    } else if figure.has_icon && figure.is_drawn_shape() {
        describe_icon(&mut node, figure, heading);
    }
    if node.role() == Role::Unspecified {
        node.set_role(look::shape(node.shape()).role);
    }
    if node.kicker.is_empty() {
        node.kicker = look::default_kicker(&node).to_owned();
    }
    shorten(&mut node, builder);
    node
}

/// A component's bold or larger first lines, and the rest, unless they make one name together:
/// "Amazon" over "S3", or "Orders" over "API".
fn name_and_details<'a>(figure: &'a Figure) -> Option<(&'a str, &'a str)> {
    let (name, details) = emphasis::split(&figure.label, &figure.emphasis)?;
    let is_last_word =
        details.split_whitespace().nth(1).is_none() && stencil_named(details).is_none();
    let is_one_name = is_last_word || stencil_named(&figure.label).is_some();
    (figure.is_drawn_shape() && !is_one_name).then_some((name, details))
}

fn describe_c4(node: &mut Node, c4: &C4) {
    node.kicker = label::shorten(&c4.element_type, MAX_KICKER_CHARS);
    node.technology = label::shorten(&c4.technology, MAX_LABEL_CHARS);
    if c4.element_type.to_lowercase().contains("person")
        && let Some(client) = kind("client")
    {
        node.set_kind(client.to_proto());
        node.set_shape(client.shape);
    }
}

/// The caption outranks the icon, since people take any icon that looks right.
fn describe_icon(node: &mut Node, figure: &Figure, heading: Option<&str>) {
    let named = product_in(heading.unwrap_or(&figure.label)).map(|(before, product)| {
        if !before.is_empty() {
            node.label = before;
        }
        product
    });
    let named = named.or_else(|| Some(product_in(heading.and(Some(&figure.label))?)?.1));
    let stencil = named.as_ref().or(figure.stencil.as_ref());
    node.technology = stencil.and_then(|it| it.technology).unwrap_or_default().to_owned();
    let by_icon = stencil.and_then(|it| it.kind).or_else(|| figure.stencil.as_ref()?.kind);
    match by_icon.or_else(|| kind_of_label(&label::shorten(&node.label, MAX_LABEL_CHARS))) {
        Some(kind) => {
            node.set_kind(kind.to_proto());
            node.set_role(kind.role);
            node.set_shape(kind.shape);
            kicker::choose(node);
        }
        None => {
            if figure.is_icon || node.shape() != Shape::Cylinder {
                node.set_shape(Shape::Rectangle);
            }
            let name = stencil.filter(|it| it.technology.is_none()).map_or("", |it| &it.name);
            if name.len() <= MAX_KICKER_CHARS && !kicker::repeats(name, &node.label) {
                name.clone_into(&mut node.kicker);
            }
        }
    }
}

/// The product that whole lines of a caption name, and the other lines if one comes before it:
/// "Read Replica" over "Cloud SQL".
fn product_in(caption: &str) -> Option<(String, Stencil)> {
    let lines: Vec<_> = caption.lines().take(MAX_CARD_LINES + 1).collect();
    if lines.len() > MAX_CARD_LINES || caption.len() > MAX_LABEL_CHARS {
        return None;
    }
    (1..=lines.len()).rev().find_map(|length| {
        (0..=lines.len() - length).rev().find_map(|start| {
            let product = stencil_named(&lines[start..start + length].join(" "))
                .filter(|it| it.kind.is_some() || length == lines.len())?;
            let others = [&lines[..start], &lines[start + length..]].concat().join(" ");
            let is_name =
                start > 0 && stencil_named(&format!("{others} {}", product.name)).is_none();
            Some((if is_name { html::collapse(&others) } else { String::new() }, product))
        })
    })
}

fn shorten(node: &mut Node, builder: &mut RoomBuilder) {
    let short = label::shorten(&node.label, MAX_LABEL_CHARS);
    if short != node.label {
        builder.warn(format!(
            "Text over {MAX_LABEL_CHARS} characters was shortened; the responsibility has it in full."
        ));
        label::append(&mut node.responsibility, "\n\n", &node.label);
        node.label = short;
    }
    let short = label::shorten(&node.responsibility, MAX_PROSE_CHARS);
    if short != node.responsibility {
        builder.warn(format!("A responsibility was cut at {MAX_PROSE_CHARS} characters."));
        node.responsibility = short;
    }
}

/// The size that the author drew if the text fits it, and otherwise one that the text needs.
pub fn size(figure: &Figure, node: &Node) -> Point {
    let [width, height] = figure.bounds.size();
    let is_drawn = width >= 1.0 && height >= 1.0;
    if is_drawn && figure.is_exported() {
        return [width, height];
    }
    let (fit_width, fit_height) = text::node_size(node);
    if figure.has_icon || node.shape() == Shape::Text || !is_drawn {
        return [fit_width, fit_height];
    }
    let whole = text::node_text(node, fit_width, fit_height);
    let fits = |&[width, height]: &Point| {
        let text = text::node_text(node, width, height);
        text.style.size == whole.style.size && text.kicker == whole.kicker
    };
    let wider = width.max(fit_width);
    let sizes = [[width, height], [wider, height], [wider, height.max(fit_height)]];
    let is_round = node.shape() == Shape::Circle;
    let mut sizes = sizes.into_iter().take(if is_round { 1 } else { 3 });
    sizes.find(fits).unwrap_or([fit_width, fit_height])
}
