//! Version 0.1.0 cannot strip a waiting plan. These tests replay its statements word for word; the
//! canvas's own tests do the same for rooms.

use charrette_proto::stored_format;
use charrette_stand_in::{Reply, StandIn};
use charrette_store::{Database, Schema, testing::TestDatabase};
use charrette_suite::{Chat, Setup, Suite, patiently};
use serde_json::json;

const START_TURN: &str = "INSERT INTO session_turns (session_id, number, id, user_id, state, \
    input, progress, traceparent, request_id, request_digest, lease_token, lease_until, \
    deadline_at) \
    SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, now_ms + $12, now_ms + $13 \
    FROM session_clock WHERE $14 IS NULL OR $14 > \
    (SELECT count(*) FROM session_turns WHERE user_id = $4 AND state <> 'settled')";
const WRITE_CONVERSATION: &str = "UPDATE session_sessions SET \
    conversation = coalesce($2, conversation), updated_at = $3, \
    title = coalesce(nullif(title, ''), $4) WHERE id = $1";
const SETTLE_TURN: &str = "UPDATE session_turns SET state = 'settled', reply = $2, progress = $3, \
    lease_token = NULL, lease_until = NULL \
    WHERE id = $1 AND (lease_token = $4 OR ($4 IS NULL AND state = 'running'))";
const CLAIM_TURN: &str = "UPDATE session_turns SET lease_token = $2, \
    lease_until = (SELECT now_ms FROM session_clock) + $3, \
    resumes = resumes + CASE WHEN lease_token IS NULL THEN 0 ELSE 1 END \
    WHERE id = $1 AND lease_until < (SELECT now_ms FROM session_clock) \
    RETURNING session_id, resumes, deadline_at - (SELECT now_ms FROM session_clock)";
const HOUR_MS: i64 = 3_600_000;

/// A session replica of the release, on the suite's database.
struct Released {
    database: Database,
    _files: TestDatabase,
}

impl Released {
    async fn beside(setup: Setup) -> (Self, Suite) {
        let files = TestDatabase::new().await.unwrap();
        let setup = setup
            .env("CHARRETTE_DATA", files.args.data.as_ref().unwrap().display())
            .env("CHARRETTE_DATABASE_URL", files.args.database_url.as_deref().unwrap_or_default());
        let suite = setup.up().await;
        let schema = Schema { name: "session", migrations: &[] };
        let database = Database::open(&files.args, schema).await.unwrap();
        (Self { database, _files: files }, suite)
    }

    async fn start_drawing(&self, chat: &Chat, number: i64) -> sqlx::Result<u64> {
        let query = sqlx::query(START_TURN).bind(&chat.session_id).bind(number);
        let query = query.bind(uuid::Uuid::new_v4().to_string()).bind("local").bind("drawing");
        let query = query.bind(Vec::<u8>::new()).bind(Vec::<u8>::new()).bind("");
        let query = query.bind(None::<String>).bind(None::<Vec<u8>>).bind("lease");
        let query = query.bind(HOUR_MS).bind(HOUR_MS).bind(None::<i64>);
        Ok(query.execute(self.database.writer()).await?.rows_affected())
    }

    async fn strip_conversation(&self, chat: &Chat) -> sqlx::Result<u64> {
        let query = sqlx::query(WRITE_CONVERSATION).bind(&chat.session_id).bind(Vec::<u8>::new());
        Ok(query.bind(HOUR_MS).bind("").execute(self.database.writer()).await?.rows_affected())
    }

    async fn cancel(&self, turn_id: &str) -> sqlx::Result<u64> {
        let query = sqlx::query(SETTLE_TURN).bind(turn_id).bind(Vec::<u8>::new());
        let query = query.bind(Vec::<u8>::new()).bind(None::<String>);
        Ok(query.execute(self.database.writer()).await?.rows_affected())
    }

    async fn claims(&self, turn_id: &str) -> bool {
        let query = sqlx::query(CLAIM_TURN).bind(turn_id).bind("released").bind(HOUR_MS);
        !query.fetch_all(self.database.writer()).await.unwrap().is_empty()
    }
}

async fn with_typed_plan(suite: &Suite) -> Chat {
    let chat = suite.api().chat_in_new_room().await;
    let proposal = json!({"components": [{"name": "DB", "technology": "PostgreSQL"}]});
    chat.turn(json!({"proposal": proposal})).await.expect(200);
    chat
}

#[track_caller]
fn assert_refused(write: sqlx::Result<u64>) {
    assert!(write.unwrap_err().to_string().contains("newer format"));
}

#[tokio::test]
async fn the_release_is_kept_out_of_a_session_only_while_a_new_plan_waits() {
    let (released, suite) = Released::beside(Setup::new()).await;
    let chat = with_typed_plan(&suite).await;
    assert_refused(released.start_drawing(&chat, 2).await);
    assert_refused(released.strip_conversation(&chat).await);

    let other = suite.api().chat_in_new_room().await;
    assert_eq!(released.start_drawing(&other, 1).await.unwrap(), 1);
    assert_eq!(released.strip_conversation(&other).await.unwrap(), 1);

    chat.generate().await;
    assert_eq!(chat.room().await["nodes"][0]["technology"], "PostgreSQL");
    assert_eq!(released.start_drawing(&chat, 3).await.unwrap(), 1);
}

#[tokio::test]
async fn the_release_cannot_take_over_a_turn_that_depends_on_a_new_plan() {
    let provider = StandIn::start().await.unwrap();
    provider.push(Reply::hang()).push(Reply::hang());
    let (released, mut suite) = Released::beside(Setup::new().provider(&provider)).await;
    let chat = with_typed_plan(&suite).await;
    let guarded = chat.begin("is it enough?").await;
    let plain = suite.api().chat_in_new_room().await.begin("a shop").await;
    patiently("both model calls", provider.wait_for_calls(2)).await;
    suite.process.kill();
    let lapse = sqlx::query("UPDATE session_turns SET lease_until = 0 WHERE state <> 'settled'");
    lapse.execute(released.database.writer()).await.unwrap();

    assert_eq!((released.claims(&guarded).await, released.claims(&plain).await), (false, true));
    assert_refused(released.cancel(&guarded).await);
    assert_eq!(released.cancel(&plain).await.unwrap(), 1);

    provider.push(charrette_suite::script::analysis("reply"));
    suite.restart().await;
    let chat = Chat { api: suite.api(), ..chat };
    assert_eq!(chat.settled(&guarded).await["status"], "TURN_STATUS_COMPLETE");
    assert_eq!(chat.session().await["undrawnPlan"]["components"][0]["technology"], "PostgreSQL");
}

#[tokio::test]
async fn a_later_release_s_session_is_read_and_not_written() {
    let (released, suite) = Released::beside(Setup::new()).await;
    let chat = with_typed_plan(&suite).await;
    let raise = sqlx::query("UPDATE session_sessions SET format = $1");
    raise.bind(stored_format::LATEST + 1).execute(released.database.writer()).await.unwrap();

    assert_eq!(chat.turn(json!({"generate": {}})).await.refusal(), (503, "NEWER_FORMAT"));
    assert_eq!(chat.session().await["phase"], "PHASE_PLANNED");
}
