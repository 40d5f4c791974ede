//! What a room that the chat makes is called.

use crate::terminal;

const TITLE_CHARS: usize = 60;

/// The first words of `text`, as a room's title.
pub fn title(text: &str) -> String {
    let line = terminal::one_line(text.trim().lines().next().unwrap_or_default());
    let mut characters = subject(&line).chars();
    let capital = characters.next().into_iter().flat_map(char::to_uppercase);
    let title: String = capital.chain(characters.by_ref().take(TITLE_CHARS)).collect();
    if characters.next().is_none() {
        return title;
    }
    let whole_words = title.rsplit_once(' ').map_or(&*title, |(words, _)| words);
    format!("{}…", whole_words.trim_end_matches([',', '.', ':', ';']))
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
    fn a_title_is_the_first_line_cut_between_words() {
        assert_eq!(title(" a shop\nwith a basket"), "A shop");
        assert_eq!(title(&"élan, ".repeat(40)), format!("Élan,{} élan…", " élan,".repeat(8)));
        assert_eq!(title(""), "");
    }

    #[test]
    fn a_title_leaves_out_a_request_s_lead_in_and_nothing_else() {
        assert_eq!(title("I'd like to build an auction site"), "An auction site");
        assert_eq!(title("build system for a monorepo"), "Build system for a monorepo");
    }
}
