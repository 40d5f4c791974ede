//! A room's open comment threads.

use charrette_client::{People, Thread};
use charrette_diagram::subjects;
use charrette_proto::canvas::v1::{Comment, Room};

use super::{data::Data, shorten};

const MAX_THREADS: usize = 5;
const MAX_TEXT_CHARS: usize = 100;

/// A line for each of the first threads, with its opening words, and one that counts the rest.
pub fn openings(room: &Room, threads: &[Thread]) -> Vec<String> {
    let opening = |Thread { first, replies }: &Thread| {
        let said = [first].into_iter().chain(replies).find(|comment| !comment.deleted);
        let text = said.map(|comment| shorten(&comment.text, MAX_TEXT_CHARS)).unwrap_or_default();
        format!("On {}: {text}", subjects::describe(room, first))
    };
    let rest = threads.len().saturating_sub(MAX_THREADS);
    let more = (rest > 0).then(|| format!("and {rest} more"));
    threads.iter().take(MAX_THREADS).map(opening).chain(more).collect()
}

/// Every thread with all its text.
pub fn whole(room: &Room, threads: &[Thread], people: &People) -> Data {
    let mut data = Data::default();
    for Thread { first, replies } in threads {
        data.line(&format!("On {}:", subjects::describe(room, first)));
        let comments = [first].into_iter().chain(replies);
        for Comment { author, text, .. } in comments.filter(|comment| !comment.deleted) {
            data.line(&format!("- {} wrote:", people.name(author)));
            data.text("    ", text);
        }
    }
    data
}
