//! Storage that is full or damaged is noticed and named, and no turn waits on it for ever.

use std::{
    fs,
    future::ready,
    path::PathBuf,
    process::{Command, Output},
};

use charrette_stand_in::StandIn;
use charrette_suite::{
    Api, Chat, Ports, Process, Setup, Suite, binary, eventually, items, script, text,
};
use serde_json::json;

const PAGE_BYTES: usize = 4096;

async fn on_sqlite() -> Suite {
    Setup::new().env("CHARRETTE_DATABASE_URL", "").up().await
}

/// Waits for `/readyz` to fail with exactly these words.
async fn not_ready(api: &Api, words: &str) {
    eventually(words, || async {
        let answer = api.get("/readyz").await;
        (answer.refusal() == (503, "NOT_READY") && answer.body["error"]["message"] == words)
            .then_some(())
    })
    .await;
}

/// What a command printed, given that it failed.
fn failure_of(mut command: Command, args: &[&str]) -> String {
    let Output { status, stdout, stderr } = command.args(args).output().unwrap();
    assert!(!status.success());
    String::from_utf8([stdout, stderr].concat()).unwrap()
}

/// Overwrites the first pages of one of the canvas's tables and its indexes, and returns the file.
async fn damage(suite: &Suite, table: &str) -> PathBuf {
    let file = suite.file("canvas");
    let pool = sqlx::SqlitePool::connect(&format!("sqlite://{}", file.display())).await.unwrap();
    let pages = sqlx::query_scalar(
        "SELECT rootpage FROM sqlite_schema WHERE tbl_name = $1 AND rootpage > 0",
    );
    let pages: Vec<u32> = pages.bind(table).fetch_all(&pool).await.unwrap();
    pool.close().await;

    let mut bytes = fs::read(&file).unwrap();
    for page in pages {
        bytes[(page as usize - 1) * PAGE_BYTES..][..PAGE_BYTES].fill(0xff);
    }
    fs::write(&file, bytes).unwrap();
    file
}

#[tokio::test]
async fn damage_that_nothing_could_be_served_beside_stops_the_start_by_name() {
    let mut suite = on_sqlite().await;
    suite.process.terminate().await;
    damage(&suite, "canvas_rooms").await;
    let said = failure_of(suite.cli(), &["up", "--listen=127.0.0.1:0"]);
    assert!(said.contains("the suite is not ready: canvas.sqlite is damaged"), "{said}");
}

#[tokio::test]
async fn doctor_names_a_file_that_is_lost_and_does_not_start_it_afresh() {
    let mut suite = on_sqlite().await;
    suite.process.terminate().await;
    let file = suite.file("canvas");
    let named = format!("{} is missing or empty", file.display());
    fs::write(&file, "").unwrap();
    assert!(failure_of(suite.cli(), &["doctor"]).contains(&named));
    fs::remove_file(&file).unwrap();
    assert!(failure_of(suite.cli(), &["doctor"]).contains(&named));
    assert!(!file.exists());
}

#[tokio::test]
async fn a_damaged_page_is_found_and_the_other_data_stays_readable() {
    let mut suite = on_sqlite().await;
    let chat = suite.api().chat_in_new_room().await;
    suite.process.terminate().await;
    let file = damage(&suite, "canvas_plans").await;
    let report = failure_of(suite.cli(), &["doctor"]);
    assert!(report.contains(&format!("{} is damaged", file.display())), "{report}");

    suite.process.restart();
    let api = suite.api();
    let listens = || async { api.request(reqwest::Method::GET, "/healthz").send().await.ok() };
    eventually("the gateway", listens).await;
    not_ready(&api, "canvas.sqlite is damaged").await;
    assert!(suite.process.log().contains(&format!("{} is damaged", file.display())));
    api.get("/v1/info").await.expect(200);
    api.get(&chat.room_path("")).await.expect(200);
}

#[tokio::test]
async fn a_file_that_is_cut_short_or_is_no_database_stops_the_start_by_name() {
    let mut suite = on_sqlite().await;
    suite.process.terminate().await;
    for service in ["canvas", "session"] {
        let file = suite.file(service);
        let sound = fs::read(&file).unwrap();
        for (broken, cause) in [
            (&sound[..2 * PAGE_BYTES], "database disk image is malformed"),
            (&[b'x'; PAGE_BYTES][..], "file is not a database"),
        ] {
            fs::write(&file, broken).unwrap();
            let said = failure_of(suite.cli(), &["up", "--listen=127.0.0.1:0"]);
            assert!(said.contains(&format!("{} is damaged: {cause}", file.display())), "{said}");
        }
        fs::write(&file, sound).unwrap();
    }
}

#[tokio::test]
async fn a_file_that_is_removed_under_a_running_server_is_named() {
    let suite = on_sqlite().await;
    fs::remove_file(suite.file("session")).unwrap();
    not_ready(&suite.api(), "session.sqlite cannot be read").await;
    assert!(!suite.file("session").exists());
}

/// A limit on file size stands in for a full disk, which only root could make.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn readiness_fails_while_files_cannot_grow_and_returns_by_itself() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    let (ports, data) = (Ports::claim(), tempfile::tempdir().unwrap());
    let mut up = Command::new("/bin/sh");
    // Unless it is ignored, this signal ends a process that passes the limit.
    up.env_clear().args(["-c", "trap '' XFSZ; exec \"$@\"", "sh"]).arg(binary("charrette"));
    up.args(["up", "--listen", &ports.address(0).to_string(), "--data"]).arg(data.path());
    let (mut process, api) = (Process::spawn(up), Api::new(&ports.url(0)));
    api.wait_until_ready(&mut process).await;
    let pid = Pid::from_raw(process.id() as i32);
    let limit = |current| prlimit(pid, Resource::Fsize, Rlimit { current, maximum: None }).unwrap();

    limit(Some(PAGE_BYTES as u64));
    assert_eq!(api.post("/v1/rooms", json!({})).await.refusal(), (503, "STORAGE_UNAVAILABLE"));
    not_ready(&api, "session.sqlite cannot be written; canvas.sqlite cannot be written").await;
    api.get("/v1/rooms").await.expect(200);

    limit(None);
    api.wait_until_ready(&mut process).await;
    api.new_room(json!({})).await;
}

#[tokio::test]
async fn a_drawing_that_cannot_be_stored_fails_only_once_it_is_known_not_to_be_drawn() {
    let provider = StandIn::start().await.unwrap();
    provider.respond(script::always_plans);
    let mut suite = Setup::new().provider(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;
    chat.say("a shop").await;
    suite.process.terminate().await;
    // The same data, where a turn is over its time at once.
    let ports = Ports::claim();
    let mut up = suite.cli();
    up.args(["up", "--turn-timeout=10ms", "--listen", &ports.address(0).to_string()]);
    let (mut process, api) = (Process::spawn(up), Api::new(&ports.url(0)));
    api.wait_until_ready(&mut process).await;
    let chat = Chat { api, ..chat };

    let canvas = suite.database("canvas").await;
    let rename = async |table: &str, from: &str, to: &str| {
        let sql = format!("ALTER TABLE {table} RENAME COLUMN {from} TO {to}");
        sqlx::raw_sql(sqlx::AssertSqlSafe(sql)).execute(canvas.writer()).await.unwrap();
    };
    // Only a commit names the first column, and the search for a receipt needs the second.
    rename("canvas_changes", "id", "lost").await;
    rename("canvas_plans", "plan_id", "lost").await;
    let turn = chat.api.post(&chat.path("/turns"), json!({"generate": {}})).await.expect(202);
    let failures = || process.log().matches("storage failed").count();
    eventually("several attempts", || ready((failures() > 4).then_some(()))).await;
    assert_eq!(chat.session().await["activeTurn"]["id"], turn["id"]);

    rename("canvas_plans", "lost", "plan_id").await;
    let reply = &chat.settled(text(&turn["id"])).await["reply"];
    assert!(text(&reply["text"]).contains("Nothing was drawn, and the plan is kept"), "{reply}");

    rename("canvas_changes", "lost", "id").await;
    assert_eq!(chat.generate().await["reply"]["kind"], "MESSAGE_KIND_RESULT");
    let room = chat.room().await;
    assert_eq!((items(&room["nodes"]).len(), &room["version"]), (3, &json!("1")));
}
