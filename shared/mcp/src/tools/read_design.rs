//! `read_design`.

use charrette_diagram::document::{same_title, titled};
use charrette_proto::canvas::v1::Room;
use serde::Deserialize;

use crate::{
    call::Call,
    conversation::Sessions,
    failure::{Failure, Result},
    reply::Reply,
    room,
    text::{
        data::Data,
        design::{self, Detail},
        hand_edits,
    },
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arguments {
    room: String,
    #[serde(default)]
    view: String,
}

pub async fn run(call: &Call, Arguments { room, view }: Arguments) -> Result<Reply> {
    let room = room::read(call, &room).await?;
    let sessions = Sessions::of(call, &room.id).await?;
    let waiting = sessions.ours().find_map(|session| session.undrawn_plan.as_ref());
    let mut reply = call.reply(&room.id, waiting.map(|plan| plan.id.as_str()));

    let view = view.trim();
    let is_saved = room.views.iter().any(|saved| same_title(&saved.title, view));
    let (data, detail) = match view {
        "" => {
            design::concise(&room, &hand_edits::list(&call.client.latest_changes(&room.id).await?))
        }
        "full" if !is_saved => {
            design::full(&room, &hand_edits::list(&call.client.latest_changes(&room.id).await?))
        }
        "document" if !is_saved => design::document(&room),
        _ => match view.strip_prefix("section:").filter(|_| !is_saved) {
            Some(title) => (section(&room, title)?, Detail::Whole),
            None => design::view(&call.client.view(&room.id, view).await?.room.unwrap_or_default()),
        },
    };
    reply.show(&data);
    if let Some(rest) = detail.where_to_read_on() {
        reply.say(rest);
    }
    if waiting.is_some() {
        reply.say("A plan awaits approval, and is not part of the above.");
    }
    Ok(reply)
}

fn section(room: &Room, title: &str) -> Result<Data> {
    let mut data = Data::default();
    let Some(section) = titled(&room.sections, title.trim()) else {
        data.list("Sections", room.sections.iter().map(|it| it.title.clone()).collect());
        let mut failure = Failure::new("No section has that title. Give one that the room has.");
        failure.0.show(&data);
        return Err(failure);
    };
    data.line(&format!("Section {}:", section.title));
    data.text("", &section.text);
    Ok(data)
}
