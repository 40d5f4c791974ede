//! Default titles, made from what a user first asked for.

const MAX_CHARS: usize = 60;

/// A room's title: the subject of the request's first line, with a capital.
pub fn for_room(request: &str) -> String {
    let line = first_words(request.trim().lines().next().unwrap_or_default());
    let mut characters = subject(&line).chars();
    let capital = characters.next().into_iter().flat_map(char::to_uppercase);
    let title: String = capital.chain(characters).collect();
    // The capital does not count towards the length.
    match cut_between_words(&title, MAX_CHARS + 1) {
        Some(start) => format!("{}…", start.trim_end_matches([',', '.', ':', ';'])),
        None => title,
    }
}

/// A session's title: the start of its first message.
pub fn for_session(message: &str) -> String {
    let line = first_words(message);
    cut_between_words(&line, MAX_CHARS).map(|start| format!("{start}…")).unwrap_or(line)
}

/// More words than a title can hold, on one line.
fn first_words(text: &str) -> String {
    text.split_whitespace().take(MAX_CHARS).collect::<Vec<_>>().join(" ")
}

/// The whole words that fit, or the characters if there is no space. `None` if all of it fits.
fn cut_between_words(line: &str, max_chars: usize) -> Option<&str> {
    let (end, _) = line.char_indices().nth(max_chars)?;
    let start = &line[..end];
    Some(start.rsplit_once(' ').map_or(start, |(whole_words, _)| whole_words))
}

/// "I want to build a shop" is about "a shop".
fn subject(request: &str) -> &str {
    const LEAD_IN: &str = "i i'd we we'd let's want need would like to please can you help me us \
                           build design create make draw";
    let is_among =
        |words: &str, word: &str| words.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    let mut rest = request;
    while let Some((word, after)) = rest.split_once(' ') {
        if is_among("a an the", word) {
            return rest;
        } else if !is_among(LEAD_IN, word) {
            break;
        }
        rest = after;
    }
    request
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_session_s_title_is_one_short_line() {
        assert_eq!(for_session(" a\n shop "), "a shop");
        assert_eq!(for_session(&"word ".repeat(40)), format!("{}…", ["word"; 12].join(" ")));
        assert_eq!(for_session(&"図".repeat(100)).chars().count(), MAX_CHARS + 1);
    }

    #[test]
    fn a_title_is_the_first_line_cut_between_words() {
        assert_eq!(for_room(" a shop\nwith a basket"), "A shop");
        assert_eq!(for_room(&"élan, ".repeat(40)), format!("Élan,{} élan…", " élan,".repeat(8)));
        assert_eq!(for_room(""), "");
    }

    #[test]
    fn a_title_leaves_out_a_request_s_lead_in_and_nothing_else() {
        assert_eq!(for_room("I'd like to build an auction site"), "An auction site");
        assert_eq!(for_room("build system for a monorepo"), "Build system for a monorepo");
    }
}
