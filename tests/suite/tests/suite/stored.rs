//! Data that an earlier release stored still opens, whole.
//!
//! Each folder in `stored/` has a release's SQLite files, and what that release answered to some
//! GETs, by path, in `expected.json`. The one session there has an undrawn plan. `contract.binpb` is the
//! release's protobuf contract, for `buf breaking`.
//!
//! Its `postgres/` has the same for a PostgreSQL database, as the output of `pg_dump --inserts`
//! without the schema's name.

mod guards;

use std::{
    fs,
    path::{Path, PathBuf},
};

use charrette_store::testing::TestDatabase;
use charrette_suite::{Api, Setup, items, text};
use serde_json::{Map, Value, json};
use sqlx::{AssertSqlSafe, Connection, PgConnection};

/// Later releases may add fields.
#[track_caller]
fn assert_includes(now: &Value, then: &Value, at: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(fields)) => {
            for (name, then) in fields {
                assert_includes(&now[name], then, &format!("{at}.{name}"));
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_includes(now, then, at));
        }
        _ => assert_eq!(now, then, "{at}"),
    }
}

fn releases() -> impl Iterator<Item = PathBuf> {
    let releases = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("stored")).unwrap();
    releases.map(|entry| entry.unwrap().path())
}

/// Every decision and every piece of prose in a room's records is in its document.
fn assert_has_document(room: &Value) {
    let prose: String = items(&room["sections"]).iter().map(|it| text(&it["text"])).collect();
    assert!(prose.contains(text(&room["records"][0]["summary"])), "{prose}");
    for record in items(&room["records"]) {
        for sentence in items(&record["flows"]).iter().chain(items(&record["assumptions"])) {
            assert!(prose.contains(text(sentence)), "{sentence}");
        }
        for decision in items(&record["decisions"]) {
            let same = |kept: &Value| {
                ["title", "choice", "rationale", "alternatives"]
                    .iter()
                    .all(|it| kept[it] == decision[it])
            };
            assert!(items(&room["decisions"]).iter().any(same), "{decision}");
        }
    }
}

/// Compares the answers with the release's, draws the waiting plan, and returns the room after it.
async fn open_and_draw(api: Api, folder: &Path) -> Value {
    let expected = fs::read(folder.join("expected.json")).unwrap();
    let expected: Map<_, _> = serde_json::from_slice(&expected).unwrap();
    // The first release kept only records, from which the document is derived.
    let is_derived = expected.values().all(|then| then.get("sections").is_none());
    for (path, then) in &expected {
        let now = api.get(path).await.expect(200);
        assert_includes(&now, then, path);
        if is_derived && then["records"].get(0).is_some() {
            assert_has_document(&now);
        }
    }

    let (path, session) =
        expected.iter().find(|(path, _)| path.starts_with("/v1/sessions/")).unwrap();
    let turns = format!("{path}/turns?wait=true");
    let drawn = api.post(&turns, json!({"generate": {}})).await.expect(200);
    assert_eq!(drawn["reply"]["kind"], "MESSAGE_KIND_RESULT");

    let room = api.get(&format!("/v1/rooms/{}", text(&session["roomId"]))).await.expect(200);
    for component in items(&session["undrawnPlan"]["components"]) {
        assert!(items(&room["nodes"]).iter().any(|node| node["label"] == component["name"]));
    }
    if is_derived {
        assert_has_document(&room);
    }
    room
}

#[tokio::test]
async fn every_released_database_opens_and_its_conversation_goes_on() {
    for release in releases() {
        let data = tempfile::tempdir().unwrap();
        for file in ["session.sqlite", "canvas.sqlite"] {
            fs::copy(release.join(file), data.path().join(file)).unwrap();
        }
        let setup = Setup::new().env("CHARRETTE_DATA", data.path().display());
        let suite = setup.env("CHARRETTE_DATABASE_URL", "").up().await;
        open_and_draw(suite.api(), &release).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL: .ci/run postgres"]
async fn every_released_postgres_database_opens_with_its_decisions() {
    for folder in releases().map(|release| release.join("postgres")) {
        let url =
            TestDatabase::new().await.unwrap().args.database_url.expect("a PostgreSQL server");
        let dump = fs::read_to_string(folder.join("dump.sql")).unwrap();
        let mut connection = PgConnection::connect(&url).await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(dump)).execute(&mut connection).await.unwrap();

        let suite = Setup::new().env("CHARRETTE_DATABASE_URL", url).up().await;
        let room = open_and_draw(suite.api(), &folder).await;
        if !folder.ends_with("0.1.0/postgres") {
            continue;
        }

        let stores =
            items(&room["decisions"]).iter().filter(|it| it["title"] == "Attempt log store");
        let [first, second] = stores.collect::<Vec<_>>()[..] else { panic!("{room}") };
        assert_eq!(first["status"], "DECISION_STATUS_SUPERSEDED");
        assert_eq!(first["supersededBy"], second["id"]);
        assert_eq!(second["status"], "DECISION_STATUS_ACCEPTED");
    }
}
