//! Finding a room by what a person would call it.

use charrette_proto::canvas::v1::RoomInfo;

use crate::{
    client::Client,
    error::{Error, Result},
    links::linked_room,
};

/// How many rooms an error lists.
const MAX_LISTED: usize = 10;

impl Client {
    /// The id of the room that has this id, link or whole title, in any case.
    pub async fn find_room(&self, name: &str) -> Result<String> {
        let name = name.trim();
        if let Some(id) = room_id_in(name) {
            return Ok(id);
        }
        let similar = self.search_rooms(name).await?;
        let wanted = name.to_lowercase();
        let titled: Vec<_> =
            similar.iter().filter(|it| it.title.to_lowercase() == wanted).collect();
        let problem = match titled[..] {
            [only] => return Ok(only.id.clone()),
            [] if similar.is_empty() => "no room has that title".to_owned(),
            [] => format!("no room has that whole title; there is {}", list(&similar)),
            _ => format!("several rooms have that title; give the id of {}", list(titled)),
        };
        Err(Error::UnknownRoom { name: name.to_owned(), problem })
    }
}

/// The room's id, if `name` is an id or a link.
pub fn room_id_in(name: &str) -> Option<String> {
    linked_room(name).or_else(|| uuid::Uuid::try_parse(name).is_ok().then(|| name.to_owned()))
}

fn list<'a>(rooms: impl IntoIterator<Item = &'a RoomInfo>) -> String {
    let rooms = rooms.into_iter().take(MAX_LISTED);
    rooms.map(|room| format!("“{}” ({})", room.title, room.id)).collect::<Vec<_>>().join(" or ")
}
