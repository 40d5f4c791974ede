//! Opening and notices, on a real database.

use tokio::task::JoinSet;

use crate::{Database, DatabaseArgs, Migration, Notice, OpenError, Schema, testing::TestDatabase};

const fn step(sql: &'static str) -> Migration {
    Migration { description: "a step", sqlite: sql, postgres: sql }
}

const CREATE: Migration =
    step("CREATE TABLE demo_rows (n BIGINT); INSERT INTO demo_rows VALUES (1)");
const OLD: Schema = Schema { name: "demo", migrations: &[CREATE] };
const NEW: Schema =
    Schema { name: "demo", migrations: &[CREATE, step("INSERT INTO demo_rows VALUES (2)")] };

async fn rows(database: &Database) -> Vec<i64> {
    let query = sqlx::query_scalar("SELECT n FROM demo_rows ORDER BY n");
    query.fetch_all(database.reader()).await.unwrap()
}

#[tokio::test]
async fn replicas_that_start_together_migrate_once() {
    let test = TestDatabase::new().await.unwrap();
    let mut replicas = JoinSet::new();
    for args in vec![test.args.clone(); 4] {
        replicas.spawn(async move { Database::open(&args, NEW).await.unwrap() });
    }
    for replica in replicas.join_all().await {
        assert_eq!(rows(&replica).await, [1, 2]);
    }
}

#[tokio::test]
async fn an_upgrade_keeps_the_data_and_the_release_before_still_starts() {
    let test = TestDatabase::new().await.unwrap();
    for (schema, expected) in [(OLD, &[1][..]), (NEW, &[1, 2]), (OLD, &[1, 2])] {
        assert_eq!(rows(&Database::open(&test.args, schema).await.unwrap()).await, expected);
    }
}

#[tokio::test]
async fn another_kind_of_database_is_refused_without_showing_its_url() {
    let url = Some("mysql://me:hunter2@127.0.0.1/db".into());
    let args = DatabaseArgs { database_url: url, ..DatabaseArgs::default() };

    let refusal = Database::open(&args, OLD).await.unwrap_err();

    assert!(matches!(refusal, OpenError::UnknownScheme));
    assert!(!format!("{refusal} {args:?}").contains("hunter2"));
}

#[tokio::test]
async fn a_subscriber_that_falls_behind_is_told_of_the_gap() {
    let test = TestDatabase::new().await.unwrap();
    let database = Database::open(&test.args, OLD).await.unwrap();
    let mut slow = database.notices().subscribe("topic");
    drop(database.notices().subscribe("topic"));

    database.notices().publish("other", "not for it");
    database.notices().publish("topic", "first");
    assert_eq!(slow.next().await, Notice::Payload("first".into()));

    (0..100).for_each(|_| database.notices().publish("topic", "more"));
    assert_eq!(slow.next().await, Notice::Gap);
}
