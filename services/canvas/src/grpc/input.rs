//! Reading and checking the fields of requests.

use std::fmt::Display;
use std::str::FromStr;

use charrette_auth::User;
use charrette_diagram::limits::{
    self, MAX_ID_CHARS, MAX_LABEL_CHARS, MAX_NODES, MAX_ORIGIN_CHARS, MAX_PROSE_CHARS,
};
use charrette_formats::{ExportFormat, Theme};
use charrette_proto::{
    Reason,
    canvas::v1::{
        AcceptFindingRequest, MemberRole, Presence, SourceFile, UpdatePresenceRequest,
        source_file::Body,
    },
};
use charrette_runtime::input::{RequestKey, named_text, text};
use charrette_runtime::{call, page, status};
use prost::Message;
use tonic::Request;

use crate::error::Result;
use crate::request::Caller;
use crate::rooms::Baseline;
use crate::store::{Idempotency, RoomsAfter};

const MAX_EXTERNAL_ID_CHARS: usize = 200;
const MAX_SOURCE_CHARS: usize = 200;
const MAX_COMMENT_CHARS: usize = 10_000;
const MAX_FILES: usize = 10_000;
const MAX_ROOM_IDS: usize = 500;

/// Splits a request into who is asking about which room, and its message.
pub fn caller<T>(request: Request<T>, room_id: fn(&T) -> &String) -> tonic::Result<(Caller, T)> {
    let caller = Caller::new(call::user(&request)?, room_id(request.get_ref()))?;
    Ok((caller, request.into_inner()))
}

pub fn idempotency(request_id: &str, request: &impl Message) -> tonic::Result<Idempotency> {
    Ok(RequestKey::new(request_id, request)?.map_or(Idempotency::Never, Idempotency::Request))
}

pub fn title(title: &str) -> tonic::Result<()> {
    named_text("title", "the title", title, MAX_LABEL_CHARS)
}

pub fn query(query: &str) -> tonic::Result<()> {
    named_text("query", "the search", query, MAX_LABEL_CHARS)
}

pub fn rooms_after<'a>(order: &str, token: &'a str) -> tonic::Result<RoomsAfter<'a>> {
    match (order, token) {
        ("" | "created", _) => Ok(RoomsAfter::Created(page::id_token(token)?)),
        ("edited", "") => Ok(RoomsAfter::Edited(None)),
        ("edited", _) => {
            let (time, id) = token.split_once('_').unwrap_or_default();
            let last = page::number_token(time)?.zip(page::id_token(id)?);
            Ok(RoomsAfter::Edited(Some(last.ok_or_else(page::bad_token)?)))
        }
        _ => Err(status::invalid_field(
            Reason::InvalidValue,
            "order",
            "order must be created or edited",
        )),
    }
}

/// Without this check, an empty body would empty the room.
pub fn version_to_restore(version: Option<i64>) -> tonic::Result<i64> {
    let missing =
        || status::invalid_field(Reason::InvalidValue, "version", "give the version to restore");
    version.ok_or_else(missing)
}

pub fn comment_text(text: &str) -> tonic::Result<()> {
    if text.trim().is_empty() {
        return Err(status::invalid_field(Reason::InvalidValue, "text", "the comment is empty"));
    }
    named_text("text", "the comment", text, MAX_COMMENT_CHARS)
}

pub fn id(field: &str, id: &str) -> tonic::Result<()> {
    text(field, id, MAX_ID_CHARS)
}

pub fn external_id(external_id: &str) -> tonic::Result<()> {
    text("externalId", external_id, MAX_EXTERNAL_ID_CHARS)
}

pub fn source(source: String) -> tonic::Result<String> {
    text("source", &source, MAX_SOURCE_CHARS).map(|()| source)
}

pub fn page(page: String) -> tonic::Result<String> {
    text("page", &page, MAX_LABEL_CHARS).map(|()| page)
}

pub fn files(files: Vec<SourceFile>) -> tonic::Result<Vec<(String, Vec<u8>)>> {
    if !(1..=MAX_FILES).contains(&files.len()) {
        let message = format!("files must have from 1 to {MAX_FILES} files, not {}", files.len());
        return Err(status::invalid_field(Reason::InvalidValue, "files", message));
    }
    let file = |SourceFile { path, body }| {
        text("path", &path, MAX_ORIGIN_CHARS)?;
        Ok(match body {
            Some(Body::Content(content)) => (path, content),
            Some(Body::Text(text)) => (path, text.into_bytes()),
            None => (path, Vec::new()),
        })
    };
    files.into_iter().map(file).collect()
}

pub fn view(
    view: charrette_view::Request,
    baseline: Option<Baseline>,
) -> Result<charrette_view::Request> {
    if baseline.is_some() && !view.is_empty() {
        let message = "since and against show the changes to the whole design, and take no view";
        return Err(status::invalid_field(Reason::InvalidValue, "view", message).into());
    }
    view.check()?;
    Ok(view)
}

/// The id or the name of a component or group.
pub fn part(field: &str, part: &str) -> tonic::Result<()> {
    text(field, part, MAX_LABEL_CHARS)
}

pub fn acceptance(request: &AcceptFindingRequest) -> tonic::Result<()> {
    if request.ids.len() > MAX_NODES {
        let message = format!("ids is over the limit of {MAX_NODES} ids");
        return Err(status::invalid_field(Reason::InvalidValue, "ids", message));
    }
    request.ids.iter().try_for_each(|id| part("ids", id))?;
    text("rule", &request.rule, MAX_ID_CHARS)?;
    named_text("reason", "the reason", &request.reason, MAX_PROSE_CHARS)
}

pub fn room_ids(room_ids: Vec<String>) -> tonic::Result<Vec<String>> {
    if room_ids.len() > MAX_ROOM_IDS {
        let message = format!("roomIds is over the limit of {MAX_ROOM_IDS} ids");
        return Err(status::invalid_field(Reason::InvalidValue, "roomIds", message));
    }
    Ok(room_ids)
}

/// `None` if no format is named.
pub fn format<F: FromStr<Err: Display>>(name: &str) -> tonic::Result<Option<F>> {
    text("format", name, MAX_ID_CHARS)?;
    let format = (!name.is_empty()).then(|| name.parse::<F>()).transpose();
    format
        .map_err(|cause| status::invalid_field(Reason::UnknownFormat, "format", cause.to_string()))
}

pub fn export_format(name: &str) -> tonic::Result<ExportFormat> {
    Ok(format(name)?.unwrap_or_default())
}

pub fn theme(name: &str) -> tonic::Result<Theme> {
    text("theme", name, MAX_ID_CHARS)?;
    let theme = if name.is_empty() { Ok(Theme::default()) } else { name.parse() };
    theme.map_err(|cause| status::invalid_field(Reason::InvalidValue, "theme", cause.to_string()))
}

pub fn member(user: &str) -> tonic::Result<User> {
    User::new(user)
        .map_err(|cause| status::invalid_field(Reason::InvalidValue, "user", cause.to_string()))
}

/// The id of the last member on the page before, or empty.
pub fn member_token(token: &str) -> tonic::Result<&str> {
    if token.is_empty() || User::new(token).is_ok() { Ok(token) } else { Err(page::bad_token()) }
}

pub fn granted_role(role: MemberRole) -> tonic::Result<MemberRole> {
    match role {
        MemberRole::Editor | MemberRole::Viewer => Ok(role),
        MemberRole::Owner | MemberRole::Unspecified => {
            let message = "role must be MEMBER_ROLE_EDITOR or MEMBER_ROLE_VIEWER";
            Err(status::invalid_field(Reason::InvalidValue, "role", message))
        }
    }
}

pub fn presence(user: &User, request: UpdatePresenceRequest) -> Result<Presence> {
    let UpdatePresenceRequest { client_id, cursor, selection, left, .. } = request;
    text("clientId", &client_id, MAX_ID_CHARS)?;
    selection.iter().try_for_each(|id| text("selection", id, MAX_ID_CHARS))?;
    if let Some(cursor) = cursor {
        limits::check_coordinate("cursor.x", cursor.x)?;
        limits::check_coordinate("cursor.y", cursor.y)?;
    }
    Ok(Presence { user: user.to_string(), client_id, cursor, selection, left })
}
