//! Creating, reading, changing and deleting sessions.

use charrette_auth::User;
use charrette_proto::{session::v1::*, storage::v1::Conversation, time::now_millis};
use charrette_runtime::{
    id,
    input::{self, RequestKey},
    page::{self, PageSize},
    status,
};

use super::{Api, require_editor};
use crate::{
    error::{Error, Result},
    rules::transcript,
    store::{SessionRecord, TurnRecord},
};

const MAX_TITLE_CHARS: usize = 500;
const LATEST_MESSAGES: u32 = 100;

pub async fn create(
    api: &Api,
    user: User,
    request: CreateSessionRequest,
) -> Result<CreateSessionResponse> {
    input::text("title", &request.title, MAX_TITLE_CHARS)?;
    let key = RequestKey::new(&request.request_id, &request)?;
    let access = api.rooms.access(&user, &request.room_id).await?;

    let now = now_millis();
    let session = SessionRecord {
        id: id::new(),
        room_id: request.room_id,
        user,
        title: request.title,
        allow_edits: request.allow_edits,
        conversation: Conversation::default(),
        created_at: now,
        updated_at: now,
        latest_turn: None,
    };
    let allowed = require_editor(&access);
    if allowed.is_ok() && api.store.insert_session(&session, key.as_ref()).await? {
        return Ok(CreateSessionResponse { session: Some(session.into_proto(Vec::new())) });
    }

    if let Some(key) = &key
        && let Some((first, digest)) =
            api.store.session_by_request(&session.room_id, &session.user, &key.id).await?
    {
        key.check_repeat(&digest)?;
        return Ok(CreateSessionResponse { session: Some(with_messages(api, first).await?) });
    }
    allowed?;
    Err(status::storage("a session was deleted while its creation was being repeated").into())
}

pub async fn get(api: &Api, user: User, request: GetSessionRequest) -> Result<GetSessionResponse> {
    let (session, _) = api.open(&user, &request.session_id).await?;
    Ok(GetSessionResponse { session: Some(with_messages(api, session).await?) })
}

pub async fn list(
    api: &Api,
    user: User,
    request: ListSessionsRequest,
) -> Result<ListSessionsResponse> {
    let (size, before) = (PageSize::new(request.page_size), page::id_token(&request.page_token)?);
    api.rooms.access(&user, &request.room_id).await?;

    let records = api.store.sessions(&request.room_id, &user, before, size.limit()).await?;
    let mut sessions = records.into_iter().map(|record| record.into_proto(Vec::new())).collect();
    let next_page_token = size.cut(&mut sessions, |session: &Session| session.id.clone());
    Ok(ListSessionsResponse { sessions, next_page_token })
}

pub async fn update(
    api: &Api,
    user: User,
    request: UpdateSessionRequest,
) -> Result<UpdateSessionResponse> {
    input::text("title", request.title(), MAX_TITLE_CHARS)?;
    let (SessionRecord { id, .. }, _) = api.open(&user, &request.session_id).await?;

    api.store.update_session(&id, request.title, request.allow_edits, now_millis()).await?;
    let updated = api.store.session(&id).await?.ok_or(Error::SessionNotFound)?;
    Ok(UpdateSessionResponse { session: Some(with_messages(api, updated).await?) })
}

pub async fn delete(
    api: &Api,
    user: User,
    request: DeleteSessionRequest,
) -> Result<DeleteSessionResponse> {
    let (session, _) = api.open(&user, &request.session_id).await?;
    api.store.delete_session(&session.id).await?;
    if let Some(turn) = session.active_turn() {
        api.events.turn_ended(&turn.id);
    }
    api.events.session_changed(&session.id);
    Ok(DeleteSessionResponse {})
}

pub async fn messages(
    api: &Api,
    user: User,
    request: ListMessagesRequest,
) -> Result<ListMessagesResponse> {
    let size = PageSize::new(request.page_size);
    let after = page::number_token(&request.page_token)?.unwrap_or(0);
    let (session, _) = api.open(&user, &request.session_id).await?;

    let mut messages = messages_after(api, &session.id, after, size.limit()).await?;
    let next_page_token = size.cut(&mut messages, |message| message.cursor.to_string());
    Ok(ListMessagesResponse { messages, next_page_token })
}

/// At least `count` messages after `cursor`, if there are that many.
pub async fn messages_after(
    api: &Api,
    session_id: &str,
    cursor: i64,
    count: i64,
) -> Result<Vec<Message>> {
    let first = transcript::first_turn_after(cursor.max(0));
    let turns = api.store.turns(session_id, first..=first + count / 2).await?;
    let messages = turns.into_iter().flat_map(TurnRecord::into_messages);
    Ok(messages.filter(|message| message.cursor > cursor).collect())
}

async fn with_messages(api: &Api, session: SessionRecord) -> Result<Session> {
    let (cursor, count) = (session.cursor(), i64::from(LATEST_MESSAGES));
    let mut messages = messages_after(api, &session.id, cursor - count, count).await?;
    // A reply stored since the session was read would run ahead of its state and cursor.
    messages.retain(|message| message.cursor <= cursor);
    // When the byte cap bites, the oldest go.
    messages.reverse();
    PageSize::new(LATEST_MESSAGES).cut(&mut messages, |_| String::new());
    messages.reverse();
    Ok(session.into_proto(messages))
}
