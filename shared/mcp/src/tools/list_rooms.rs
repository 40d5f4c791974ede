//! `list_rooms`.

use std::cmp::Reverse;

use charrette_diagram::count;
use charrette_proto::canvas::v1::{MemberRole, RoomInfo};
use serde::Deserialize;

use crate::{
    call::Call,
    failure::Result,
    reply::Reply,
    text::{data::Data, shorten},
};

const MAX_ROOMS: usize = 50;
const MAX_TITLE_CHARS: usize = 120;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arguments {
    #[serde(default)]
    query: String,
}

pub async fn run(call: &Call, Arguments { query }: Arguments) -> Result<Reply> {
    let mut rooms = call.client.search_rooms(query.trim()).await?;
    rooms.sort_by_key(|room| Reverse(room.updated_at));

    let mut data = Data::default();
    rooms.iter().take(MAX_ROOMS).for_each(|room| data.line(&describe(room)));
    let mut reply = Reply::default();
    reply.show(&data);
    reply.say(&match rooms.len() {
        0 if query.trim().is_empty() => {
            "There are no rooms yet. propose_change or import_design with no `room` makes one."
                .into()
        }
        0 => "No room's title holds that text. Leave `query` out to list them all.".into(),
        1..=MAX_ROOMS => format!("A room's link is {}.", call.link("ID")),
        all => format!("These are the latest {MAX_ROOMS} of {all}. Find the others with `query`."),
    });
    Ok(reply)
}

fn describe(room: &RoomInfo) -> String {
    let (title, size) = (shorten(&room.title, MAX_TITLE_CHARS), room.node_count as usize);
    let access = if room.role() == MemberRole::Viewer { ", view only" } else { "" };
    format!("- {}: {title} ({}{access})", room.id, count(size, "component"))
}
