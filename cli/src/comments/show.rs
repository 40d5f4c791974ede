//! Threads as text for the terminal.

use charrette_client::{People, Thread};
use charrette_diagram::subjects;
use charrette_proto::canvas::v1::{Comment, Room};
use console::style;
use itertools::Itertools;

use crate::terminal::{age, lines::wrap, one_line, printable};

pub fn threads(room: &Room, threads: &[Thread], people: &People) -> String {
    threads.iter().map(|it| thread(room, it, people)).join("\n\n")
}

/// What a comment was about when its thread began.
pub fn subject(comment: &Comment) -> String {
    one_line(&subjects::phrase(comment.on_kind(), &comment.on_name))
}

fn thread(room: &Room, Thread { first, replies }: &Thread, people: &People) -> String {
    let mut heading = format!("On {}", subjects::describe(room, first));
    if first.resolved {
        heading += &format!(", resolved by {}", people.name(&first.resolved_by));
    }
    let comments = [first].into_iter().chain(replies).map(|it| comment(it, people)).join("\n");
    format!("{}\n{comments}", style(one_line(&heading)).bold())
}

fn comment(comment: &Comment, people: &People) -> String {
    let note = match (comment.deleted, comment.edited_at) {
        (true, _) => ", deleted",
        (false, Some(_)) => ", edited",
        (false, None) => "",
    };
    let (author, when) = (one_line(people.name(&comment.author)), age::since(comment.created_at));
    let byline = style(format!("  #{} {author}, {when}{note}", comment.number)).dim();
    let text = comment.text.trim().replace('\t', "    ");
    let lines = text.lines().map(|line| wrap("    ", "    ", &printable(line)));
    [byline.to_string()].into_iter().chain(lines).join("\n")
}
