//! Starting, awaiting, reading and cancelling turns.

use std::time::Duration;

use charrette_auth::User;
use charrette_proto::{
    canvas::v1::GetAccessResponse,
    session::v1::*,
    storage::v1::Progress,
    stored_format,
    time::{now_millis, timestamp},
};
use charrette_runtime::{
    id,
    input::RequestKey,
    page::{self, PageSize},
};
use charrette_telemetry::propagation;
use tokio::time::timeout;

use super::{Sessions, input, require_editor};
use crate::{
    error::{Error, Result},
    events::TurnEvents,
    rules::{self, Admitted, SessionState, transcript},
    store::{SessionRecord, TurnRecord, TurnState},
};

/// A notice can be lost, so a waiting call also reads the database this often.
const POLL_INTERVAL: Duration = Duration::from_secs(2);

pub async fn start(
    service: &Sessions,
    user: User,
    mut request: StartTurnRequest,
) -> Result<StartTurnResponse> {
    input::check(&request)?;
    // `wait` is left out of the key, so that a repeat may set it differently.
    let wait = std::mem::take(&mut request.wait);
    let key = RequestKey::new(&request.request_id, &request)?;
    let (session, access) = service.authorize(&user, &request.session_id).await?;

    let turn_id = id::new();
    let events = service.events.of_turn(&turn_id);
    let turn = match accept(service, session, &access, turn_id, &request, key.clone()).await {
        Ok(turn) if wait => wait_until_settled(service, turn, events).await?,
        Ok(turn) => turn,
        // A repeated request always fails above, on a rule or on its duplicate request id. Looking
        // for the first turn only here saves new requests a query.
        Err(refusal) => {
            let Some(key) = key else { return Err(refusal) };
            let first = service.store.turn_by_request(&request.session_id, &key.id).await?;
            let (first, digest) = first.ok_or(refusal)?;
            key.check_repeat(&digest)?;
            read(service, &first.session_id, &first.id, wait).await?
        }
    };
    Ok(StartTurnResponse { turn: Some(turn) })
}

async fn accept(
    service: &Sessions,
    session: SessionRecord,
    access: &GetAccessResponse,
    turn_id: String,
    request: &StartTurnRequest,
    key: Option<RequestKey>,
) -> Result<Turn> {
    require_editor(access)?;
    if session.format > stored_format::LATEST {
        return Err(Error::NewerFormat);
    }
    let state = SessionState {
        conversation: &session.conversation,
        allow_edits: session.allow_edits,
        has_turns: session.latest_turn.is_some(),
        turn_running: session.active_turn().is_some(),
        room_version: access.version,
    };
    let admitted = rules::admit(state, request.input.as_ref())?;
    let format = admitted.format().max(session.format);
    let Admitted { message, expected_version, proposal } = admitted;

    let number = session.turn_count() + 1;
    let draws = message.input() == InputKind::Generate;
    let calls_agent = !draws && message.input() != InputKind::Discard;
    let input = Message {
        id: id::new(),
        turn_id: turn_id.clone(),
        cursor: transcript::input_cursor(number),
        created_at: Some(timestamp(now_millis())),
        ..message
    };
    let turn = TurnRecord {
        id: turn_id,
        session_id: session.id.clone(),
        number,
        state: if draws { TurnState::Drawing } else { TurnState::Running },
        input,
        progress: Progress {
            expected_version,
            proposal,
            client_id: request.client_id.clone(),
            ..Progress::default()
        },
        reply: None,
        traceparent: propagation::traceparent(&tracing::Span::current()),
        format,
    };
    // The limit guards the agent and its model quota.
    let limit = service.max_turns_per_user.filter(|_| calls_agent);
    service.runner.start(session, turn.clone(), key, limit).await?;
    Ok(turn.into())
}

pub async fn get(
    service: &Sessions,
    user: User,
    request: GetTurnRequest,
) -> Result<GetTurnResponse> {
    let (session, _) = service.authorize(&user, &request.session_id).await?;
    Ok(GetTurnResponse {
        turn: Some(read(service, &session.id, &request.turn_id, request.wait).await?),
    })
}

pub async fn list(
    service: &Sessions,
    user: User,
    request: ListTurnsRequest,
) -> Result<ListTurnsResponse> {
    let size = PageSize::new(request.page_size);
    let after = page::number_token(&request.page_token)?.unwrap_or(0).max(0);
    let (session, _) = service.authorize(&user, &request.session_id).await?;

    let numbers = after.saturating_add(1)..=after.saturating_add(size.limit());
    let records = service.store.turns(&session.id, numbers).await?;
    let mut turns: Vec<Turn> = records.into_iter().map(Turn::from).collect();
    let more = !size.cut(&mut turns, |turn| turn.id.clone()).is_empty();
    let next_page_token = if more { (after + turns.len() as i64).to_string() } else { "".into() };
    Ok(ListTurnsResponse { turns, next_page_token })
}

pub async fn cancel(
    service: &Sessions,
    user: User,
    request: CancelTurnRequest,
) -> Result<CancelTurnResponse> {
    let (session, _) = service.authorize(&user, &request.session_id).await?;
    let turn = find(service, &session.id, &request.turn_id).await?;
    Ok(CancelTurnResponse { turn: Some(service.runner.cancel(&session, turn).await?) })
}

async fn read(service: &Sessions, session_id: &str, turn_id: &str, wait: bool) -> Result<Turn> {
    let events = service.events.of_turn(turn_id);
    let turn = find(service, session_id, turn_id).await?.into();
    if wait { wait_until_settled(service, turn, events).await } else { Ok(turn) }
}

async fn find(service: &Sessions, session_id: &str, turn_id: &str) -> Result<TurnRecord> {
    if !id::is_well_formed(turn_id) {
        return Err(Error::TurnNotFound);
    }
    service.store.turn(session_id, turn_id).await?.ok_or(Error::TurnNotFound)
}

/// Waits for `turn` to settle. `events` must have been subscribed to before it was read.
async fn wait_until_settled(
    service: &Sessions,
    mut turn: Turn,
    mut events: TurnEvents,
) -> Result<Turn> {
    while turn.status() == TurnStatus::Running {
        turn = match timeout(POLL_INTERVAL, events.ended()).await {
            Ok(Some(settled)) => settled,
            Err(_) if service.runner.is_running(&turn.id) => turn,
            Ok(None) | Err(_) => find(service, &turn.session_id, &turn.id).await?.into(),
        };
    }
    Ok(turn)
}
