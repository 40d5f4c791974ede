use super::*;

fn titled(title: &str) -> Value {
    json!({"id": title, "title": title, "components": [{"id": "a", "name": title}]})
}

#[tokio::test]
async fn the_first_plan_names_a_room_unless_a_person_has() {
    let deployment = Deployment::new().await;
    let mut ana = deployment.replica().await.user("ana");
    for (request, renamed, announced, title) in [
        (json!({}), None, "Shop", "Shop"),
        (json!({"title": "A shop that", "provisionalTitle": true}), None, "Shop", "Shop"),
        (json!({"title": "Mine"}), None, "", "Mine"),
        (json!({"title": "Untitled"}), None, "", "Untitled"),
        (json!({"title": "Kept", "provisionalTitle": true}), Some("Kept"), "", "Kept"),
        (json!({"title": "Mine"}), Some(""), "Shop", "Shop"),
    ] {
        ana.room_id = ana.create(request.clone()).await.unwrap().id;
        ana.update_room(json!({"title": renamed})).await.unwrap();
        let mut watch = ana.watch(None).await;

        let preview = ana.apply_plan(json!({"plan": titled("Shop"), "dryRun": true})).await;
        assert_eq!(preview.unwrap().change.unwrap().room_title, announced, "{request}");
        ana.draw(titled("Shop")).await;
        assert_eq!(watch.change().await.room_title, announced, "{request}");
        assert_eq!(ana.draw(titled("Cache")).await.room_title, "");

        assert_eq!(ana.room().await.title, title, "{request}");
        assert_eq!(ana.list_rooms(json!({})).await.unwrap().rooms[0].title, title);
    }
}

#[tokio::test]
async fn a_rename_that_races_the_first_plan_is_never_lost() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    for _ in 0..10 {
        let ana = replica.owner("").await;
        let rename = async {
            ana.room().await;
            ana.update_room(json!({"title": "Mine"})).await.unwrap()
        };
        tokio::join!(ana.draw(titled("Shop")), rename);
        let room = ana.room().await;
        assert_eq!((room.title.as_str(), room.version), ("Mine", 1));
    }
}

#[tokio::test]
async fn a_new_title_or_role_reaches_just_the_watchers_that_it_concerns_on_any_replica() {
    let deployment = Deployment::new().await;
    let (first, second) = (deployment.replica().await, deployment.replica().await);
    let ana = first.owner("").await;
    ana.admit("bob", MemberRole::Viewer).await;
    let mut anas = ana.watch(None).await;
    let mut bobs = second.visitor("bob", &ana).watch(None).await;

    ana.admit("bob", MemberRole::Editor).await;
    assert_eq!(bobs.room().await, ("Untitled".into(), MemberRole::Editor));
    ana.update_room(json!({"title": "Shop"})).await.unwrap();
    assert_eq!(bobs.room().await, ("Shop".into(), MemberRole::Editor));
    assert_eq!(anas.room().await, ("Shop".into(), MemberRole::Owner));

    let mut resumed = ana.watch_with(json!({"sendRoom": true})).await;
    assert_eq!(resumed.room().await, ("Shop".into(), MemberRole::Owner));
}
