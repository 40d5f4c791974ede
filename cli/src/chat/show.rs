//! How the conversation looks. All text from the server is made safe, here or in a submodule.

mod document;
mod graph;
mod markdown;

use std::io::{self, Write};

use charrette_diagram::count;
use charrette_proto::{
    canvas::v1::{Change, Room},
    design::v1::{Plan, Question},
    session::v1::{Author, Message, message::Detail},
};
use console::{Term, style};
use itertools::Itertools;

use super::{interrupts::Interrupted, outcome::Outcome};
use crate::{
    review::report,
    terminal::{
        lines::{columns, marked, section, warning, wrap, wrap_at},
        one_line, say,
    },
};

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

/// What a reply says. A plan that comes with it is shown by [`plan`].
pub fn reply(message: &Message) {
    match &message.detail {
        Some(Detail::Plan(proposed)) if message.text == proposed.summary => {}
        Some(Detail::Result(result)) => {
            let tick = format!("{} ", style("✓").green());
            // The text ends with the warnings, which read better as a list.
            let done = message.text.strip_suffix(&result.warnings.join(" "));
            let done = done.unwrap_or(&message.text).trim_end();
            say(&wrap(&tick, "  ", &one_line(done)));
            warnings(result.warnings.iter().filter(|warning| !done.contains(*warning)));
        }
        _ if message.markdown.is_empty() => say(&paragraphs(&message.text)),
        _ => {
            let text = markdown::render(&message.markdown, "", columns(&Term::stdout()));
            say(&format!("\n{text}"));
        }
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

/// The plan, and what its preview adds to it.
pub fn plan(plan: &Plan, room: &Room, outcome: Option<&Outcome>) {
    if !plan.title.is_empty() {
        say(&format!("\n{}", style(wrap("", "", &one_line(&plan.title))).bold()));
    }
    if !plan.summary.is_empty() {
        say(&format!("\n{}", markdown::render(&plan.summary, "", columns(&Term::stdout()))));
    }
    section("Components", graph::planned_components(plan));
    section("Connections", graph::planned_links(plan));
    let edits = plan.edits.iter().map(|edit| marked(style("~").yellow(), &edit.description));
    section("Changes to what is on the canvas", edits);
    section("Flows", document::planned_flows(plan));
    section("Decisions", document::planned_decisions(plan, room));
    document::planned_sections(plan).for_each(|section| say(&section));
    section("Assumptions", plan.assumptions.iter().map(|assumption| marked("-", assumption)));
    let removals = outcome.iter().flat_map(|outcome| &outcome.removals);
    section("If it is drawn", removals.map(|removal| marked(style("-").red(), removal)));
    section("A review would find", plan.added_findings.iter().map(report::finding));
    let cleared = plan.cleared_findings.iter().map(|it| format!("{}: {}", it.title, it.message));
    section("It clears these findings", cleared.map(|it| marked(style("✓").green(), &it)));
    let warnings = plan.warnings.iter().chain(outcome.iter().flat_map(|it| &it.warnings));
    section("Warnings", warnings.unique().map(|text| warning(text)));
    say("");
}

/// How the outcome of the same plan differs, now that the room has changed.
pub fn difference(old: &Outcome, new: &Outcome) {
    let warnings = new.warnings.iter().filter(|it| !old.warnings.contains(it)).collect_vec();
    let (gained, lost) = (new.beyond(old).collect_vec(), old.beyond(new).collect_vec());
    let opening = "The room has changed since the plan was shown, so it has not been drawn.";
    let is_same = gained.is_empty() && lost.is_empty() && warnings.is_empty();
    let verdict = if is_same { " It would still do the same." } else { "" };
    say(&paragraphs(&format!("{opening}{verdict}")));
    section("The plan now also", gained.iter().map(|it| marked(style("+").yellow(), it)));
    section("It no longer", lost.iter().map(|it| marked(style("-").yellow(), it)));
    section("Warnings", warnings.iter().map(|text| warning(text)));
    say("");
}

/// The room in one line.
pub fn room(room: &Room) {
    note(&format!("{}: {}", room.title, size(room.nodes.len(), room.edges.len())));
}

/// Everything in the room.
pub fn canvas(room: &Room) {
    self::room(room);
    section("Components", graph::components(room));
    section("Connections", graph::links(room));
    say("");
}

/// The room's sections, flows and decisions.
pub fn document(room: &Room) {
    if room.sections.is_empty() && room.flows.is_empty() && room.decisions.is_empty() {
        return say("The document is empty. Drawing a plan writes to it.");
    }
    say(&format!("\n{}", style(wrap("", "", &one_line(&room.title))).bold().underlined()));
    document::sections(room).for_each(|section| say(&section));
    section("Flows", document::flows(room));
    section("Decisions", document::accepted_decisions(room));
    section("Superseded decisions", document::superseded_decisions(room));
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
    warnings.into_iter().for_each(|text| say(&warning(text)));
}

fn paragraphs(text: &str) -> String {
    format!("\n{}", text.lines().map(|line| wrap("", "", &one_line(line))).join("\n"))
}
