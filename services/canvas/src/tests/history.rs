use charrette_diagram::{delta, limits};
use charrette_store::Database;
use fastrand::Rng;
use prost::Message;

use super::*;
use crate::{Settings, store};

/// Every change, and the size of each page that they came in.
async fn whole_log(
    caller: &Caller,
    page_size: u32,
    newest_first: bool,
) -> (Vec<Change>, Vec<usize>) {
    let (mut log, mut pages, mut token) = (Vec::new(), Vec::new(), String::new());
    loop {
        let request =
            json!({"pageSize": page_size, "pageToken": token, "newestFirst": newest_first});
        let page = caller.list_changes(request).await.unwrap();
        pages.push(page.encoded_len());
        log.extend(page.changes);
        token = page.next_page_token;
        if token.is_empty() {
            return (log, pages);
        }
    }
}

async fn snapshots(deployment: &Deployment) -> i64 {
    let database = Database::open(&deployment.database.args, store::SCHEMA).await.unwrap();
    let count = sqlx::query_scalar("SELECT COUNT(*) FROM canvas_snapshots");
    count.fetch_one(database.reader()).await.unwrap()
}

fn random_ops(rng: &mut Rng, room: &Room) -> Value {
    let mut node = || rng.choice(&room.nodes).map(|node| node.id.clone()).unwrap_or_default();
    let (one, another) = (node(), node());
    let group = rng.choice(&room.groups).map(|group| group.id.clone()).unwrap_or_default();
    let (label, x, y) = ("word ".repeat(rng.usize(1..7)), rng.i32(0..1500), rng.i32(0..900));
    json!([match rng.u8(..12) {
        _ if room.nodes.len() < 3 => json!({"addNode": {"label": label}}),
        0..=2 => json!({"addNode": {"label": label, "group": group}}),
        3..=4 => json!({"addEdge": {"source": one, "target": another, "label": label}}),
        5 => json!({"updateNode": {"id": one, "label": label}}),
        6 => json!({"addGroup": {"label": label}}),
        7 => json!({"removeNode": {"id": one}}),
        8 if one != another => json!({"mergeNodes": {"ids": [one], "into": another}}),
        9 => json!({"tidy": {}}),
        _ => json!({"updateNode": {"id": one, "x": x, "y": y}}),
    }])
}

#[tokio::test]
async fn every_version_reads_the_same_from_the_log_a_snapshot_or_the_cache() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("microservices").await;
    let mut rooms = vec![Room::default(), ana.contents(None).await];
    let (mut rng, mut changes) = (Rng::with_seed(7), Vec::new());
    for _ in 0..80 {
        let change = match rng.choice(&changes).filter(|_| rng.u8(..5) == 0) {
            Some(earlier) => ana.undo(earlier).await,
            None => ana.edit(random_ops(&mut rng, rooms.last().unwrap())).await,
        };
        changes.push(change);
        rooms.push(ana.contents(None).await);
    }
    assert!(snapshots(&deployment).await > 0, "the history is too short to test snapshots");

    let uncached = Settings { room_cache_mib: 0, ..Settings::default() };
    let cold = deployment.replica_with(uncached).await.visitor("ana", &ana);
    let mut replayed = Room::default();
    for change in whole_log(&ana, 7, false).await.0 {
        delta::replay(&mut replayed, &change);
        limits::validate(&replayed).unwrap();
        assert_eq!(replayed, rooms[change.version as usize]);
        assert_eq!(replayed, ana.contents(Some(change.version)).await);
        assert_eq!(replayed, cold.contents(Some(change.version)).await);
    }
    assert_eq!(replayed, cold.contents(None).await);
    for version in [-1, replayed.version + 1] {
        refusal(
            ana.get_room(json!({"version": version})).await,
            Code::OutOfRange,
            "UNKNOWN_VERSION",
        );
    }
}

#[tokio::test]
async fn with_the_real_layout_a_change_and_its_undo_restore_the_room() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("microservices").await;
    let (mut rng, mut earlier) = (Rng::with_seed(11), Vec::new());
    for _ in 0..25 {
        let before = ana.contents(None).await;
        let change = ana.edit(random_ops(&mut rng, &before)).await;
        let undo = ana.undo(&change).await;
        assert_eq!(ana.contents(None).await, Room { version: undo.version, ..before.clone() });
        earlier.push((ana.undo(&undo).await, before));
    }
    for (change, before) in earlier.into_iter().rev() {
        let version = ana.undo(&change).await.version;
        assert_eq!(ana.contents(None).await, Room { version, ..before }, "{}", change.summary);
    }
}

/// The ops that add about 400 kB to a room.
fn bulk(row: usize) -> Value {
    let node = |column: usize| {
        let (x, y, responsibility) = (column * 400, row * 200, "x".repeat(20_000));
        json!({"addNode": {"label": "n", "x": x, "y": y, "responsibility": responsibility}})
    };
    (0..20).map(node).collect()
}

#[tokio::test]
async fn pages_of_the_log_are_capped_by_bytes_in_both_orders() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    assert_eq!(whole_log(&ana, 0, true).await.0, []);
    for row in 0..5 {
        ana.edit(bulk(row)).await;
    }
    for (newest_first, expected) in [(false, [1, 2, 3, 4, 5]), (true, [5, 4, 3, 2, 1])] {
        let (log, pages) = whole_log(&ana, 200, newest_first).await;
        assert_eq!(log.iter().map(|change| change.version).collect::<Vec<_>>(), expected);
        assert!(pages.len() == 3 && pages.iter().all(|&bytes| bytes < 1 << 20), "{pages:?}");
    }
}

#[tokio::test]
async fn moving_a_node_does_not_write_the_room_again() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    ana.edit(bulk(0)).await;
    ana.edit(add("API")).await;
    let before = snapshots(&deployment).await;
    for step in 0..100 {
        let change = ana.edit(json!([{"updateNode": {"id": "API", "y": 1000 + step}}])).await;
        assert!(change.encoded_len() < 500);
    }
    assert_eq!(snapshots(&deployment).await, before);
}
