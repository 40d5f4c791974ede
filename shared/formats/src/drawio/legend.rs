//! Legends. They explain colours and lines, which are not kept, so they are left out.

use std::{
    collections::{BTreeMap, HashSet},
    iter,
};

use charrette_diagram::quote;

use super::{
    figure::{Drawing, Figure, Part},
    net::Link,
    pieces,
    rect::{Rect, X, Y},
};
use crate::{ImportError, builder::RoomBuilder, deadline::Deadline, html};

const TITLES: [&str; 10] = [
    "legend", "legends", "key", "legende", "légende", "leyenda", "legenda", "凡例", "图例", "범례",
];
/// A longer text explains the system and not a symbol.
const MAX_ENTRY_CHARS: usize = 60;
const MAX_SWATCH_SIZE: f64 = 60.0;
/// Fewer could be a coincidence.
const MIN_UNTITLED_ENTRIES: usize = 3;
/// In the warning.
const MAX_NAMED_ENTRIES: usize = 8;

/// Leaves out each legend with the links inside it, and names its entries in a warning.
pub fn drop_all(
    drawing: &mut Drawing,
    links: &mut Vec<Link>,
    builder: &mut RoomBuilder,
    deadline: Deadline,
) -> Result<(), ImportError> {
    for frame in drawing.select(is_titled_frame) {
        deadline.check()?;
        leave_out(&framed(drawing, frame, links), drawing, builder);
    }
    links.retain(|link| link.figures.iter().all(|&it| drawing.figures[it].part != Part::Spent));
    leave_out(&swatches(drawing, deadline)?, drawing, builder);
    leave_out(&samples(drawing), drawing, builder);
    Ok(())
}

fn leave_out(legend: &[usize], drawing: &mut Drawing, builder: &mut RoomBuilder) {
    let labels = legend.iter().map(|&it| &drawing.figures[it].label).filter(|it| !it.is_empty());
    let named = labels.clone().take(MAX_NAMED_ENTRIES).map(|it| quote(&html::collapse(it)));
    let named = named.collect::<Vec<_>>().join(", ");
    match labels.count().saturating_sub(MAX_NAMED_ENTRIES) {
        _ if legend.is_empty() => {}
        0 => builder.warn(format!("A legend was left out: {named}.")),
        more => builder.warn(format!("A legend was left out: {named} and {more} more.")),
    }
    legend.iter().for_each(|&it| drawing.figures[it].part = Part::Spent);
}

fn is_titled_frame(figure: &Figure) -> bool {
    let title = figure.label.lines().next().unwrap_or_default().trim_end_matches([':', ' ']);
    figure.part == Part::Zone && !figure.is_exported() && TITLES.contains(&&*title.to_lowercase())
}

/// A frame with all that is in it. Nothing if a link leaves it or it holds prose.
fn framed(drawing: &Drawing, frame: usize, links: &[Link]) -> Vec<usize> {
    let is_inside = |figure: usize| {
        iter::successors(Some(figure), |&it| drawing.zone_of(it)).any(|it| it == frame)
    };
    let mut all = drawing.select(|it| matches!(it.part, Part::Shape | Part::Text | Part::Zone));
    all.retain(|&it| is_inside(it));
    let is_closed = links.iter().all(|it| is_inside(it.figures[0]) == is_inside(it.figures[1]));
    if is_closed && all.iter().all(|&it| is_entry(&drawing.figures[it])) { all } else { Vec::new() }
}

fn is_entry(figure: &Figure) -> bool {
    figure.label.chars().nth(MAX_ENTRY_CHARS).is_none()
}

/// Small blank shapes of several colours, each with a few words on its right.
fn swatches(drawing: &Drawing, deadline: Deadline) -> Result<Vec<usize>, ImportError> {
    let texts = drawing.index(|it| it.part == Part::Text && !it.is_linked && is_entry(it));
    let is_swatch = |it: &Figure| {
        matches!(it.part, Part::Shape | Part::Junction)
            && !(it.is_significant() || it.is_linked || it.has_icon)
            && it.bounds.longer_side() <= MAX_SWATCH_SIZE
    };
    let (mut legend, mut colours) = (Vec::new(), HashSet::new());
    for swatch in drawing.select(is_swatch) {
        deadline.check()?;
        if let Some(text) = pieces::text_after(drawing, swatch, &texts) {
            legend.extend([swatch, text]);
            colours.insert(drawing.figures[swatch].cell.style.colours());
        }
    }
    Ok(if colours.len() >= MIN_UNTITLED_ENTRIES { legend } else { Vec::new() })
}

/// A row or column of loose boxes beside the diagram, one in each of the colours that it uses.
fn samples(drawing: &Drawing) -> Vec<usize> {
    let figures = &drawing.figures;
    let mut lines: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    let is_plain = |it: &Figure| it.is_drawn_shape() && it.is_significant() && !it.has_icon;
    let boxes = drawing.select(is_plain);
    for &index in boxes.iter().filter(|&&it| !figures[it].is_linked) {
        let bounds = figures[index].bounds;
        for axis in [X, Y].into_iter().filter(|_| drawing.zone_of(index).is_none()) {
            let key = (axis, bounds.low[axis] as i64, bounds.size().map(|it| it as i64));
            lines.entry(key).or_default().push(index);
        }
    }
    let Some(line) = lines.into_values().max_by_key(Vec::len) else { return Vec::new() };
    let is_other = |it: &usize| line.binary_search(it).is_err();
    let fill = |it: &usize| figures[*it].cell.style.get("fillColor");
    let fills: HashSet<_> = line.iter().filter_map(fill).collect();
    let others: Vec<_> = boxes.into_iter().filter(is_other).collect();
    let used: HashSet<_> = others.iter().filter_map(fill).collect();
    let rest = drawing.select(|it| it.is_significant()).into_iter().filter(is_other);
    let diagram = rest.map(|it| figures[it].bounds).reduce(Rect::union).unwrap_or_default();
    let is_legend = line.len() >= MIN_UNTITLED_ENTRIES
        && fills.len() == line.len()
        && fills.is_subset(&used)
        && others.len() >= 3 * line.len()
        && line.iter().all(|&it| figures[it].bounds.shared_area(diagram) == 0.0);
    if is_legend { line } else { Vec::new() }
}
