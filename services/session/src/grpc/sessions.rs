//! Creating, reading, changing and deleting sessions.

use charrette_auth::User;
use charrette_proto::{
    session::v1::*, storage::v1::ConversationState, stored_format, time::now_millis,
};
use charrette_runtime::{
    id,
    input::{self, RequestKey},
    page::{self, PageSize},
    status,
};

use super::{Sessions, require_editor};
use crate::{
    error::{Error, Result},
    rules::transcript,
    store::{SessionRecord, TurnRecord},
};

const MAX_TITLE_CHARS: usize = 500;
const LATEST_MESSAGES: u32 = 100;

pub async fn create(
    service: &Sessions,
    user: User,
    request: CreateSessionRequest,
) -> Result<CreateSessionResponse> {
    input::named_text("title", "the title", &request.title, MAX_TITLE_CHARS)?;
    let key = RequestKey::new(&request.request_id, &request)?;
    let access = service.rooms.access(&user, &request.room_id).await?;

    let now = now_millis();
    let session = SessionRecord {
        id: id::new(),
        room_id: request.room_id,
        user,
        title: request.title,
        allow_edits: request.allow_edits,
        conversation: ConversationState::default(),
        format: stored_format::FIRST,
        created_at: now,
        updated_at: now,
        latest_turn: None,
    };
    // A repeated request gets its first result, even if the user has since become a viewer.
    let allowed = require_editor(&access);
    if allowed.is_ok() && service.store.insert_session(&session, key.as_ref()).await? {
        return Ok(CreateSessionResponse { session: Some(session.into_proto(Vec::new())) });
    }

    if let Some(key) = &key
        && let Some((first, digest)) =
            service.store.session_by_request(&session.room_id, &session.user, &key.id).await?
    {
        key.check_repeat(&digest)?;
        return Ok(CreateSessionResponse { session: Some(with_messages(service, first).await?) });
    }
    allowed?;
    Err(status::storage("a session was deleted while its creation was being repeated").into())
}

pub async fn get(
    service: &Sessions,
    user: User,
    request: GetSessionRequest,
) -> Result<GetSessionResponse> {
    let (session, _) = service.authorize(&user, &request.session_id).await?;
    Ok(GetSessionResponse { session: Some(with_messages(service, session).await?) })
}

pub async fn list(
    service: &Sessions,
    user: User,
    request: ListSessionsRequest,
) -> Result<ListSessionsResponse> {
    let (size, before) = (PageSize::new(request.page_size), page::id_token(&request.page_token)?);
    service.rooms.access(&user, &request.room_id).await?;

    let records = service.store.sessions(&request.room_id, &user, before, size.limit()).await?;
    let mut sessions = records.into_iter().map(|record| record.into_proto(Vec::new())).collect();
    let next_page_token = size.cut(&mut sessions, |session: &Session| session.id.clone());
    Ok(ListSessionsResponse { sessions, next_page_token })
}

pub async fn update(
    service: &Sessions,
    user: User,
    request: UpdateSessionRequest,
) -> Result<UpdateSessionResponse> {
    input::named_text("title", "the title", request.title(), MAX_TITLE_CHARS)?;
    let (SessionRecord { id, .. }, _) = service.authorize(&user, &request.session_id).await?;

    service.store.update_session(&id, request.title, request.allow_edits, now_millis()).await?;
    service.events.session_changed(&id);
    let updated = service.store.session(&id).await?.ok_or(Error::SessionNotFound)?;
    Ok(UpdateSessionResponse { session: Some(with_messages(service, updated).await?) })
}

pub async fn delete(
    service: &Sessions,
    user: User,
    request: DeleteSessionRequest,
) -> Result<DeleteSessionResponse> {
    let session = service.own_session(&user, &request.session_id).await?;
    service.store.delete_session(&session.id).await?;
    if let Some(turn) = session.active_turn() {
        service.events.turn_ended(&turn.id);
    }
    service.events.session_changed(&session.id);
    Ok(DeleteSessionResponse {})
}

pub async fn messages(
    service: &Sessions,
    user: User,
    request: ListMessagesRequest,
) -> Result<ListMessagesResponse> {
    let size = PageSize::new(request.page_size);
    let after = page::number_token(&request.page_token)?.unwrap_or(0);
    let (session, _) = service.authorize(&user, &request.session_id).await?;

    let mut messages = messages_after(service, &session.id, after, size.limit()).await?;
    let next_page_token = size.cut(&mut messages, |message| message.cursor.to_string());
    Ok(ListMessagesResponse { messages, next_page_token })
}

/// At least `count` messages after `cursor`, if there are that many.
pub async fn messages_after(
    service: &Sessions,
    session_id: &str,
    cursor: i64,
    count: i64,
) -> Result<Vec<Message>> {
    let first = transcript::first_turn_after(cursor.max(0));
    let turns = service.store.turns(session_id, first..=first + count / 2).await?;
    let messages = turns.into_iter().flat_map(TurnRecord::into_messages);
    Ok(messages.filter(|message| message.cursor > cursor).collect())
}

async fn with_messages(service: &Sessions, session: SessionRecord) -> Result<Session> {
    let (cursor, count) = (session.cursor(), i64::from(LATEST_MESSAGES));
    let mut messages = messages_after(service, &session.id, cursor - count, count).await?;
    // Leave out a reply that was stored after `session` was read, so that the two agree.
    messages.retain(|message| message.cursor <= cursor);
    // `cut` drops from the end to fit its byte limit, and the newest messages must stay.
    messages.reverse();
    PageSize::new(LATEST_MESSAGES).cut(&mut messages, |_| String::new());
    messages.reverse();
    Ok(session.into_proto(messages))
}
