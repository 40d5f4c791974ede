//! The addresses of rooms in the web app.

use reqwest::Url;

const ROOMS: &str = "rooms";

/// The page of a room on this server, without any password that the server's address holds.
pub fn room_link(server: &Url, room_id: &str) -> String {
    let origin = server.origin().ascii_serialization();
    format!("{origin}{}/{ROOMS}/{room_id}", server.path().trim_end_matches('/'))
}

/// The id of the room whose page this is.
pub fn linked_room(link: &str) -> Option<String> {
    let url = Url::parse(link).ok()?;
    let mut after_rooms = url.path_segments()?.skip_while(|segment| *segment != ROOMS).skip(1);
    after_rooms.next().filter(|id| !id.is_empty()).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_keeps_the_server_s_path_and_drops_its_password() {
        let server = "https://ada:secret@example.com/design/?x=1".parse().unwrap();
        assert_eq!(room_link(&server, "r1"), "https://example.com/design/rooms/r1");
    }

    #[test]
    fn a_link_names_its_room_whatever_follows() {
        let id = linked_room("http://localhost:7420/rooms/r1/?view=overview");
        assert_eq!(id.as_deref(), Some("r1"));
        assert_eq!(linked_room("http://localhost:7420/rooms/"), None);
        assert_eq!(linked_room("Hotel rooms"), None);
    }
}
