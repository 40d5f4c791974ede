//! How the conversation looks. All text from the server passes through `one_line` here.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use charrette_diagram::count;
use charrette_proto::{
    canvas::v1::{Change, Room},
    design::v1::{Decision, End, Plan, Question},
    diagram::v1::Delivery,
    session::v1::{Author, Message, message::Detail},
};
use console::{Alignment, Term, measure_text_width, pad_str, style};
use itertools::Itertools;

use super::interrupts::Interrupted;
use crate::terminal::{one_line, say};

const MAX_COLUMNS: usize = 100;
const RECAP_COLUMNS: usize = 200;

/// A remark beside the conversation, on standard error.
pub fn note(text: &str) {
    let text = wrap_at(columns(&Term::stderr()), "", "  ", &one_line(text));
    writeln!(io::stderr(), "{}", style(text).for_stderr().dim()).ok();
}

pub fn failure(error: &anyhow::Error) {
    if error.is::<Interrupted>() {
        return note(&error.to_string());
    }
    let text = one_line(&format!("{error:#}"));
    writeln!(io::stderr(), "{} {text}", style("Error:").for_stderr().red().bold()).ok();
}

pub fn pasted(text: &str) {
    text.lines().for_each(|line| say(&wrap("  ", "  ", &one_line(line))));
}

pub fn chosen(option: &str) {
    say(&format!("  {} {}", style("›").cyan(), one_line(option)));
}

/// An earlier message, in brief.
pub fn recap(message: &Message) {
    let speaker = if message.author() == Author::User { "You" } else { "Charrette" };
    let text = format!("{speaker}: {}", one_line(&message.text));
    note(&console::truncate_str(&text, RECAP_COLUMNS, "…"));
}

pub fn reply(message: &Message) {
    match &message.detail {
        Some(Detail::Plan(proposed)) => {
            if message.text != proposed.summary {
                say(&paragraphs(&message.text));
            }
            plan(proposed);
        }
        Some(Detail::Result(result)) => {
            let tick = format!("{} ", style("✓").green());
            say(&wrap(&tick, "  ", &one_line(&message.text)));
            warnings(result.warnings.iter().filter(|warning| !message.text.contains(*warning)));
        }
        _ => say(&paragraphs(&message.text)),
    }
}

pub fn question(question: &Question, index: usize, total: usize, with_options: bool) {
    let number = format!("{} ", style(format!("{}/{total}", index + 1)).cyan());
    say(&format!("\n{}", style(wrap(&number, "    ", &one_line(&question.question))).bold()));
    if !question.why.is_empty() {
        say(&style(wrap("    ", "    ", &one_line(&question.why))).dim().to_string());
    }
    for (option, number) in question.options.iter().filter(|_| with_options).zip(1..) {
        say(&wrap(&format!("    {number}. "), "       ", &one_line(option)));
    }
}

pub fn plan(plan: &Plan) {
    say(&format!("\n{}", wrap("", "", &one_line(&plan.summary))));
    let components = plan.components.iter().map(|it| [&it.name, &it.kicker, &it.responsibility]);
    section("Components", table(components.collect()));
    let name = |end: &Option<End>| end.as_ref().map(|end| end.name.clone()).unwrap_or_default();
    let links = plan.connections.iter();
    let links = links.map(|it| link(&name(&it.from), &name(&it.to), &it.label, it.delivery()));
    section("Connections", links);
    let edits = plan.edits.iter().map(|edit| marked(style("~").yellow(), &edit.description));
    section("Changes to what is on the canvas", edits);
    section("Flows", plan.flows.iter().zip(1..).map(|(flow, n)| marked(format!("{n}."), flow)));
    section("Decisions", plan.decisions.iter().map(decision));
    section("Assumptions", plan.assumptions.iter().map(|assumption| marked("-", assumption)));
    section("Warnings", plan.warnings.iter().map(|warning| marked(style("!").yellow(), warning)));
    say("");
}

/// The room in one line.
pub fn room(room: &Room) {
    note(&format!("{}: {}", room.title, size(room.nodes.len(), room.edges.len())));
}

/// Everything in the room.
pub fn canvas(room: &Room) {
    self::room(room);
    let nodes = room.nodes.iter().map(|node| [&node.label, &node.kicker, &node.responsibility]);
    section("Components", table(nodes.collect()));
    let nodes = room.nodes.iter().map(|node| (&node.id, node.label.as_str()));
    let groups = room.groups.iter().map(|group| (&group.id, group.label.as_str()));
    let labels: HashMap<_, _> = nodes.chain(groups).collect();
    let name = |id| labels.get(id).copied().unwrap_or_default();
    let links = room.edges.iter();
    let links = links.map(|it| link(name(&it.source), name(&it.target), &it.label, it.delivery()));
    section("Connections", links);
    say("");
}

pub fn change(change: &Change) {
    say(&wrap(&format!("{} ", style("✓").green()), "  ", &one_line(&change.summary)));
    warnings(&change.warnings);
}

/// Such as "9 components, 1 connection".
pub fn size(components: usize, connections: usize) -> String {
    format!("{}, {}", count(components, "component"), count(connections, "connection"))
}

fn warnings<'a>(warnings: impl IntoIterator<Item = &'a String>) {
    warnings.into_iter().for_each(|warning| say(&marked(style("!").yellow(), warning)));
}

fn section(title: &str, lines: impl IntoIterator<Item = String>) {
    let body = lines.into_iter().join("\n");
    if !body.is_empty() {
        say(&format!("\n{}\n{body}", style(title).bold()));
    }
}

/// Names and kinds in columns, each followed by what it does.
fn table(rows: Vec<[&String; 3]>) -> Vec<String> {
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(|cell| one_line(cell))).collect();
    let widest = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max();
    let (names, kinds) = (widest(0).unwrap_or(0).min(28), widest(1).unwrap_or(0).min(18));
    let indent = " ".repeat(names + kinds + 6);
    let line = |[name, kind, responsibility]: &[String; 3]| {
        let name = pad_str(name, names, Alignment::Left, None);
        let kind = pad_str(kind, kinds, Alignment::Left, None);
        wrap(&format!("  {}  {}  ", style(name).cyan(), style(kind).dim()), &indent, responsibility)
    };
    rows.iter().map(line).collect()
}

fn link(from: &str, to: &str, label: &str, delivery: Delivery) -> String {
    let (arrow, suffix) =
        if delivery == Delivery::Async { ("⇢", " (async)") } else { ("→", "") };
    let remark = format!("{}{suffix}", one_line(label));
    format!("  {} {arrow} {}  {}", one_line(from), one_line(to), style(remark.trim()).dim())
}

fn decision(decision: &Decision) -> String {
    let mut lines = vec![marked("-", &format!("{}: {}", decision.title, decision.choice))];
    let alternatives = decision.alternatives.join("; ");
    let instead = (!alternatives.is_empty()).then(|| format!("Instead of: {alternatives}"));
    for remark in [Some(&decision.rationale), instead.as_ref()].into_iter().flatten() {
        lines.push(style(wrap("    ", "    ", &one_line(remark))).dim().to_string());
    }
    lines.join("\n")
}

fn marked(mark: impl std::fmt::Display, text: &str) -> String {
    let lead = format!("  {mark} ");
    wrap(&lead, &" ".repeat(measure_text_width(&lead)), &one_line(text))
}

fn paragraphs(text: &str) -> String {
    format!("\n{}", text.lines().map(|line| wrap("", "", &one_line(line))).join("\n"))
}

/// `text` after `lead`, with later lines after `indent`.
fn wrap(lead: &str, indent: &str, text: &str) -> String {
    wrap_at(columns(&Term::stdout()), lead, indent, text)
}

/// Only a terminal has a width to fit.
fn columns(output: &Term) -> usize {
    let size = output.is_term().then(|| output.size());
    size.map_or(usize::MAX, |(_, columns)| usize::from(columns).min(MAX_COLUMNS))
}

fn wrap_at(width: usize, lead: &str, indent: &str, text: &str) -> String {
    let (mut wrapped, mut column) = (lead.to_owned(), measure_text_width(lead));
    for (index, word) in text.split(' ').enumerate() {
        let length = measure_text_width(word);
        if index > 0 && column + length >= width {
            wrapped.extend(["\n", indent]);
            column = indent.len();
        } else if index > 0 {
            wrapped.push(' ');
            column += 1;
        }
        wrapped.push_str(word);
        column += length;
    }
    wrapped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_wraps_between_words_by_its_width_on_screen() {
        assert_eq!(wrap_at(12, "- ", "  ", "one two 三三 four"), "- one two\n  三三 four");
        assert_eq!(wrap_at(4, "- ", "  ", "unbreakable"), "- unbreakable");
    }
}
