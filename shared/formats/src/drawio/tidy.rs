//! Figures that do not become what they are drawn as: ports, decoration, long titles.

use charrette_diagram::{limits::MAX_LABEL_CHARS, look, text};

use super::{
    figure::{Drawing, Figure, Part, best},
    rect::{Rect, X},
};
use crate::{ImportError, deadline::Deadline, html};

/// A dot on a component's border is its port, so links to it end on the component.
pub fn join_ports(drawing: &mut Drawing, deadline: Deadline) -> Result<(), ImportError> {
    let components = drawing.index(|it| it.part == Part::Shape && it.is_significant());
    for dot in drawing.select(|it| it.part == Part::Junction && !it.cell.style.is("line")) {
        deadline.check()?;
        let touched = components.near(drawing.figures[dot].bounds, 0.0).into_iter();
        if let Some(owner) = best(touched.map(|it| (drawing.figures[it].bounds.area(), it))) {
            drawing.merge(dot, owner);
        }
    }
    Ok(())
}

/// Drops what has no name and no link, and counts all decoration.
pub fn drop_decoration(drawing: &mut Drawing) -> usize {
    let has_swatches =
        drawing.figures.iter().any(|it| it.part == Part::Decoration && !it.label.is_empty());
    for figure in &mut drawing.figures {
        let is_legend = has_swatches && figure.label.eq_ignore_ascii_case("legend");
        let is_idle = match figure.part {
            Part::Shape => !figure.is_significant(),
            Part::Text => is_legend && !figure.is_linked,
            _ => false,
        };
        if is_idle {
            figure.part = Part::Decoration;
        }
    }
    drawing.select(|it| it.part == Part::Decoration).len()
}

/// A group's title is one line. What does not fit becomes a note in its corner.
pub fn shorten_titles(drawing: &mut Drawing) {
    let (style, max_width) = (&look::table().text.group, look::table().group.title_max_width);
    for zone in drawing.select(|it| it.part == Part::Zone && !it.is_exported()) {
        let figure = &mut drawing.figures[zone];
        let fits =
            |end: &usize| text::width(&html::collapse(&figure.label[..*end]), style) <= max_width;
        let ends_before = |separator| figure.label.match_indices(separator).map(|(end, _)| end);
        if figure.label.len() <= MAX_LABEL_CHARS && fits(&figure.label.len()) {
            continue;
        }
        let last_fit =
            |separator| ends_before(separator).take(MAX_LABEL_CHARS).take_while(fits).last();
        let Some(end) = last_fit('\n').or_else(|| last_fit(' ')) else { continue };
        let rest = figure.label.split_off(end);
        let size = [figure.bounds.size()[X].min(100.0), 20.0];
        let note = Figure::note(rest.trim(), Rect::new(figure.bounds.low, size), zone);
        drawing.figures.push(note);
    }
}
