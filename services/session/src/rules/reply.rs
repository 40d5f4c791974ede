//! The agent's messages, and the wording of those that no designer writes.

use charrette_diagram::count;
use charrette_proto::{
    ErrorCode,
    design::v1::Decline,
    session::v1::{Author, DrawResult, Message, MessageKind, message::Detail},
};

/// A failure that this service finds itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    OutOfTime,
    Cancelled,
    KeptBeingInterrupted,
    RoomGone,
    RoomFull,
    Forbidden,
    RoomChanged,
    NotStored,
    Unexpected,
}

pub fn failure(failure: Failure) -> Message {
    let (code, text) = match failure {
        Failure::OutOfTime => (
            ErrorCode::Timeout,
            "That took too long, so I stopped. Nothing was changed. Try again, perhaps with a \
             smaller request.",
        ),
        Failure::Cancelled => (ErrorCode::Cancelled, "Stopped. Nothing was changed."),
        Failure::KeptBeingInterrupted => (
            ErrorCode::Generic,
            "I kept being interrupted by a problem on our side. Nothing was changed. Try again in \
             a moment.",
        ),
        Failure::RoomGone => (ErrorCode::RoomGone, "This room has been deleted."),
        Failure::RoomFull => (
            ErrorCode::RoomFull,
            "The room is too full for this plan. Remove something, or start a new room.",
        ),
        Failure::Forbidden => (
            ErrorCode::Forbidden,
            "You can no longer edit this room. Ask its owner for editor rights.",
        ),
        Failure::RoomChanged => (
            ErrorCode::Generic,
            "The room changed just as you approved the plan, so nothing was drawn. Look at the \
             preview and draw it again.",
        ),
        Failure::NotStored => (
            ErrorCode::Generic,
            "The room could not be saved, because of a problem with our storage. Nothing was \
             drawn, and the plan is kept. Draw it again later.",
        ),
        Failure::Unexpected => (
            ErrorCode::Generic,
            "Something went wrong on our side. Nothing was changed. Try again, or ask in other \
             words.",
        ),
    };
    error(code.as_str().into(), text.into())
}

pub fn error(code: String, text: String) -> Message {
    detailed(MessageKind::Error, text, Detail::ErrorCode(code))
}

pub fn edits_not_allowed() -> Message {
    let explanation = "This plan changes what is already in the room, and this conversation \
        may only add to it. Allow edits to draw it, or ask for a plan that only adds.";
    Message { decline: Some(Decline::AddOnly.into()), ..text(explanation.into()) }
}

pub fn text(text: String) -> Message {
    Message {
        kind: MessageKind::Text.into(),
        author: Author::Agent.into(),
        text,
        ..Message::default()
    }
}

pub fn detailed(kind: MessageKind, words: String, detail: Detail) -> Message {
    Message { kind: kind.into(), detail: Some(detail), ..text(words) }
}

/// `canvas_changed` is false when only the document changed.
pub fn result(result: DrawResult, canvas_changed: bool) -> Message {
    let sentences = what_was_done(&result, canvas_changed).into_iter();
    let words = sentences.chain(result.warnings.iter().cloned()).collect::<Vec<_>>().join(" ");
    detailed(MessageKind::Result, words, Detail::Result(result))
}

fn what_was_done(result: &DrawResult, canvas_changed: bool) -> Vec<String> {
    let mut sentences = Vec::new();
    let added = result.node_count + result.edge_count > 0;
    if added {
        let components = count(result.node_count as usize, "component");
        let connections = count(result.edge_count as usize, "connection");
        sentences.push(format!("Added {components} and {connections} to the canvas."));
    }
    if result.edit_count > 0 {
        let place = match (added, canvas_changed) {
            (true, _) => "",
            (false, true) => " on the canvas",
            (false, false) => " in the document",
        };
        sentences.push(format!("Made {}{place}.", count(result.edit_count as usize, "edit")));
    }
    // The result lists its decisions, so they alone add no sentence to another.
    if sentences.is_empty() || result.flow_count + result.section_count > 0 {
        let written = list_counts(&[
            (result.flow_count as usize, "flow"),
            (result.decisions.len(), "decision"),
            (result.section_count as usize, "section"),
        ]);
        sentences.push(match written {
            Some(parts) => format!("Wrote {parts} in the document."),
            None => "Recorded the plan. It added nothing to the canvas.".into(),
        });
    }
    sentences
}

/// Such as "2 flows, 1 decision and 3 sections", without the zeros. `None` if all are zero.
pub fn list_counts(counts: &[(usize, &str)]) -> Option<String> {
    let present = counts.iter().filter(|&&(number, _)| number > 0);
    let mut parts: Vec<_> = present.map(|&(number, noun)| count(number, noun)).collect();
    let last = parts.pop()?;
    Some(if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_counts_what_was_done_and_names_what_was_skipped() {
        let words = |node_count, edge_count, edit_count, warnings: &[&str]| {
            let warnings = warnings.iter().map(|&warning| warning.into()).collect();
            result(
                DrawResult { node_count, edge_count, edit_count, warnings, ..Default::default() },
                true,
            )
            .text
        };
        assert_eq!(words(9, 8, 0, &[]), "Added 9 components and 8 connections to the canvas.");
        assert_eq!(words(0, 0, 2, &[]), "Made 2 edits on the canvas.");
        assert_eq!(
            words(1, 1, 1, &["Skipped a link."]),
            "Added 1 component and 1 connection to the canvas. Made 1 edit. Skipped a link."
        );
    }

    #[test]
    fn a_result_that_leaves_the_canvas_alone_speaks_of_the_document() {
        let words = |done| result(done, false).text;
        let decisions = vec![Default::default()];
        assert_eq!(
            words(DrawResult { flow_count: 2, section_count: 1, decisions, ..Default::default() }),
            "Wrote 2 flows, 1 decision and 1 section in the document."
        );
        let dropped = DrawResult { edit_count: 1, ..Default::default() };
        assert_eq!(words(dropped), "Made 1 edit in the document.");
        assert_eq!(
            words(DrawResult::default()),
            "Recorded the plan. It added nothing to the canvas."
        );
    }
}
