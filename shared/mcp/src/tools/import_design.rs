//! `import_design`.

mod upload;

use std::collections::HashSet;

use charrette_proto::canvas::v1::{Action, Difference, Room, ScanFilesRequest, ScanFilesResponse};
use serde::Deserialize;

use self::upload::Input;
use crate::{
    call::Call,
    failure::{Failure, Result},
    reply::Reply,
    room::{NewRoom, Target},
    text::data::Data,
};

pub const WITHOUT_FILES: &str = "Draws a diagram or deployment file in a room at once, with no \
    plan. Importing the same source again updates what came from it, removes what has gone from \
    it, and keeps people's edits. This server cannot read your files, so send the contents.";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Arguments {
    room: String,
    title: String,
    text: String,
    path: String,
    source: String,
    page: Option<Page>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a page's name or number")]
enum Page {
    Name(String),
    Number(u32),
}

pub async fn run(call: &Call, arguments: Arguments) -> Result<Reply> {
    let Arguments { room, title, text, path, source, page } = arguments;
    let page = page.map_or_else(String::new, |page| match page {
        Page::Name(name) => name,
        Page::Number(number) => number.to_string(),
    });
    let input = Input::choose(call, text, &path)?;
    let new = NewRoom {
        title: &title,
        subject: &input.name(),
        is_provisional: input.is_text(),
        key: &format!("import {source} {page} {}", input.identity()),
        reuse_for: i64::MAX,
    };
    let target = Target::open(call, &room, new).await?;

    call.report("Importing").await;
    let imported = import(call, &target.room, input, source, page).await;
    if imported.is_err() {
        target.abandon(call).await;
    }
    imported
}

async fn import(
    call: &Call,
    room: &Room,
    input: Input,
    source: String,
    page: String,
) -> Result<Reply> {
    let is_unnamed = input.is_text() && source.is_empty();
    let upload = input.prepare(source, room.clone()).await?;
    let mut request = ScanFilesRequest {
        room_id: room.id.clone(),
        files: vec![upload.file],
        source: upload.source,
        page,
        // An update that finds nothing new changes nothing, which makes a repeat safe.
        sync: true,
        ..Default::default()
    };
    if is_unnamed && room.nodes.iter().any(|node| node.origin.is_some()) {
        request.dry_run = true;
        let difference = call.client.scan_files(&request).await?.difference.unwrap_or_default();
        if let Some(source) = mostly_removed(room, &difference) {
            return Err(Failure::caused_by(
                &format!("this would remove most of what came from the source `{source}`"),
                "Nothing was changed. To add this diagram beside the earlier one, give it a new \
                 `source`. To replace the earlier one, give that source's name.",
            ));
        }
        request.dry_run = false;
    }
    let response = call.client.scan_files(&request).await?;
    Ok(describe(call, room, response, upload.warnings))
}

/// The source that would lose over half of its components. Two texts in one format share a source
/// by default, and may have nothing to do with each other.
fn mostly_removed<'a>(room: &'a Room, difference: &Difference) -> Option<&'a str> {
    let removals = difference.changes.iter().filter(|change| change.action() == Action::Removed);
    let removed: HashSet<_> = removals.map(|change| &change.id).collect();
    let nodes = room.nodes.iter();
    let imported = nodes.filter_map(|node| Some((&node.origin.as_ref()?.source, &node.id)));
    let (source, _) = imported.clone().find(|(_, id)| removed.contains(id))?;
    let own = imported.filter(|(other, _)| *other == source);
    let lost = own.clone().filter(|(_, id)| removed.contains(id)).count();
    (2 * lost > own.count()).then_some(source)
}

fn describe(
    call: &Call,
    before: &Room,
    response: ScanFilesResponse,
    mut warnings: Vec<String>,
) -> Reply {
    let (change, difference) =
        (response.change.unwrap_or_default(), response.difference.unwrap_or_default());
    warnings.extend(change.warnings);
    let (removed, others): (Vec<_>, Vec<_>) =
        difference.changes.into_iter().partition(|change| change.action() == Action::Removed);

    let (mut reply, mut data) = (call.reply(&before.id, None), Data::default());
    if change.id.is_empty() {
        reply.say(
            "Nothing changed: the room already has all that is new in this source. What was \
             removed from the room on purpose stays out.",
        );
    } else {
        reply.say("Imported. Call read_design to see the result.");
        data.line(&difference.summary);
    }
    data.list("Removed", removed.into_iter().map(|change| change.text).collect());
    if !before.nodes.is_empty() {
        data.list("Added or changed", others.into_iter().map(|change| change.text).collect());
    }
    data.list("Warnings", warnings);
    data.list(
        &format!("Pages (number {} was read; choose with `page`)", response.page),
        response.pages,
    );
    reply.show(&data);
    reply
}
