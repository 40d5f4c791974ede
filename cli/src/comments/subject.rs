//! Finding what a comment is to be about, from what a person calls it.

use anyhow::bail;
use charrette_diagram::{document::same_title, quote, subjects};
use charrette_proto::canvas::v1::Room;
use itertools::Itertools;

/// How many candidates an error lists.
const MAX_LISTED: usize = 10;

/// The id of the part that has this id or name, in any case, or of the link `A -> B`.
pub fn find(room: &Room, name: &str) -> anyhow::Result<String> {
    let name = name.trim();
    let mut ids = named(room, name);
    if ids.is_empty()
        && let Some((from, to)) = name.split_once("->").or_else(|| name.split_once('→'))
    {
        let (from, to) = (named(room, from.trim()), named(room, to.trim()));
        let links =
            room.edges.iter().filter(|it| from.contains(&&*it.source) && to.contains(&&*it.target));
        ids = links.map(|link| link.id.as_str()).collect();
    }
    match ids[..] {
        [only] => Ok(only.into()),
        [] => bail!("the room has nothing called {}", quote(name)),
        _ => {
            let found = ids.iter().take(MAX_LISTED).filter_map(|id| subjects::with_id(room, id));
            let list =
                found.map(|it| format!("{} ({})", it.id, subjects::noun(it.kind))).join(", ");
            bail!("several things are called {}; give one of these ids: {list}", quote(name))
        }
    }
}

fn named<'a>(room: &'a Room, name: &str) -> Vec<&'a str> {
    if let Some(subject) = subjects::with_id(room, name) {
        return vec![subject.id];
    }
    subjects::titled(room).filter(|it| same_title(&it.name, name)).map(|it| it.id).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn a_part_is_found_by_id_name_or_ends_and_a_shared_name_is_refused() {
        let room = from_value(json!({
            "nodes": [{"id": "a", "label": "API"}, {"id": "p", "label": "Pay"}],
            "edges": [{"id": "e", "source": "a", "target": "p"}],
            "flows": [{"id": "f", "title": "Pay"}],
        }))
        .unwrap();
        for (name, id) in [("api", "a"), ("f", "f"), ("API->pay", "e"), ("API → Pay", "e")] {
            assert_eq!(find(&room, name).unwrap(), id);
        }
        assert!(find(&room, "Pay").unwrap_err().to_string().ends_with("p (component), f (flow)"));
        assert!(find(&room, "Pay -> API").is_err());
    }
}
