//! A flow's steps: their numbers on the links, and their texts beside or under the diagram.

use charrette_diagram::{
    look::{self, TextStyle},
    text,
};

use crate::{
    geometry::{Point, Rect},
    markup::{Anchor, Markup},
};

const BADGE_HEIGHT: f64 = 20.0;
const BADGE_PADDING: f64 = 5.0;
const COLUMN_WIDTH: f64 = 340.0;
const COLUMN_GAP: f64 = 24.0;
/// From a column's left side to its text: space for a badge of three digits.
const INDENT: f64 = 36.0;
const ROW_GAP: f64 = 10.0;
/// A shorter list reads better in one column.
const MIN_ROWS: usize = 3;

/// One line of the list. The first is number 1.
#[derive(Clone, Debug)]
pub struct Step {
    /// Who sends it to whom.
    pub route: String,
    pub text: String,
}

/// The steps, set in columns.
pub struct StepList {
    entries: Vec<Entry>,
    /// What it covers on the page.
    pub rect: Rect,
}

struct Entry {
    /// From the list's top left corner.
    offset: Point,
    route: Vec<String>,
    text: Vec<String>,
}

impl StepList {
    /// Beside a diagram that is tall enough. Else from `top`, in as many columns as fit under it.
    pub fn new(steps: &[Step], diagram: Rect, top: f64) -> Option<Self> {
        if steps.is_empty() {
            return None;
        }
        let beside =
            Self::set(steps, 1, Point { x: diagram.right() + 2.0 * COLUMN_GAP, y: diagram.y });
        if diagram.height >= diagram.width.max(beside.rect.height) {
            return Some(beside);
        }
        let columns = ((diagram.width + COLUMN_GAP) / (COLUMN_WIDTH + COLUMN_GAP)) as usize;
        Some(Self::set(steps, columns.max(1), Point { x: diagram.x, y: top }))
    }

    fn set(steps: &[Step], columns: usize, Point { x, y }: Point) -> Self {
        let (pitch, plain) = (COLUMN_WIDTH + COLUMN_GAP, &look::table().text.legend);
        let rows = steps.len().div_ceil(columns).max(MIN_ROWS);
        let mut list = Self { entries: Vec::new(), rect: Rect { x, y, width: 0.0, height: 0.0 } };
        for (column, steps) in steps.chunks(rows).enumerate() {
            let mut offset = Point { x: column as f64 * pitch, y: 0.0 };
            for step in steps {
                let route = text::wrap(&step.route, &bold(plain), COLUMN_WIDTH - INDENT);
                let one_line = step.text.replace(['\r', '\n'], " ");
                let text = text::wrap(&one_line, plain, COLUMN_WIDTH - INDENT);
                let height = (route.len() + text.len()) as f64 * plain.line_height;
                list.rect.height = list.rect.height.max(offset.y + height);
                list.entries.push(Entry { offset, route, text });
                offset.y += height + ROW_GAP;
            }
            list.rect.width = offset.x + COLUMN_WIDTH;
        }
        list
    }

    pub fn draw(&self, out: &mut Markup) {
        let look = out.look();
        let (plain, bold) = (&look.text.legend, &bold(&look.text.legend));
        for (Entry { offset, route, text }, number) in self.entries.iter().zip(1..) {
            let (x, y) = (self.rect.x + offset.x, self.rect.y + offset.y);
            out.line(r#"<g class="step">"#);
            let centre = Point { x: x + INDENT / 2.0 - 3.0, y: y + plain.line_height / 2.0 };
            draw_numbers(out, &format!("{number}"), centre);
            let route = route.iter().map(|line| (line, bold, &look.ink));
            let lines = route.chain(text.iter().map(|line| (line, plain, &look.edge.label_ink)));
            for (row, (line, style, ink)) in lines.enumerate() {
                let at = (x + INDENT, y + row as f64 * plain.line_height);
                out.text(line, at, Anchor::Start, style, ink);
            }
            out.line("</g>");
        }
    }
}

/// A badge with the numbers of one or more steps.
pub fn draw_numbers(out: &mut Markup, numbers: &str, centre: Point) {
    let look = out.look();
    let (style, lines) = (bold(&look.text.edge), text::edge_label_lines(numbers));
    let text_width = lines.iter().map(|line| text::width(line, &style)).fold(0.0, f64::max);
    let text_height = lines.len() as f64 * style.line_height;
    let size = (
        (text_width + 2.0 * BADGE_PADDING).max(BADGE_HEIGHT),
        text_height + BADGE_HEIGHT - style.line_height,
    );
    let paint = format_args!(r#"class="number" fill="{}""#, look.ink);
    out.rect(Rect::around(centre, size), BADGE_HEIGHT / 2.0, paint);
    out.lines(&lines, (centre.x, centre.y - text_height / 2.0), &style, &look.paper);
}

fn bold(style: &TextStyle) -> TextStyle {
    TextStyle { weight: look::table().text.label.weight, ..*style }
}
