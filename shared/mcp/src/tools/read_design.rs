//! `read_design`.

use charrette_client::Thread;
use charrette_diagram::document::{same_title, titled};
use charrette_proto::{Reason, canvas::v1::Room};
use serde::Deserialize;

use crate::{
    call::Call,
    conversation::Sessions,
    failure::{Failure, Result},
    reply::Reply,
    room,
    text::{
        data::Data,
        design::{self, Activity, Detail},
        hand_edits, threads,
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
    let open = match view {
        "" | "full" | "comments" if !is_saved => open_threads(call, &room.id).await?,
        _ => Vec::new(),
    };
    let (data, detail) = match view {
        "" => design::concise(&room, &activity(call, &room, &open).await?),
        "full" if !is_saved => design::full(&room, &activity(call, &room, &open).await?),
        "comments" if !is_saved => {
            let people = call.client.people(open.iter().flat_map(Thread::users).collect()).await?;
            (threads::whole(&room, &open, &people), Detail::Whole)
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
    match (view, open.is_empty()) {
        ("comments", true) if !is_saved => reply.say("No comment thread is open."),
        ("" | "full", false) => reply.say("The view `comments` has the open threads in full."),
        _ => {}
    }
    if waiting.is_some() {
        reply.say("A plan awaits approval, and is not part of the above.");
    }
    Ok(reply)
}

async fn open_threads(call: &Call, room_id: &str) -> Result<Vec<Thread>> {
    match call.client.comments(room_id, Some(false)).await {
        // A server of an earlier release has no comments.
        Err(error) if error.is_for(Reason::NoSuchRoute) => Ok(Vec::new()),
        comments => Ok(Thread::all_in(comments?)),
    }
}

async fn activity(call: &Call, room: &Room, open: &[Thread]) -> Result<Activity> {
    let hand_edits = hand_edits::list(&call.client.latest_changes(&room.id).await?);
    Ok(Activity { hand_edits, threads: threads::openings(room, open) })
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
