//! Components inside their groups, and the links between them, of a plan or a room.

use std::{collections::HashMap, iter::successors};

use charrette_catalogue::kind_of;
use charrette_diagram::names::key;
use charrette_proto::{
    canvas::v1::Room,
    design::v1::{End, Plan},
    diagram::v1::{Delivery, Kind},
};
use console::{Alignment, Term, measure_text_width, pad_str, style};
use itertools::Itertools;

use crate::{
    chat::labels::Labels,
    terminal::{
        lines::{columns, hanging, wrap},
        one_line,
    },
};

const MAX_GROUP_DEPTH: usize = 16;
/// In columns. A longer name or description pushes the rest of its own row along.
const WIDEST_CELL: usize = 32;
/// With fewer columns left than this, a responsibility goes under its component's name.
const NARROWEST_TEXT: usize = 24;

struct Row {
    /// The groups around it, outermost first.
    path: Vec<String>,
    name: String,
    description: String,
    responsibility: String,
}

pub fn planned_components(plan: &Plan) -> Vec<String> {
    let parents: HashMap<_, _> = plan.groups.iter().map(|it| (key(&it.name), &it.parent)).collect();
    let rows = plan.components.iter().map(|it| {
        let groups = successors(Some(&it.group), |name| parents.get(&key(name)).copied());
        let description = description(it.kind(), &it.technology, &it.kicker, it.replicas);
        Row::new(
            groups.take_while(|name| !name.is_empty()),
            &it.name,
            description,
            &it.responsibility,
        )
    });
    table(rows.collect())
}

pub fn components(room: &Room) -> Vec<String> {
    let groups: HashMap<_, _> = room.groups.iter().map(|group| (&group.id, group)).collect();
    let rows = room.nodes.iter().map(|it| {
        let around = successors(groups.get(&it.group), |group| groups.get(&group.parent));
        let description = description(it.kind(), &it.technology, &it.kicker, it.replicas);
        Row::new(around.map(|group| &group.label), &it.label, description, &it.responsibility)
    });
    table(rows.collect())
}

pub fn planned_links(plan: &Plan) -> Vec<String> {
    let links = plan.connections.iter();
    links.map(|it| link(name(&it.from), name(&it.to), &it.label, it.delivery())).collect()
}

pub fn links(room: &Room) -> Vec<String> {
    let (labels, edges) = (Labels::of(room), room.edges.iter());
    edges
        .map(|it| link(labels.get(&it.source), labels.get(&it.target), &it.label, it.delivery()))
        .collect()
}

pub fn name(end: &Option<End>) -> &str {
    end.as_ref().map_or("", |end| &end.name)
}

impl Row {
    fn new<'a>(
        innermost_first: impl Iterator<Item = &'a String>,
        name: &str,
        description: String,
        responsibility: &str,
    ) -> Self {
        let mut path: Vec<_> =
            innermost_first.take(MAX_GROUP_DEPTH).map(|it| one_line(it)).collect();
        path.reverse();
        let name = format!("{}{}", "  ".repeat(path.len()), one_line(name));
        Self { path, name, description, responsibility: one_line(responsibility) }
    }
}

/// Such as "database · PostgreSQL ×3". The kicker stands in for a kind that is not stated.
fn description(kind: Kind, technology: &str, kicker: &str, replicas: Option<u32>) -> String {
    let kind = kind_of(kind).map_or(kicker, |kind| &kind.id);
    let what = [kind, technology].into_iter().filter(|it| !it.is_empty()).dedup().join(" · ");
    let replicas = replicas.filter(|count| *count > 1).map(|count| format!(" ×{count}"));
    one_line(&(what + &replicas.unwrap_or_default()))
}

/// Names and descriptions in columns, each followed by what it does, under the names of their groups.
fn table(mut rows: Vec<Row>) -> Vec<String> {
    rows.sort_by(|a, b| a.path.cmp(&b.path));
    let widest = |cell: fn(&Row) -> &String| {
        rows.iter().map(|row| measure_text_width(cell(row))).max().unwrap_or(0).min(WIDEST_CELL)
    };
    let (names, descriptions) = (widest(|row| &row.name), widest(|row| &row.description));
    let indent = " ".repeat(names + descriptions + 6);
    let is_narrow = indent.len() + NARROWEST_TEXT > columns(&Term::stdout());

    let (mut lines, mut open) = (Vec::new(), &[][..]);
    for row in &rows {
        let shared = row.path.iter().zip(open).take_while(|(a, b)| a == b).count();
        for (depth, group) in row.path.iter().enumerate().skip(shared) {
            lines.push(hanging(&"  ".repeat(depth + 1), &format!("{}:", style(group).bold())));
        }
        open = &row.path[..];
        let name = style(pad_str(&row.name, names, Alignment::Left, None)).cyan();
        if is_narrow || row.responsibility.is_empty() {
            lines.push(format!("  {name}  {}", style(&row.description).dim()));
            let under = "  ".repeat(row.path.len() + 2);
            lines.extend(
                (!row.responsibility.is_empty()).then(|| hanging(&under, &row.responsibility)),
            );
        } else {
            let description = style(pad_str(&row.description, descriptions, Alignment::Left, None));
            lines.push(wrap(
                &format!("  {name}  {}  ", description.dim()),
                &indent,
                &row.responsibility,
            ));
        }
    }
    lines
}

fn link(from: &str, to: &str, label: &str, delivery: Delivery) -> String {
    let (arrow, suffix) =
        if delivery == Delivery::Async { ("⇢", " (async)") } else { ("→", "") };
    let remark = format!("{}{suffix}", one_line(label));
    format!("  {} {arrow} {}  {}", one_line(from), one_line(to), style(remark.trim()).dim())
}
