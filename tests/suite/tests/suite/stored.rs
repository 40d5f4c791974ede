//! Data that an earlier release stored still opens, whole.
//!
//! Each folder in `stored/` has a release's SQLite files, and what that release answered to some
//! GETs, by path, in `expected.json`. Its one session has an undrawn plan. `contract.binpb` is the
//! release's protobuf contract, for `buf breaking`.

use std::{fs, path::Path};

use charrette_suite::Setup;
use serde_json::{Map, Value, json};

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

#[tokio::test]
async fn every_released_database_opens_and_its_conversation_goes_on() {
    let releases = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("stored")).unwrap();
    for release in releases.map(|entry| entry.unwrap().path()) {
        let data = tempfile::tempdir().unwrap();
        for file in ["session.sqlite", "canvas.sqlite"] {
            fs::copy(release.join(file), data.path().join(file)).unwrap();
        }
        let setup = Setup::new().env("CHARRETTE_DATA", data.path().display());
        let suite = setup.env("CHARRETTE_DATABASE_URL", "").up().await;

        let expected = fs::read(release.join("expected.json")).unwrap();
        let expected: Map<_, _> = serde_json::from_slice(&expected).unwrap();
        for (path, then) in &expected {
            assert_includes(&suite.api().get(path).await.expect(200), then, path);
        }

        let session = expected.keys().find(|path| path.starts_with("/v1/sessions/")).unwrap();
        let turns = format!("{session}/turns?wait=true");
        let drawn = suite.api().post(&turns, json!({"generate": {}})).await.expect(200);
        assert_eq!(drawn["reply"]["kind"], "MESSAGE_KIND_RESULT");
    }
}
