//! Sharing a database with version 0.1.0, whose statements these tests replay word for word.

use charrette_diagram::delta;
use charrette_proto::design::v1::{DecisionStatus, DesignRecord};
use charrette_proto::stored_format;
use charrette_runtime::id;
use charrette_store::{Database, Schema};
use prost::Message;

use super::*;
use crate::store::SCHEMA;

/// A replica of the release.
struct Released(Database);

impl Released {
    async fn start(deployment: &Deployment) -> Self {
        let schema = Schema { migrations: &SCHEMA.migrations[..1], ..SCHEMA };
        Self(Database::open(&deployment.database.args, schema).await.unwrap())
    }

    /// Stores a change by Ana, and a snapshot if one is given.
    async fn commit(&self, change: &Change, snapshot: Option<Room>) -> sqlx::Result<()> {
        let mut transaction = self.0.begin().await?;
        let advanced = sqlx::query(
            "UPDATE canvas_rooms SET version = $2, node_count = $3, edge_count = $4, \
             replay_cost = $5, updated_at = $6 WHERE id = $1 AND version = $2 - 1 AND EXISTS \
             (SELECT 1 FROM canvas_members WHERE room_id = $1 AND member = $7 AND role >= $8)",
        );
        let advanced = advanced.bind(&change.room_id).bind(change.version);
        let advanced = [0_i64; 4].into_iter().fold(advanced, |query, zero| query.bind(zero));
        let advanced = advanced.bind("ana").bind(MemberRole::Editor as i64);
        assert_eq!(advanced.execute(&mut *transaction).await?.rows_affected(), 1);

        sqlx::query(
            "INSERT INTO canvas_changes (room_id, version, id, body) VALUES ($1, $2, $3, $4)",
        )
        .bind(&change.room_id)
        .bind(change.version)
        .bind(&change.id)
        .bind(change.encode_to_vec())
        .execute(&mut *transaction)
        .await?;
        if let Some(snapshot) = snapshot {
            sqlx::query(
                "INSERT INTO canvas_snapshots (room_id, version, body) VALUES ($1, $2, $3)",
            )
            .bind(&change.room_id)
            .bind(change.version)
            .bind(snapshot.encode_to_vec())
            .execute(&mut *transaction)
            .await?;
        }
        transaction.commit().await
    }
}

fn change(room: &Caller, version: i64, deltas: Value) -> Change {
    let (id, room_id) = (id::new(), room.room_id.clone());
    Change { id, room_id, version, author: "ana".into(), ..parse(deltas) }
}

fn new_node(room: &Caller, version: i64) -> Change {
    let node = json!({"id": id::new(), "label": "Old", "x": 0, "y": 0, "width": 90, "height": 60});
    change(room, version, json!({"nodes": [{"after": node}]}))
}

fn record(choice: &str) -> DesignRecord {
    parse(json!({
        "planId": choice, "summary": format!("Uses {choice}."), "assumptions": [format!("{choice} is run for us")],
        "decisions": [{"title": "Store", "choice": choice}],
    }))
}

/// A room in which the release drew a plan for PostgreSQL, added a node, drew one for MySQL with a
/// snapshot, undid that, and drew one for ClickHouse.
async fn decided_twice(deployment: &Deployment) -> Caller {
    let ana = deployment.replica().await.owner("").await;
    let released = Released::start(deployment).await;
    let records = |version, delta: Value| change(&ana, version, json!({"records": [delta]}));
    let mut room = Room::default();
    for change in [
        records(1, json!({"after": record("PostgreSQL")})),
        new_node(&ana, 2),
        records(3, json!({"after": record("MySQL"), "index": 1})),
        records(4, json!({"before": record("MySQL"), "index": 1})),
        records(5, json!({"after": record("ClickHouse"), "index": 1})),
    ] {
        delta::replay(&mut room, &change);
        released.commit(&change, (room.version == 3).then(|| room.clone())).await.unwrap();
    }
    ana
}

fn choices(room: &Room) -> Vec<(&str, DecisionStatus)> {
    room.decisions.iter().map(|decision| (decision.choice.as_str(), decision.status())).collect()
}

#[tokio::test]
async fn a_released_room_has_the_same_document_however_a_version_is_reached() {
    use DecisionStatus::{Accepted, Superseded};
    let deployment = Deployment::new().await;
    let ana = decided_twice(&deployment).await;
    let latest = ana.contents(None).await;
    assert_eq!(choices(&latest), [("PostgreSQL", Superseded), ("ClickHouse", Accepted)]);
    assert_eq!(latest.sections[0].text, "Uses PostgreSQL.");

    // This replica caches nothing, so it loads each version, where Ana's rewinds to it.
    let cold = deployment.replica().await.visitor("ana", &ana);
    let (mut watch, mut followed, mut changes) =
        (ana.watch(Some(0)).await, Room::default(), vec![]);
    for version in 1..=5 {
        changes.insert(0, watch.change().await);
        delta::replay(&mut followed, &changes[0]);
        assert_eq!(cold.contents(Some(version)).await, followed);
        assert_eq!(ana.contents(Some(version)).await, followed);
    }
    assert_eq!(ana.list_changes(json!({"newestFirst": true})).await.unwrap().changes, changes);
}

#[tokio::test]
async fn undoing_a_released_plan_takes_back_its_part_of_the_document() {
    let deployment = Deployment::new().await;
    let ana = decided_twice(&deployment).await;
    let last = ana.list_changes(json!({})).await.unwrap().changes.pop().unwrap();

    let undo = ana.undo(&last).await;
    assert_eq!(ana.contents(None).await, Room { version: 6, ..ana.contents(Some(4)).await });
    assert_eq!(choices(&ana.room().await), [("PostgreSQL", DecisionStatus::Accepted)]);
    ana.undo(&undo).await;
    assert_eq!(ana.contents(None).await, Room { version: 7, ..ana.contents(Some(5)).await });
}

#[tokio::test]
async fn what_a_person_deletes_from_a_released_room_does_not_come_back() {
    let deployment = Deployment::new().await;
    let ana = decided_twice(&deployment).await;
    let before = ana.contents(None).await;
    let decisions = before.decisions.iter().map(|it| json!({"removeDecision": {"id": it.id}}));
    let sections = before.sections.iter().map(|it| json!({"removeSection": {"id": it.id}}));
    ana.edit(decisions.chain(sections).collect()).await;
    ana.draw(json!({"id": "later", "components": [{"id": "a", "name": "Cache"}]})).await;

    let cold = deployment.replica().await.visitor("ana", &ana);
    for version in [6, 7] {
        let room = cold.contents(Some(version)).await;
        assert_eq!((room.decisions, room.sections), (vec![], vec![]));
    }
    assert_eq!(cold.contents(Some(5)).await, before);
}

#[tokio::test]
async fn the_release_cannot_write_a_room_that_holds_new_fields() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let mut rooms = vec![replica.owner("microservices").await];
    let released = Released::start(&deployment).await;
    for op in [
        json!({"addNode": {"label": "DB", "technology": "PostgreSQL"}}),
        json!({"setSection": {"title": "Risks", "text": "None."}}),
    ] {
        let ana = replica.owner("").await;
        ana.edit(json!([op])).await;
        // A plain change afterwards does not open the room again.
        ana.edit(add("Plain")).await;
        rooms.push(ana);
    }
    for ana in rooms {
        let before = ana.room().await;
        let stripped = Room { version: before.version + 1, ..Room::default() };
        let refused = released.commit(&new_node(&ana, stripped.version), Some(stripped)).await;
        assert!(refused.unwrap_err().to_string().contains("newer format"));
        assert_eq!(ana.room().await, before);
    }
}

#[tokio::test]
async fn both_releases_write_a_room_that_holds_no_new_field() {
    let deployment = Deployment::new().await;
    let ana = decided_twice(&deployment).await;
    let document = ana.room().await.decisions;
    ana.edit(add("New")).await;
    Released::start(&deployment).await.commit(&new_node(&ana, 7), None).await.unwrap();

    let room = ana.room().await;
    assert_eq!((room.nodes.len(), room.decisions), (3, document));
}

#[tokio::test]
async fn a_later_release_s_room_is_read_and_not_written() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("microservices").await;
    let before = ana.room().await;
    let database = Database::open(&deployment.database.args, SCHEMA).await.unwrap();
    let raise = sqlx::query("UPDATE canvas_rooms SET format = $1").bind(stored_format::LATEST + 1);
    raise.execute(database.writer()).await.unwrap();

    refusal(ana.apply_change(json!({"ops": add("A")})).await, Code::Unavailable, "NEWER_FORMAT");
    assert_eq!(ana.room().await, before);
}
