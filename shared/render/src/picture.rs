//! The page: title, diagram and legend on paper.

use std::collections::HashMap;

use charrette_diagram::{look::Theme, text};
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Group, Node, Shape},
};

use crate::{
    edge::DrawnEdge,
    geometry::{Outline, Rect},
    legend::Legend,
    marks::{Mark, Marks},
    markup::{Anchor, Markup, Xml},
    node::{GroupTitle, draw_frame, draw_node},
    px::Px,
    view::{self, StepList, ViewMarks},
};

const MARGIN: f64 = 40.0;
/// Between the diagram and the title or the legend.
const GAP: f64 = 28.0;
const CAPTION_GAP: f64 = 3.0;
/// A title may widen the page up to this; past it, the title is cut short.
const TITLE_WIDTH: f64 = 720.0;

/// How a room is drawn.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub theme: Theme,
    /// What has changed, in a picture of a difference.
    pub marks: Marks,
    /// What stands for more or for less, in a picture of a view.
    pub view: ViewMarks,
}

/// The room as a self-contained SVG document. The same room always gives the same text.
pub fn svg(room: &Room) -> String {
    svg_with(room, &Options::default())
}

/// Like [`svg`], with options.
pub fn svg_with(room: &Room, options: &Options) -> String {
    let (look, marks) = (options.theme.look(), &options.marks);
    let diagram = Diagram::of(room, options);
    let bounds = diagram.bounds();
    let title = text::shorten(&room.title, &look.text.title, bounds.width.max(TITLE_WIDTH));
    let legend = Legend::of(room, options);
    let shorten =
        |line: &String| text::shorten(line, &look.text.legend, bounds.width.max(TITLE_WIDTH));
    let captions: Vec<_> = marks.captions.iter().map(shorten).collect();

    let above = if title.is_empty() { 0.0 } else { look.text.title.line_height + GAP };
    let legend_height = if legend.is_none() { 0.0 } else { look.text.legend.line_height + GAP };
    let caption_step = look.text.legend.line_height + CAPTION_GAP;
    let first_caption = legend_height + GAP / 2.0;
    let captions_end = match captions.len() {
        0 => legend_height,
        lines => first_caption + lines as f64 * caption_step,
    };
    let steps = StepList::new(&options.view.steps, bounds, bounds.bottom() + captions_end + GAP);
    let with_steps = steps.as_ref().map_or(bounds, |steps| steps.rect.union(bounds));
    let below = captions_end.max(with_steps.height - bounds.height);
    let legend_width = legend.as_ref().map_or(0.0, Legend::width);
    let content_width = (captions.iter().map(|line| text::width(line, &look.text.legend)))
        .chain([text::width(&title, &look.text.title), legend_width, with_steps.width])
        .fold(bounds.width, f64::max);
    let page = Rect {
        x: (bounds.x - MARGIN).floor(),
        y: (bounds.y - above - MARGIN).floor(),
        width: (content_width + 2.0 * MARGIN).ceil(),
        height: (above + bounds.height + below + 2.0 * MARGIN).ceil(),
    };

    let mut out = Markup::new(options.theme);
    let [x, y, width, height] = [page.x, page.y, page.width, page.height].map(Px);
    out.line(format_args!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}" font-family="{}" stroke-linejoin="round" role="img">"#,
        look.font_family
    ));
    out.line(format_args!(
        "<title>{}</title>",
        Xml(if title.is_empty() { "Diagram" } else { &room.title })
    ));
    out.rect(page, 0.0, format_args!(r#"fill="{}""#, look.paper));
    out.text(&title, (bounds.x, bounds.y - above), Anchor::Start, &look.text.title, &look.ink);
    diagram.draw(&mut out);
    if let Some(legend) = legend {
        legend.draw(&mut out, bounds.x, bounds.bottom() + GAP);
    }
    for (row, line) in captions.iter().enumerate() {
        let top = bounds.bottom() + first_caption + row as f64 * caption_step;
        out.text(line, (bounds.x, top), Anchor::Start, &look.text.legend, &look.ink);
    }
    if let Some(steps) = steps {
        steps.draw(&mut out);
    }
    out.line("</svg>");
    out.finish()
}

/// The room's contents with their geometry resolved.
struct Diagram<'a> {
    frames: Vec<(&'a Group, Rect)>,
    nodes: Vec<(&'a Node, Outline)>,
    links: Vec<DrawnEdge<'a>>,
    marks: &'a Marks,
    view: &'a ViewMarks,
}

impl<'a> Diagram<'a> {
    fn of(room: &'a Room, Options { marks, view, .. }: &'a Options) -> Self {
        let frame = |group| Some((group, Rect::of_group(group)?));
        let frames: Vec<_> = room.groups.iter().filter_map(frame).collect();
        let nodes: Vec<_> = room.nodes.iter().map(|node| (node, Outline::of_node(node))).collect();

        let outlines: HashMap<_, _> = frames
            .iter()
            .map(|&(group, rect)| (&group.id, Outline { shape: Shape::Rectangle, rect }))
            .chain(nodes.iter().map(|&(node, outline)| (&node.id, outline)))
            .collect();
        let links = room.edges.iter().filter_map(|edge| {
            DrawnEdge::new(
                edge,
                *outlines.get(&edge.source)?,
                *outlines.get(&edge.target)?,
                marks.of(&edge.id),
            )
        });
        Self { links: links.collect(), frames, nodes, marks, view }
    }

    fn bounds(&self) -> Rect {
        let frames = self.frames.iter().map(|&(_, frame)| frame);
        let nodes = self.nodes.iter().map(|(_, outline)| outline.rect);
        let links = self.links.iter().flat_map(DrawnEdge::extents);
        frames.chain(nodes).chain(links).reduce(Rect::union).unwrap_or_default()
    }

    /// Back to front. Frames are translucent, so their order does not matter.
    fn draw(&self, out: &mut Markup) {
        self.frames.iter().for_each(|&(_, frame)| draw_frame(out, frame));
        for link in &self.links {
            view::fade(out, self.view.is_faint(link.edge), |out| link.draw_line(out));
        }
        for &(group, frame) in &self.frames {
            let title = GroupTitle::new(group, frame);
            self.hide_lines(out, title.rect);
            title.draw(out);
        }
        for &(node, outline) in &self.nodes {
            view::fade(out, self.view.neighbours.contains(&node.id), |out| {
                match self.view.boxes.get(&node.id) {
                    Some(roles) => view::draw_box(out, node, outline.rect, roles),
                    None => draw_node(out, node, outline),
                }
            });
        }
        for (link, rect) in self.links.iter().filter_map(|link| Some((link, link.label_box()?))) {
            if self.view.steps.is_empty() {
                self.hide_lines(out, rect);
                view::fade(out, self.view.is_faint(link.edge), |out| link.draw_label(out, rect));
            } else {
                view::draw_numbers(out, &link.edge.label, rect.centre());
            }
        }
        for (mark, frame) in self.marked(&self.frames, |group| &group.id) {
            mark.draw_on_frame(out, frame);
        }
        for (mark, outline) in self.marked(&self.nodes, |node| &node.id) {
            mark.draw_on_node(out, outline);
        }
        self.links.iter().for_each(|link| link.draw_badge(out));
    }

    fn marked<T, Place: Copy>(
        &self,
        elements: &[(&T, Place)],
        id: fn(&T) -> &String,
    ) -> impl Iterator<Item = (Mark, Place)> {
        elements
            .iter()
            .filter_map(move |&(element, place)| Some((self.marks.of(id(element))?, place)))
    }

    /// Hides the lines behind a text with a patch of the paper, tinted as its groups tint it.
    fn hide_lines(&self, out: &mut Markup, rect: Rect) {
        let look = out.look();
        let depth = self.frames.iter().filter(|(_, frame)| frame.contains(rect.centre())).count();
        let tint = 1.0 - (1.0 - look.group.fill_opacity).powi(depth as i32);
        out.rect(rect, 0.0, format_args!(r#"fill="{}""#, mix(&look.paper, &look.group.fill, tint)));
    }
}

/// The `#rrggbb` colour that is `share` of the way from one to another.
fn mix(from: &str, to: &str, share: f64) -> String {
    let channel = |colour: &str, at: usize| {
        colour
            .get(at..at + 2)
            .and_then(|hex| u8::from_str_radix(hex, 16).ok())
            .map_or(0.0, f64::from)
    };
    let [red, green, blue] = [1, 3, 5]
        .map(|at| (channel(from, at) * (1.0 - share) + channel(to, at) * share).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
