//! From a page of cells to a room.

use std::collections::HashMap;

use charrette_diagram::{count, limits, text};
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Group, Origin},
};

use super::{
    ORIGIN_KEY,
    cell::Cell,
    connector::{self, Connector, Lines},
    figure::{Drawing, Figure, Part},
    file, label, legend, link, nest,
    net::{self, Link},
    node,
    page::Page,
    pieces,
    rect::{Point, Rect, X, Y},
    spread::{Body, spread},
    steps, tidy, title, zones,
};
use crate::{ImportError, Pages, builder::RoomBuilder, deadline::Deadline, parts};

pub fn read(
    text: &str,
    page: &str,
    deadline: Deadline,
) -> Result<(RoomBuilder, Pages), ImportError> {
    let mut builder = RoomBuilder::default();
    let (cells, pages) = file::cells(text, page, &mut builder, deadline)?;
    let page = Page::new(&cells)?;
    if (0..cells.len()).any(|cell| cells[cell].is_drawn() && page.is_hidden(cell)) {
        builder.warn("Hidden layers and shapes were left out.");
    }

    let mut drawing = Drawing::of(&page);
    pieces::join(&mut drawing, deadline)?;
    let order = nest::nest(&mut drawing, &mut builder, deadline)?;
    zones::classify(&mut drawing, &order, deadline)?;
    zones::classify_outlines(&mut drawing, &mut builder, deadline)?;
    tidy::join_ports(&mut drawing, deadline)?;

    let mut connectors = connector::all(&page, &drawing);
    let lines = Lines::of(&connectors);
    connector::attach(&mut connectors, &lines, &drawing, deadline)?;
    let (mut links, idle_lines) = net::links(&connectors, &mut drawing, &mut builder);
    legend::drop_all(&mut drawing, &mut links, &mut builder, deadline)?;
    connector::take_labels(&mut connectors, &lines, &mut drawing, deadline)?;
    steps::place(&mut drawing, &mut connectors, &lines, &links, &mut builder, deadline)?;

    builder.room.title = title::take(&builder.room.title, &mut drawing);
    let left_out = tidy::drop_decoration(&mut drawing) + idle_lines;
    if left_out > 0 {
        let shapes = count(left_out, "shape");
        builder.warn(format!("Decoration that names and links nothing was left out: {shapes}."));
    }
    tidy::shorten_titles(&mut drawing);

    let (figures, sizes) = add_figures(&drawing, &mut builder, deadline)?;
    if builder.room.nodes.len() > limits::MAX_NODES
        || builder.room.groups.len() > limits::MAX_GROUPS
    {
        // The builder refuses it, and names the first one too many.
        return Ok((builder, pages));
    }
    let places = place(&drawing, &figures, sizes, &links, &connectors, deadline)?;
    let has_moved = set_places(&mut drawing, &figures, places, &mut builder);
    for link in &links {
        let cell = connectors[link.connectors[0]].cell;
        let mut edge = link::edge(link, &connectors, &drawing, has_moved);
        edge.origin = carried_origin(cell, &mut builder);
        if edge.points.is_empty() && !cell.waypoints.is_empty() {
            builder.warn("Waypoints were left out: those links are routed afresh.");
        }
        builder.add_edge(edge)?;
    }
    Ok((builder, pages))
}

fn carried_origin(cell: &Cell, builder: &mut RoomBuilder) -> Option<Origin> {
    parts::read_origin(&cell.style.text(ORIGIN_KEY)?, builder)
}

/// Adds the nodes and groups. Lists their figures, nodes first, and the size that each needs.
fn add_figures(
    drawing: &Drawing,
    builder: &mut RoomBuilder,
    deadline: Deadline,
) -> Result<(Vec<usize>, Vec<Point>), ImportError> {
    let nodes = drawing.select(|it| matches!(it.part, Part::Shape | Part::Text));
    let zones = drawing.select(|it| it.part == Part::Zone);
    let group_of = |it| drawing.zone_of(it).map(|zone| drawing.figures[zone].cell.id.clone());
    let mut sizes = Vec::new();
    for &index in &nodes {
        deadline.check()?;
        let figure = &drawing.figures[index];
        let mut node = node::node(figure, builder);
        node.group = group_of(index).unwrap_or_default();
        node.origin = carried_origin(figure.cell, builder);
        if figure.cell.style.get("fillColor").is_some() && !figure.is_exported() {
            builder.warn_of_styles();
        }
        // A page with more than a room holds is about to be refused.
        if nodes.len() <= limits::MAX_NODES {
            sizes.push(node::size(figure, &node));
        }
        builder.add_node(node)?;
    }
    for &index in &zones {
        let figure = &drawing.figures[index];
        let label = label::shorten(&node::name(figure), limits::MAX_LABEL_CHARS);
        sizes.push(text::group_title_size(&label).into());
        let (id, parent) = (figure.cell.id.clone(), group_of(index).unwrap_or_default());
        builder.add_group(Group { id, label, parent, ..Group::default() })?;
    }
    Ok(([nodes, zones].concat(), sizes))
}

/// Where each of the figures goes. `None` if their arrangement cannot be kept.
fn place(
    drawing: &Drawing,
    figures: &[usize],
    sizes: Vec<Point>,
    links: &[Link],
    connectors: &[Connector],
    deadline: Deadline,
) -> Result<Option<Vec<Rect>>, ImportError> {
    let all = || figures.iter().map(|&it| &drawing.figures[it]);
    if all().all(Figure::is_exported) {
        return Ok(Some(all().map(|it| it.bounds).collect()));
    }
    let body_of: HashMap<_, _> = figures.iter().copied().zip(0_usize..).collect();
    let mut bodies: Vec<_> = (figures.iter().zip(sizes))
        .map(|(&figure, size)| Body {
            drawn: drawing.figures[figure].bounds,
            size,
            parent: drawing.zone_of(figure).and_then(|zone| body_of.get(&zone).copied()),
        })
        .collect();
    let mut is_empty_zone: Vec<_> = all().map(|it| it.part == Part::Zone).collect();
    bodies.iter().filter_map(|it| it.parent).for_each(|zone| is_empty_zone[zone] = false);
    for (body, _) in bodies.iter_mut().zip(is_empty_zone).filter(|(_, is_empty)| *is_empty) {
        body.size = [X, Y].map(|axis| body.size[axis].max(body.drawn.size()[axis]));
    }
    let ties = links.iter().take(limits::MAX_EDGES).filter_map(|link| {
        let [from, to] = link.figures.map(|it| body_of.get(&it).copied());
        let label = label::shorten(&connectors[link.connectors[0]].label, limits::MAX_LABEL_CHARS);
        Some(([from?, to?], text::edge_label_size(&label).into()))
    });
    spread(&bodies, &ties.collect::<Vec<_>>(), deadline)
}

/// Gives the room's nodes and groups their places. Says whether any node is not as it was drawn.
fn set_places(
    drawing: &mut Drawing,
    figures: &[usize],
    places: Option<Vec<Rect>>,
    builder: &mut RoomBuilder,
) -> bool {
    let Some(places) = places else {
        builder.warn("Shapes or zones lie across each other, so the diagram is laid out afresh.");
        return true;
    };
    let Room { nodes, groups, .. } = &mut builder.room;
    let nodes = nodes.iter_mut().map(|it| [&mut it.x, &mut it.y, &mut it.width, &mut it.height]);
    let groups = groups.iter_mut().map(|it| [&mut it.x, &mut it.y, &mut it.width, &mut it.height]);
    let mut has_moved = false;
    for (([x, y, width, height], place), &figure) in nodes.chain(groups).zip(places).zip(figures) {
        let figure = &mut drawing.figures[figure];
        // Subtracting corners could change the last digit of a size.
        let is_exact = figure.is_exported() && figure.bounds == place;
        let size = if is_exact { figure.cell.size } else { place.size().map(round) };
        [*x, *y] = place.low.map(|at| Some(if is_exact { at } else { round(at) }));
        [*width, *height] = size.map(|it| Some(it).filter(|&it| it >= 1.0));
        has_moved |= figure.bounds != place && (figure.part != Part::Zone || figure.is_linked);
        figure.bounds = place;
    }
    has_moved
}

fn round(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}
