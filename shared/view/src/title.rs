//! What a view and its room are called.

use charrette_diagram::limits::MAX_LABEL_CHARS;
use charrette_diagram::views::{self, Parts};
use charrette_proto::design::v1::View;
use charrette_proto::design::v1::view::Subject;

use crate::kinds;

/// A title for a view that has none, as in "Payments, without observability".
pub fn of_view<'a>(view: &'a View, parts: &Parts<'a>) -> String {
    let subject = match &view.subject {
        None => "Whole system".to_owned(),
        Some(Subject::Overview(_)) => "System overview".to_owned(),
        Some(Subject::Group(id)) => parts.groups.label(id).to_owned(),
        Some(Subject::Around(id)) => format!("Around {}", parts.components.label(id)),
        Some(Subject::Flow(id)) => parts.flows.label(id).to_owned(),
    };
    let hidden = view.hidden().filter_map(charrette_catalogue::kind_of);
    let hidden: Vec<_> = hidden.map(|kind| in_sentence(&kinds::plural(kind))).collect();
    let title = match &hidden[..] {
        [] => subject,
        [only] => format!("{subject}, without {only}"),
        [first @ .., last] => format!("{subject}, without {} and {last}", first.join(", ")),
    };
    let is_reserved = views::parse(&title).is_some();
    shorten(&if is_reserved { format!("View of {title}") } else { title }, MAX_LABEL_CHARS)
}

/// The smaller room's title, which names both.
pub fn of_room(room_title: &str, view: &View) -> String {
    match room_title.trim() {
        "" => view.title.clone(),
        room => shorten(
            &format!("{}: {}", shorten(room, MAX_LABEL_CHARS / 2), view.title),
            MAX_LABEL_CHARS,
        ),
    }
}

/// In lower case, unless it starts with an acronym.
fn in_sentence(name: &str) -> String {
    if name.chars().nth(1).is_some_and(char::is_uppercase) {
        name.into()
    } else {
        name.to_lowercase()
    }
}

/// At most `max_chars` of a text, on one line.
pub fn shorten(text: &str, max_chars: usize) -> String {
    cut(&text.split_whitespace().collect::<Vec<_>>().join(" "), max_chars)
}

/// At most `max_chars` of a text, the last of them an ellipsis if there were more.
pub fn cut(text: &str, max_chars: usize) -> String {
    if text.chars().count() <= max_chars {
        return text.to_owned();
    }
    let start: String = text.chars().take(max_chars - 1).collect();
    format!("{}…", start.trim_end())
}
