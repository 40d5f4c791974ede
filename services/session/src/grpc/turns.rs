//! Starting, awaiting, reading and cancelling turns.

use std::time::Duration;

use charrette_auth::User;
use charrette_proto::{
    canvas::v1::GetAccessResponse,
    session::v1::{start_turn_request::Input, *},
    storage::v1::Progress,
    time::{now_millis, timestamp},
};
use charrette_runtime::{
    id,
    input::{self, RequestKey},
    page::{self, PageSize},
};
use charrette_telemetry::propagation;
use tokio::time::timeout;

use super::{Api, require_editor};
use crate::{
    error::{Error, Result},
    events::TurnEvents,
    rules::{self, Admitted, Standing, transcript},
    store::{SessionRecord, TurnRecord, TurnState},
};

const MAX_MESSAGE_CHARS: usize = 32_000;
const MAX_ID_CHARS: usize = 200;
/// Hints can be lost, so whoever waits also looks for themselves.
const POLL_INTERVAL: Duration = Duration::from_secs(2);

pub async fn start(
    api: &Api,
    user: User,
    mut request: StartTurnRequest,
) -> Result<StartTurnResponse> {
    check_text(request.input.as_ref())?;
    // A repeat may wait where the first call did not.
    let wait = std::mem::take(&mut request.wait);
    let key = RequestKey::new(&request.request_id, &request)?;
    let (session, access) = api.open(&user, &request.session_id).await?;

    let turn_id = id::new();
    let events = api.events.of_turn(&turn_id);
    let turn = match accept(api, session, &access, turn_id, &request, key.clone()).await {
        Ok(turn) if wait => settled(api, turn, events).await?,
        Ok(turn) => turn,
        // A repeat is always refused, by a guard or by its key, so only now need it be looked up.
        Err(refusal) => {
            let Some(key) = key else { return Err(refusal) };
            let first = api.store.turn_by_request(&request.session_id, &key.id).await?;
            let (first, digest) = first.ok_or(refusal)?;
            key.check_repeat(&digest)?;
            read(api, &first.session_id, &first.id, wait).await?
        }
    };
    Ok(StartTurnResponse { turn: Some(turn) })
}

fn check_text(input: Option<&Input>) -> tonic::Result<()> {
    match input {
        Some(Input::Message(typed)) => input::text("message.text", &typed.text, MAX_MESSAGE_CHARS),
        Some(Input::Answers(given)) => given.answers.iter().try_for_each(|answer| {
            input::text("answers.answers.questionId", &answer.question_id, MAX_ID_CHARS)?;
            input::text("answers.answers.answer", &answer.answer, MAX_MESSAGE_CHARS)
        }),
        Some(Input::Skip(_) | Input::Generate(_)) | None => Ok(()),
    }
}

async fn accept(
    api: &Api,
    session: SessionRecord,
    access: &GetAccessResponse,
    turn_id: String,
    request: &StartTurnRequest,
    key: Option<RequestKey>,
) -> Result<Turn> {
    require_editor(access)?;
    let standing = Standing {
        conversation: &session.conversation,
        allow_edits: session.allow_edits,
        has_turns: session.latest_turn.is_some(),
        turn_running: session.active_turn().is_some(),
        room_version: access.version,
    };
    let Admitted { message, expected_version } = rules::admit(standing, request.input.as_ref())?;

    let number = session.turn_count() + 1;
    let draws = message.input() == InputKind::Generate;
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
        progress: Progress { expected_version, ..Progress::default() },
        reply: None,
        traceparent: propagation::traceparent(&tracing::Span::current()),
    };
    // The limit guards model quota, and drawing uses none.
    let limit = api.max_turns_per_user.filter(|_| !draws);
    api.runner.start(session, turn.clone(), key, limit).await?;
    Ok(turn.into())
}

pub async fn get(api: &Api, user: User, request: GetTurnRequest) -> Result<GetTurnResponse> {
    let (session, _) = api.open(&user, &request.session_id).await?;
    Ok(GetTurnResponse {
        turn: Some(read(api, &session.id, &request.turn_id, request.wait).await?),
    })
}

pub async fn list(api: &Api, user: User, request: ListTurnsRequest) -> Result<ListTurnsResponse> {
    let size = PageSize::new(request.page_size);
    let after = page::number_token(&request.page_token)?.unwrap_or(0).max(0);
    let (session, _) = api.open(&user, &request.session_id).await?;

    let numbers = after.saturating_add(1)..=after.saturating_add(size.limit());
    let records = api.store.turns(&session.id, numbers).await?;
    let mut turns: Vec<Turn> = records.into_iter().map(Turn::from).collect();
    let more = !size.cut(&mut turns, |turn| turn.id.clone()).is_empty();
    let next_page_token = if more { (after + turns.len() as i64).to_string() } else { "".into() };
    Ok(ListTurnsResponse { turns, next_page_token })
}

pub async fn cancel(
    api: &Api,
    user: User,
    request: CancelTurnRequest,
) -> Result<CancelTurnResponse> {
    let (session, _) = api.open(&user, &request.session_id).await?;
    let turn = find(api, &session.id, &request.turn_id).await?;
    Ok(CancelTurnResponse { turn: Some(api.runner.cancel(&session, turn).await?) })
}

async fn read(api: &Api, session_id: &str, turn_id: &str, wait: bool) -> Result<Turn> {
    let events = api.events.of_turn(turn_id);
    let turn = find(api, session_id, turn_id).await?.into();
    if wait { settled(api, turn, events).await } else { Ok(turn) }
}

async fn find(api: &Api, session_id: &str, turn_id: &str) -> Result<TurnRecord> {
    if !id::is_well_formed(turn_id) {
        return Err(Error::TurnNotFound);
    }
    api.store.turn(session_id, turn_id).await?.ok_or(Error::TurnNotFound)
}

/// Waits for `turn` to settle. `events` must have been subscribed to before it was read.
async fn settled(api: &Api, mut turn: Turn, mut events: TurnEvents) -> Result<Turn> {
    while turn.status() == TurnStatus::Running {
        turn = match timeout(POLL_INTERVAL, events.ended()).await {
            Ok(Some(settled)) => settled,
            Err(_) if api.runner.is_running(&turn.id) => turn,
            Ok(None) | Err(_) => find(api, &turn.session_id, &turn.id).await?.into(),
        };
    }
    Ok(turn)
}
