use std::time::Duration;

use charrette_auth::User;
use charrette_diagram::delta;
use charrette_proto::canvas::v1::watch_room_response::Event;
use charrette_store::{Database, Notices};
use futures::StreamExt;
use futures::future::join_all;
use futures::stream::BoxStream;
use tokio::time::timeout;

use super::harness::PATIENCE;
use super::*;
use crate::Settings;
use crate::error::Error;
use crate::request;
use crate::store::{SCHEMA, Store};
use crate::watch::Feeds;

const NEVER: Duration = Duration::from_secs(3600);

async fn follow(mut watch: Watch, mut room: Room, until: i64) -> Room {
    while room.version < until {
        let change = watch.change().await;
        assert_eq!(change.version, room.version + 1);
        delta::replay(&mut room, &change);
    }
    room
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn watchers_that_join_at_any_time_on_any_replica_miss_nothing() {
    const LAST: i64 = 40;
    let deployment = Deployment::new().await;
    let (first, second) = (deployment.replica().await, deployment.replica().await);
    let here = first.owner("").await;
    let callers = [second.visitor("ana", &here), here];

    let mut followers = Vec::new();
    for n in 0..LAST as usize {
        let (writer, watcher) = (&callers[n % 2], &callers[n / 3 % 2]);
        let after = (n % 3 != 0).then_some(n as i64 / 2);
        let (_, watch) = tokio::join!(writer.edit(add(n)), watcher.watch(after));
        assert!(after.is_none_or(|after| after == watch.started_after));
        let start = watcher.contents(Some(watch.started_after)).await;
        followers.push(tokio::spawn(follow(watch, start, LAST)));
    }
    let stored = callers[0].contents(None).await;
    for follower in followers {
        assert_eq!(follower.await.unwrap(), stored);
    }
}

#[tokio::test]
async fn a_notice_alone_carries_one_change_to_200_watchers() {
    let deployment = Deployment::new().await;
    let settings = Settings { room_poll_interval: NEVER, ..Settings::default() };
    let ana = deployment.replica_with(settings).await.owner("").await;
    let mut watches = join_all((0..200).map(|_| ana.watch(None))).await;
    let change = ana.edit(add("API")).await;
    for watch in &mut watches {
        assert_eq!(watch.change().await, change);
    }
}

#[tokio::test]
async fn losing_access_ends_a_stream_on_every_replica_before_the_next_change() {
    let deployment = Deployment::new().await;
    let (first, second) = (deployment.replica().await, deployment.replica().await);
    let ana = first.owner("").await;
    let mut anas = second.visitor("ana", &ana).watch(None).await;
    ana.admit("bob", MemberRole::Viewer).await;
    let mut bobs = Vec::new();
    for replica in [&first, &second] {
        bobs.push(replica.visitor("bob", &ana).watch(None).await);
    }
    let seen = ana.edit(add("Public")).await;
    for watch in &mut bobs {
        assert_eq!(watch.change().await, seen);
    }

    ana.remove_member(json!({"user": "bob"})).await.unwrap();
    let unseen = ana.edit(add("Private")).await;
    for watch in &mut bobs {
        refusal(watch.next().await, Code::NotFound, "ROOM_NOT_FOUND");
    }
    assert_eq!([anas.change().await, anas.change().await], [seen, unseen]);
    ana.delete_room(json!({})).await.unwrap();
    refusal(anas.next().await, Code::NotFound, "ROOM_NOT_FOUND");
}

#[tokio::test]
async fn presence_reaches_watchers_under_the_senders_own_name() {
    let deployment = Deployment::new().await;
    let (first, second) = (deployment.replica().await, deployment.replica().await);
    let ana = first.owner("").await;
    ana.admit("bob", MemberRole::Viewer).await;
    // SQLite has no channel between processes.
    let bobs_replica = if deployment.is_postgres() { &second } else { &first };
    let mut watch = ana.watch(None).await;

    let selection: Vec<_> = (0..2000).map(|n| format!("node-{n}")).collect();
    let update = json!({"clientId": "tab", "cursor": {"x": 1, "y": 2}, "selection": selection});
    bobs_replica.visitor("bob", &ana).update_presence(update).await.unwrap();
    let Ok(Event::Presence(presence)) = watch.next().await else { panic!("no presence") };
    assert_eq!((presence.user.as_str(), presence.cursor.unwrap().y), ("bob", 2.0));
    assert!(presence.selection.len() > 100 && selection.starts_with(&presence.selection));
    assert_eq!(ana.room().await.version, 0);
}

#[tokio::test]
async fn a_replica_that_stops_tells_its_watchers_to_reconnect() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let ana = replica.owner("").await;
    let future = ana.watch_room(json!({"afterVersion": 1})).await;
    refusal(future, Code::OutOfRange, "UNKNOWN_VERSION");

    let mut watch = ana.watch(None).await;
    replica.shutdown.begin();
    refusal(watch.next().await, Code::Unavailable, "DRAINING");
}

/// For tests that hold streams directly, since a socket's buffers would read ahead of the test.
async fn local_feeds(
    deployment: &Deployment,
    caller: &Caller,
) -> (Database, Feeds, request::Caller) {
    let database = Database::open(&deployment.database.args, SCHEMA).await.unwrap();
    // On PostgreSQL, the database's own notices would also bring other replicas', at any moment.
    let feeds = Feeds::new(Store::new(database.clone()), Notices::default(), NEVER);
    let user = User::new("ana").unwrap();
    (database, feeds, request::Caller::new(user, &caller.room_id).unwrap())
}

async fn events(
    feeds: &Feeds,
    caller: request::Caller,
) -> BoxStream<'static, Result<Event, Error>> {
    let responses = feeds.watch(caller, WatchRoomRequest::default()).await.unwrap();
    responses.skip(1).map(|response| Ok(response?.event.unwrap())).boxed()
}

#[tokio::test]
async fn watchers_share_one_read_of_each_change() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    let (database, feeds, watching) = local_feeds(&deployment, &ana).await;
    let mut watches = Vec::new();
    for _ in 0..200 {
        watches.push(events(&feeds, watching.clone()).await);
    }
    let change = Event::Change(ana.edit(add("API")).await);
    feeds.announce(&ana.room_id);
    assert_eq!(watches[0].next().await.unwrap().unwrap(), change);

    database.close().await;
    for watch in &mut watches[1..] {
        assert_eq!(watch.next().await.unwrap().unwrap(), change);
    }
}

#[tokio::test]
async fn a_watcher_that_stops_reading_is_dropped_and_can_resume() {
    const CHANGES: i64 = 260;
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    ana.edit(add("API")).await;
    let (_database, feeds, watching) = local_feeds(&deployment, &ana).await;
    let mut slow = events(&feeds, watching.clone()).await;
    let mut quick = events(&feeds, watching).await;
    for step in 0..CHANGES {
        let change = ana.edit(json!([{"updateNode": {"id": "API", "x": step}}])).await;
        feeds.announce(&ana.room_id);
        assert_eq!(quick.next().await.unwrap().unwrap(), Event::Change(change));
    }
    assert!(matches!(slow.next().await, Some(Err(Error::SlowWatcher))));

    let resumed = follow(ana.watch(Some(1)).await, ana.contents(Some(1)).await, 1 + CHANGES).await;
    assert_eq!(resumed, ana.contents(None).await);
}

#[tokio::test]
async fn a_stream_ends_even_if_the_feed_never_heard_of_its_member() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    let (database, feeds, watching) = local_feeds(&deployment, &ana).await;
    feeds.stall(&watching).await;

    let (store, bob) = (Store::new(database), User::new("bob").unwrap());
    let viewer = Member { user: bob.to_string(), role: MemberRole::Viewer.into(), invited: false };
    store.set_member(&ana.room_id, viewer).await.unwrap();
    let watching = request::Caller { user: bob.clone(), ..watching };
    let mut bobs = events(&feeds, watching).await;
    assert!(timeout(Duration::from_millis(100), bobs.next()).await.is_err(), "it waits");
    store.remove_member(&ana.room_id, &bob).await.unwrap();

    let end = timeout(PATIENCE, bobs.next()).await.unwrap();
    assert!(matches!(end, Some(Err(Error::RoomNotFound))));
}
