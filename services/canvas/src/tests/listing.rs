//! Rooms by their last edit, and parts of a room's log.

use std::time::Duration;

use charrette_store::Database;

use super::*;
use crate::store;

async fn titles(caller: &Caller, mut request: Value) -> Vec<String> {
    let mut titles = Vec::new();
    loop {
        let page = caller.list_rooms(request.clone()).await.unwrap();
        titles.extend(page.rooms.into_iter().map(|room| room.title));
        if page.next_page_token.is_empty() {
            return titles;
        }
        request["pageToken"] = page.next_page_token.into();
    }
}

#[tokio::test]
async fn rooms_are_paged_by_last_edit_even_when_edited_in_one_instant() {
    let deployment = Deployment::new().await;
    let mut ana = deployment.replica().await.user("ana");
    for title in ["Shop 1", "Shop 2", "Blog", "Shop 3", "Shop 4"] {
        let room = ana.create(json!({"title": title, "externalId": title})).await.unwrap();
        if title == "Shop 2" {
            ana.room_id = room.id;
        }
        // Ids are in order of creation only from one millisecond to the next.
        tokio::time::sleep(Duration::from_millis(2)).await;
    }
    let database = Database::open(&deployment.database.args, store::SCHEMA).await.unwrap();
    sqlx::query("UPDATE canvas_rooms SET updated_at = 7").execute(database.writer()).await.unwrap();
    ana.edit(add("API")).await;

    let edited = titles(&ana, json!({"order": "edited", "pageSize": 2})).await;
    assert_eq!(edited, ["Shop 2", "Shop 4", "Shop 3", "Blog", "Shop 1"]);
    let shops = titles(&ana, json!({"order": "edited", "pageSize": 1, "query": "shop"})).await;
    assert_eq!(shops, ["Shop 2", "Shop 4", "Shop 3", "Shop 1"]);
    assert_eq!(titles(&ana, json!({"order": "edited", "externalId": "Blog"})).await, ["Blog"]);
    assert_eq!(titles(&ana, json!({})).await[0], "Shop 4");

    refusal(ana.list_rooms(json!({"order": "size"})).await, Code::InvalidArgument, "INVALID_VALUE");
    let other_order = json!({"order": "edited", "pageToken": ana.room_id});
    refusal(ana.list_rooms(other_order).await, Code::InvalidArgument, "BAD_PAGE_TOKEN");
}

#[tokio::test]
async fn the_log_is_listed_after_a_version_in_either_order_and_without_deltas() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    for label in 1..=5 {
        ana.edit(add(label)).await;
    }
    for (newest_first, expected) in [(false, [3, 4, 5]), (true, [5, 4, 3])] {
        let mut request =
            json!({"afterVersion": 2, "pageSize": 2, "brief": true, "newestFirst": newest_first});
        let first = ana.list_changes(request.clone()).await.unwrap();
        request["pageToken"] = first.next_page_token.into();
        let second = ana.list_changes(request).await.unwrap();
        assert_eq!(second.next_page_token, "");

        let changes = [first.changes, second.changes].concat();
        assert_eq!(changes.iter().map(|change| change.version).collect::<Vec<_>>(), expected);
        assert!(changes.iter().all(|it| it.nodes.is_empty() && it.summary.starts_with("Added")));
    }
    assert_eq!(ana.list_changes(json!({"afterVersion": 5})).await.unwrap(), Default::default());
    refusal(
        ana.list_changes(json!({"afterVersion": 6})).await,
        Code::OutOfRange,
        "UNKNOWN_VERSION",
    );
}

#[tokio::test]
async fn a_search_takes_words_in_any_order_and_without_their_accents() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.user("ana");
    for title in ["With fare cache", "Été", "Cy's take"] {
        ana.create(json!({"title": title})).await.unwrap();
    }
    for (query, title) in [("cache FARE", "With fare cache"), ("ete", "Été"), ("cy’s", "Cy's take")]
    {
        assert_eq!(titles(&ana, json!({"query": query})).await, [title]);
    }
    assert!(titles(&ana, json!({"query": "fare take"})).await.is_empty());
}
