use charrette_diagram::limits;
use futures::future::try_join_all;

use super::*;

#[tokio::test]
async fn an_empty_room_is_at_version_0_and_a_template_is_change_1() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let empty = replica.owner("").await.room().await;
    assert_eq!((empty.version, empty.nodes.len(), empty.role()), (0, 0, MemberRole::Owner));

    for template in charrette_templates::all() {
        let ana = replica.owner(template.id).await;
        let room = ana.room().await;
        limits::validate(&room).unwrap();
        assert_eq!((room.version, &room.title), (1, &template.title));
        assert_eq!(room.nodes.len(), template.room.nodes.len());
        assert!(room.nodes.iter().all(|node| node.x.is_some() && node.shape != 0));
        let log = ana.list_changes(json!({})).await.unwrap().changes;
        assert_eq!(log.iter().map(Change::kind).collect::<Vec<_>>(), [ChangeKind::Template]);
    }
    let unknown = replica.user("ana").create(json!({"template": "castle"})).await;
    assert!(refusal(unknown, Code::NotFound, "TEMPLATE_NOT_FOUND").contains("castle"));
}

#[tokio::test]
async fn a_repeated_creation_returns_the_first_room_on_any_replica() {
    let deployment = Deployment::new().await;
    let replicas = [deployment.replica().await, deployment.replica().await];
    let anas = replicas.each_ref().map(|replica| replica.user("ana"));
    let request = json!({"template": "microservices", "externalId": "shop", "requestId": "r"});
    let twins = (0..8).map(|attempt| anas[attempt % 2].create(request.clone()));
    let rooms = try_join_all(twins).await.unwrap();
    assert!(rooms.iter().all(|room| *room == rooms[0]));

    let other = anas[0].create(json!({"requestId": "r"})).await;
    refusal(other, Code::Aborted, "REQUEST_ID_REUSED");
    let taken = anas[0].create(json!({"externalId": "shop"})).await;
    refusal(taken, Code::AlreadyExists, "EXTERNAL_ID_TAKEN");
    let bobs = replicas[0].user("bob").create(request).await.unwrap();
    assert_ne!(bobs.id, rooms[0].id, "both ids are scoped to the user");
}

#[tokio::test]
async fn a_list_has_own_and_shared_rooms_newest_first() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let (shared, bob) = (replica.owner("").await, replica.user("bob"));
    shared.admit("bob", MemberRole::Viewer).await;
    shared.edit(add("API")).await;
    shared.update_room(json!({"title": "Shared"})).await.unwrap();
    replica.owner("").await;
    for name in ["one", "two"] {
        bob.create(json!({"title": name, "externalId": name})).await.unwrap();
    }

    let titles = |page: &ListRoomsResponse| -> Vec<_> {
        page.rooms.iter().map(|room| room.title.clone()).collect()
    };
    let first = bob.list_rooms(json!({"pageSize": 2})).await.unwrap();
    let rest = bob.list_rooms(json!({"pageToken": first.next_page_token})).await.unwrap();
    assert_eq!(titles(&first), ["two", "one"]);
    assert_eq!(titles(&rest), ["Shared"]);
    assert_eq!((rest.rooms[0].role(), rest.rooms[0].node_count), (MemberRole::Viewer, 1));
    assert_eq!(rest.next_page_token, "");
    assert_eq!(titles(&bob.list_rooms(json!({"externalId": "one"})).await.unwrap()), ["one"]);
}

#[tokio::test]
async fn rooms_are_searched_by_title_in_any_case_and_script() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let ana = replica.owner("").await;
    for title in ["ÜBER Shop", "100% uptime", "Billing", "Tea shop", "Shop_2"] {
        ana.create(json!({"title": title})).await.unwrap();
    }
    let search = async |request| {
        let page: ListRoomsResponse = ana.list_rooms(request).await.unwrap();
        (Vec::from_iter(page.rooms.into_iter().map(|room| room.title)), page.next_page_token)
    };

    let (first, token) = search(json!({"query": " SHOP ", "pageSize": 2})).await;
    assert_eq!(first, ["Shop_2", "Tea shop"]);
    let rest = search(json!({"query": "shop", "pageToken": token})).await;
    assert_eq!(rest, (vec!["ÜBER Shop".to_owned()], String::new()));
    assert_eq!(search(json!({"query": "über"})).await.0, ["ÜBER Shop"]);
    assert_eq!(search(json!({"query": "%"})).await.0, ["100% uptime"]);
}

#[tokio::test]
async fn a_deleted_room_is_missing_even_from_a_replica_that_had_it_cached() {
    let deployment = Deployment::new().await;
    let (first, second) = (deployment.replica().await, deployment.replica().await);
    let (kept, deleted) = (first.owner("").await, first.owner("microservices").await);
    let elsewhere = second.visitor("ana", &deleted);
    elsewhere.room().await;
    deleted.delete_room(json!({})).await.unwrap();

    refusal(elsewhere.get_room(json!({})).await, Code::NotFound, "ROOM_NOT_FOUND");
    let mut room_ids = vec![kept.room_id.clone(), deleted.room_id.clone(), "\0".into()];
    room_ids.extend((0..120).map(|_| charrette_runtime::id::new()));
    let request = FindMissingRoomsRequest { room_ids: room_ids.clone() };
    let missing = kept.client.clone().find_missing_rooms(request).await.unwrap().into_inner();
    assert_eq!(missing.room_ids, room_ids[1..]);
    assert_eq!(missing.deleted_room_ids, room_ids[1..2]);
}

#[tokio::test]
async fn text_that_a_database_cannot_hold_is_refused_before_it_gets_there() {
    let deployment = Deployment::new().await;
    let mut ana = deployment.replica().await.owner("").await;
    let nul = "a\0b";
    let failures = [
        ana.create(json!({"title": nul})).await.map(drop),
        ana.create(json!({"externalId": nul})).await.map(drop),
        ana.create(json!({"requestId": nul})).await.map(drop),
        ana.update_room(json!({"title": "x".repeat(501)})).await.map(drop),
        ana.list_rooms(json!({"externalId": nul})).await.map(drop),
        ana.list_rooms(json!({"pageToken": nul})).await.map(drop),
        ana.list_members(json!({"pageToken": nul})).await.map(drop),
        ana.list_changes(json!({"pageToken": i64::MAX.to_string()})).await.map(drop),
        ana.remove_member(json!({"user": nul})).await.map(drop),
        ana.apply_plan(json!({"plan": {"id": nul}})).await.map(drop),
    ];
    for (index, failure) in failures.into_iter().enumerate() {
        assert_eq!(failure.unwrap_err().code(), Code::InvalidArgument, "call {index}");
    }
    refusal(ana.undo_change(json!({"changeId": nul})).await, Code::NotFound, "CHANGE_NOT_FOUND");
    ana.room_id = nul.into();
    refusal(ana.get_access(json!({})).await, Code::NotFound, "ROOM_NOT_FOUND");
}
