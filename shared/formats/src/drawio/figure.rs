//! The things that a person sees on a page. Several cells may make up one.

use std::{iter, mem, sync::LazyLock};

use charrette_catalogue::Stencil;

use super::{
    ROLE_KEY, arrow,
    cell::Cell,
    emphasis::{Emphasis, MAX_LINES},
    label,
    page::Page,
    rect::{Index, Rect},
};

/// The longest side of a dot where lines meet, a port, or a swatch in a legend.
const DOT_SIZE: f64 = 24.0;
/// The longest side of a badge that numbers a step.
const STEP_SIZE: f64 = 48.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// A shape that may become a node. One with no name and no link is decoration.
    Shape,
    Text,
    /// A shape that is drawn around others.
    Zone,
    /// A dot or a line at which links meet.
    Junction,
    /// A shape that is drawn as an arrow.
    Arrow,
    /// A piece of another figure.
    Merged(usize),
    /// It only held other figures, or its text was put to another use.
    Spent,
    Decoration,
}

pub struct Figure<'a> {
    pub cell: &'a Cell,
    pub part: Part,
    pub bounds: Rect,
    /// In lines.
    pub label: String,
    /// That of each of the label's first lines.
    pub emphasis: Vec<Emphasis>,
    /// The rows of a table or list.
    pub rows: String,
    /// Whether the cell itself is an icon, and so has no space for text.
    pub is_icon: bool,
    /// Whether it is an icon or has taken one in.
    pub has_icon: bool,
    pub stencil: Option<Stencil>,
    pub is_wrapper: bool,
    pub is_linked: bool,
    /// The figure around it: at first the one that the file states.
    pub parent: Option<usize>,
}

impl<'a> Figure<'a> {
    fn new(cell: &'a Cell, bounds: Rect) -> Self {
        let (style, is_icon) = (&cell.style, cell.style.is_icon());
        // An arrow's ends are worked out from its exact angle.
        let is_turned =
            style.is_on_its_side() && !style.is_exported() && arrow::ends(style, bounds).is_none();
        Self {
            cell,
            part: Part::Shape,
            bounds: if is_turned { bounds.turned() } else { bounds },
            label: cell.label.clone(),
            emphasis: cell.emphasis.clone(),
            rows: String::new(),
            is_icon,
            has_icon: is_icon,
            stencil: cell.style.stencil(),
            is_wrapper: false,
            is_linked: false,
            parent: None,
        }
    }

    /// A note that the file has no cell for.
    pub fn note(text: &str, bounds: Rect, zone: usize) -> Self {
        static CELL: LazyLock<Cell> = LazyLock::new(Cell::default);
        let label = text.to_owned();
        Self { part: Part::Text, label, parent: Some(zone), ..Self::new(&CELL, bounds) }
    }

    pub fn is_exported(&self) -> bool {
        self.cell.style.is_exported()
    }

    /// Whether it is a shape whose meaning has to be guessed from its place.
    pub fn is_drawn_shape(&self) -> bool {
        self.part == Part::Shape && !self.is_exported()
    }

    pub fn is_unlabelled(&self) -> bool {
        self.label.is_empty() && self.rows.is_empty()
    }

    /// Whether it would become a node or a group.
    pub fn is_significant(&self) -> bool {
        let is_known = self.stencil.is_some() || self.is_exported();
        let has_meaning = is_known || self.is_linked || !self.is_unlabelled();
        self.part == Part::Zone || self.part == Part::Shape && has_meaning
    }

    fn add_lines(&mut self, lines: &str, emphasis: &[Emphasis]) {
        if self.emphasis.len() == self.label.lines().count() {
            self.emphasis.extend(emphasis);
            self.emphasis.truncate(MAX_LINES);
        }
        label::append(&mut self.label, "\n", lines);
    }

    fn take_detail(&mut self, detail: &Cell) {
        if !detail.is_relative {
            return label::append(&mut self.rows, ", ", &detail.label);
        }
        self.add_lines(&detail.label, &detail.emphasis);
        self.has_icon |= detail.style.is_icon();
        self.stencil = self.stencil.take().or_else(|| detail.style.stencil());
    }

    /// What it is, as far as that can be told without its neighbours.
    fn first_guess(&self) -> Part {
        let (style, size) = (&self.cell.style, self.bounds.longer_side());
        let is_dot = size > 0.0 && size <= DOT_SIZE && !self.has_icon;
        if let Some(role) = style.get(ROLE_KEY) {
            if role == "GROUP" { Part::Zone } else { Part::Shape }
        } else if !self.is_linked && arrow::ends(style, self.bounds).is_some() {
            Part::Arrow
        } else if self.label.is_empty() {
            if is_dot || style.is("waypoint") || style.is("line") && self.is_linked {
                Part::Junction
            } else if self.is_wrapper && !self.is_linked {
                Part::Spent
            } else {
                Part::Shape
            }
        } else if is_dot && style.has_label_outside() && !self.is_linked {
            // It explains a colour, and colours are not kept.
            Part::Decoration
        } else if style.is_text() && !self.is_icon && !self.is_wrapper
            || size <= STEP_SIZE && !self.is_linked && self.label.parse::<u8>().is_ok()
        {
            Part::Text
        } else {
            Part::Shape
        }
    }
}

/// A page's figures, which are named by their index.
pub struct Drawing<'a> {
    pub figures: Vec<Figure<'a>>,
    /// For each cell, the figure that it is or is a detail of.
    of_cell: Vec<Option<usize>>,
}

impl<'a> Drawing<'a> {
    pub fn of(page: &Page<'a>) -> Self {
        let shown = || (0..page.cells.len()).filter(|&cell| !page.is_hidden(cell));
        let vertices = || shown().filter(|&cell| page.cells[cell].is_vertex);
        let (mut figures, mut of_cell) = (Vec::new(), vec![None; page.cells.len()]);
        for cell in vertices().filter(|&cell| page.owner(cell).is_none()) {
            of_cell[cell] = Some(figures.len());
            let figure = Figure::new(&page.cells[cell], page.bounds(cell));
            figures.push(Figure { is_wrapper: page.is_wrapper(cell), ..figure });
        }
        for cell in vertices() {
            if let Some(figure) = page.owner(cell).and_then(|owner| of_cell[owner]) {
                of_cell[cell] = Some(figure);
                figures[figure].take_detail(&page.cells[cell]);
            }
        }
        let ends = shown().flat_map(|cell| &page.cells[cell].ends);
        for figure in ends.filter_map(|id| of_cell[page.find(id)?]) {
            figures[figure].is_linked = true;
        }
        figures.iter_mut().for_each(|figure| figure.part = figure.first_guess());
        for cell in vertices().filter(|&cell| page.owner(cell).is_none()) {
            let mut outer = page.ancestors(cell).filter_map(|it| of_cell[it]);
            let parent = outer.find(|&it| matches!(figures[it].part, Part::Shape | Part::Zone));
            if let Some(figure) = of_cell[cell] {
                figures[figure].parent = parent;
            }
        }
        Self { figures, of_cell }
    }

    /// The whole figure that a cell is a piece of.
    pub fn figure_of(&self, cell: usize) -> Option<usize> {
        self.of_cell[cell].map(|figure| self.whole(figure))
    }

    pub fn whole(&self, mut figure: usize) -> usize {
        while let Part::Merged(into) = self.figures[figure].part {
            figure = into;
        }
        figure
    }

    /// The innermost zone around a figure.
    pub fn zone_of(&self, figure: usize) -> Option<usize> {
        let mut outer =
            iter::successors(self.figures[figure].parent, |&it| self.figures[it].parent);
        outer.find(|&it| self.figures[it].part == Part::Zone)
    }

    pub fn select(&self, is_wanted: impl Fn(&Figure) -> bool) -> Vec<usize> {
        (0..self.figures.len()).filter(|&it| is_wanted(&self.figures[it])).collect()
    }

    pub fn index(&self, is_wanted: impl Fn(&Figure) -> bool) -> Index<usize> {
        Index::new(self.select(is_wanted).into_iter().map(|it| (self.figures[it].bounds, it)))
    }

    /// Makes `piece` a part of `whole`, which gets its text and links, and its icon if it has none.
    pub fn merge(&mut self, piece: usize, whole: usize) {
        let Ok([piece, into]) = self.figures.get_disjoint_mut([piece, whole]) else { return };
        piece.part = Part::Merged(whole);
        if piece.label != into.label {
            into.add_lines(&mem::take(&mut piece.label), &piece.emphasis);
        }
        label::append(&mut into.rows, ", ", &mem::take(&mut piece.rows));
        into.is_linked |= piece.is_linked;
        into.has_icon |= piece.has_icon;
        into.stencil = into.stencil.take().or(piece.stencil.take());
    }
}

/// The candidate with the lowest score. Of equals, the first.
pub fn best<T: Ord>(candidates: impl Iterator<Item = (f64, T)>) -> Option<T> {
    candidates.min_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1))).map(|it| it.1)
}
