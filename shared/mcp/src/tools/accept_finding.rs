//! `accept_finding`.

use charrette_diagram::names;
use charrette_proto::{
    canvas::v1::{AcceptFindingRequest, Room},
    design::v1::Finding,
};
use serde::Deserialize;

use crate::{call::Call, failure::Result, reply::Reply, request_id, room, text::data::Data};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arguments {
    room: String,
    rule: String,
    reason: String,
    #[serde(default)]
    about: Vec<String>,
}

pub async fn run(call: &Call, arguments: Arguments) -> Result<Reply> {
    let Arguments { room, rule, reason, about } = arguments;
    let room = room::read(call, &room).await?;
    let review = call.client.review(&room.id, "").await?;
    let is_meant = |finding: &Finding| finding.rule == rule && is_about(finding, &about, &room);

    let mut reply = call.reply(&room.id, None);
    if !review.findings.iter().any(is_meant) && review.accepted.iter().any(is_meant) {
        reply.say("That finding is already accepted, so nothing changed.");
        return Ok(reply);
    }
    let version = room.version.to_string();
    let request = AcceptFindingRequest {
        request_id: request_id::of(&[&version, &rule, &reason, &about.join("\n")]),
        room_id: room.id,
        rule,
        ids: about,
        reason,
        ..Default::default()
    };
    let change = call.client.accept_finding(&request).await?;
    reply.say("The finding is accepted, and the reason is recorded as a decision.");
    reply.show(&Data::of(&change.summary));
    Ok(reply)
}

/// Whether each of these names or ids is one of the finding's components.
fn is_about(finding: &Finding, about: &[String], room: &Room) -> bool {
    let nodes: Vec<_> = room.nodes.iter().filter(|node| finding.ids.contains(&node.id)).collect();
    about.iter().all(|name| {
        let key = names::key(name);
        nodes.iter().any(|node| node.id == *name || names::key(&node.label) == key)
    })
}
