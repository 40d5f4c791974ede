//! `review_design`.

use serde::Deserialize;

use crate::{call::Call, failure::Result, reply::Reply, room, text::review};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arguments {
    room: String,
    #[serde(default)]
    without: String,
}

pub async fn run(call: &Call, Arguments { room, without }: Arguments) -> Result<Reply> {
    let (room, without) = (room::read(call, &room).await?, without.trim());
    let review = call.client.review(&room.id, without).await?;

    let mut reply = call.reply(&room.id, None);
    reply.say(&review::verdict(&room, &review));
    reply.show(&review::describe(&room, &review, without));
    if !review.findings.is_empty() {
        reply.say("Mend each with propose_change, or keep it with accept_finding and a reason.");
    }
    Ok(reply)
}
