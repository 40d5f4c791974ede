//! Copying, comparing and adopting rooms.

use super::harness::Replica;
use super::*;

/// Ana in a room with `a`, and in a copy of it with `b` too.
async fn forked(replica: &Replica) -> (Caller, Caller) {
    let ana = replica.owner("").await;
    ana.edit(add("a")).await;
    let copy = copy_of(&ana).await;
    copy.edit(add("b")).await;
    (ana, copy)
}

async fn copy_of(original: &Caller) -> Caller {
    let mut copy = original.clone();
    copy.room_id = original.create(json!({"from": original.room_id})).await.unwrap().id;
    copy
}

async fn adopt(into: &Caller, from: &Caller) -> Change {
    into.adopt_room(json!({"from": from.room_id})).await.unwrap().change.unwrap()
}

async fn sync(into: &Caller, from: &Caller) -> Change {
    let file = from.export_room(json!({})).await.unwrap().file.unwrap();
    into.import(&file.content, json!({"sync": true})).await.unwrap()
}

async fn labels(caller: &Caller) -> String {
    let mut labels: Vec<_> = caller.room().await.nodes.into_iter().map(|it| it.label).collect();
    labels.sort();
    labels.concat()
}

fn remove(id: &str) -> Value {
    json!([{"removeNode": {"id": id}}])
}

#[tokio::test]
async fn a_viewer_s_copy_has_the_same_contents_and_says_where_it_came_from() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let ana = replica.owner("microservices").await;
    ana.update_room(json!({"title": "Shop"})).await.unwrap();
    ana.edit(json!([{"setView": {"title": "Top", "overview": true}}])).await;
    ana.edit(add("later")).await;
    ana.admit("bob", MemberRole::Viewer).await;
    let mut bob = replica.visitor("bob", &ana);

    let request =
        json!({"from": ana.room_id, "fromVersion": 2, "copyMembers": true, "requestId": "once"});
    let copy = bob.create(request.clone()).await.unwrap();
    assert_eq!(bob.create(request).await.unwrap(), copy);
    let original = Some(CopiedFrom { room_id: ana.room_id.clone(), version: 2 });
    assert_eq!((&*copy.title, &copy.copied_from), ("Shop (alternative)", &original));
    let second = bob.create(json!({"from": ana.room_id})).await.unwrap();
    assert_eq!(second.title, "Shop (alternative 2)");

    bob.room_id.clone_from(&copy.id);
    let elsewhere = deployment.replica().await.visitor("ana", &bob);
    assert_eq!(elsewhere.contents(None).await, Room { version: 1, ..ana.contents(Some(2)).await });
    assert_eq!(elsewhere.room().await.role(), MemberRole::Editor);
    for order in ["created", "edited"] {
        let listed = ana.list_rooms(json!({"from": ana.room_id, "order": order})).await.unwrap();
        let listed: Vec<_> = listed.rooms.iter().map(|it| (&it.id, &it.copied_from)).collect();
        assert_eq!(listed, [(&copy.id, &original)]);
    }

    let late = ana.create(json!({"from": ana.room_id, "fromVersion": 9})).await;
    refusal(late, Code::OutOfRange, "UNKNOWN_VERSION");
    for wrong in [json!({"fromVersion": 1}), json!({"from": ana.room_id, "template": "x"})] {
        refusal(ana.create(wrong).await, Code::InvalidArgument, "INVALID_VALUE");
    }
}

#[tokio::test]
async fn an_adoption_is_previewed_stored_once_with_its_decision_and_undone() {
    let deployment = Deployment::new().await;
    let (ana, copy) = forked(&deployment.replica().await).await;
    ana.edit(add("c")).await;
    let (before, from) = (ana.contents(None).await, &copy.room_id);

    let decision = json!({"title": "Which way", "rationale": "Faster"});
    let preview = json!({"from": from, "decision": decision, "dryRun": true});
    let preview = ana.adopt_room(preview).await.unwrap();
    assert_eq!(preview.difference.as_ref().unwrap().summary, "Added 1 component and 1 decision.");
    let stale = ana.adopt_room(json!({"from": from, "expectedVersion": 1})).await;
    refusal(stale, Code::Aborted, "STALE_VERSION");

    let request =
        json!({"from": from, "decision": decision, "expectedVersion": 2, "requestId": "r"});
    let stored = ana.adopt_room(request.clone()).await.unwrap();
    assert_eq!(stored.difference, preview.difference);
    let change = stored.change.clone().unwrap();
    assert_eq!(change.nodes, preview.change.unwrap().nodes);
    let decision = ana.room().await.decisions.remove(0);
    assert_eq!((&*decision.title, &*decision.choice), ("Which way", "Untitled (alternative)"));
    assert_eq!(adopt(&ana, &copy).await.id, "");

    ana.undo(&change).await;
    assert_eq!(ana.contents(None).await, Room { version: 4, ..before });
    adopt(&ana, &copy).await;
    assert_eq!(labels(&ana).await, "abc");
    copy.delete_room(json!({})).await.unwrap();
    assert_eq!(ana.adopt_room(request).await.unwrap(), stored);
}

#[tokio::test]
async fn a_later_merge_brings_only_new_work_whether_it_comes_as_a_room_or_a_file() {
    let deployment = Deployment::new().await;
    let (ana, copy) = forked(&deployment.replica().await).await;
    sync(&ana, &copy).await;
    assert_eq!((labels(&ana).await, sync(&ana, &copy).await.id), ("ab".into(), String::new()));

    ana.edit(remove("b")).await;
    copy.edit(add("c")).await;
    adopt(&ana, &copy).await;
    assert_eq!(labels(&ana).await, "ac");

    ana.edit(remove("c")).await;
    copy.edit(json!([{"removeNode": {"id": "a"}}, {"addNode": {"label": "d"}}])).await;
    sync(&ana, &copy).await;
    assert_eq!(labels(&ana).await, "d");

    let view = copy.export_room(json!({"view": "around:d"})).await.unwrap().file.unwrap();
    assert!(!String::from_utf8(view.content).unwrap().contains("copiedFrom"));
}

#[tokio::test]
async fn a_copy_catches_up_with_its_original_and_then_gives_back_only_its_own_work() {
    let deployment = Deployment::new().await;
    let (ana, copy) = forked(&deployment.replica().await).await;
    ana.edit(add("c")).await;
    copy.adopt_room(json!({"from": ana.room_id, "skipDecision": true})).await.unwrap();
    assert_eq!((labels(&copy).await, copy.room().await.decisions), ("abc".into(), vec![]));

    ana.edit(remove("c")).await;
    adopt(&ana, &copy).await;
    assert_eq!(labels(&ana).await, "ab");
}

#[tokio::test]
async fn copies_of_copies_and_of_a_deleted_room_merge_from_where_they_parted() {
    let deployment = Deployment::new().await;
    let (ana, first) = forked(&deployment.replica().await).await;
    ana.edit(add("c")).await;
    let second = copy_of(&ana).await;
    adopt(&ana, &first).await;
    ana.edit(remove("b")).await;
    let grandchild = copy_of(&first).await;
    grandchild.edit(add("d")).await;
    adopt(&ana, &grandchild).await;
    assert_eq!(labels(&ana).await, "acd");

    ana.delete_room(json!({})).await.unwrap();
    assert_eq!(adopt(&second, &first).await.warnings, [""; 0]);
    assert_eq!(labels(&second).await, "abc");
}

#[tokio::test]
async fn any_room_that_the_caller_reads_can_be_compared_rejected_or_adopted() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let (ana, other) = (replica.owner("").await, replica.owner("").await);
    ana.edit(json!([{"addNode": {"label": "a"}}, {"addNode": {"label": "b"}}])).await;
    other.edit(json!([{"addNode": {"label": "a"}}, {"addNode": {"label": "c"}}])).await;
    let id = &other.room_id;

    let difference =
        ana.compare_versions(json!({"against": id})).await.unwrap().difference.unwrap();
    let texts: Vec<_> = difference.changes.iter().map(|it| &*it.text).collect();
    assert_eq!(texts, [r#"Added the component "b"."#, r#"Removed the component "c"."#]);
    let picture = ana.export_room(json!({"against": id, "format": "svg"})).await.unwrap();
    assert!(
        String::from_utf8(picture.file.unwrap().content).unwrap().contains(r#"class="removed""#)
    );

    ana.admit("bob", MemberRole::Editor).await;
    let bob = replica.visitor("bob", &ana);
    refusal(bob.compare_versions(json!({"against": id})).await, Code::NotFound, "ROOM_NOT_FOUND");
    refusal(bob.export_room(json!({"against": id})).await, Code::NotFound, "ROOM_NOT_FOUND");
    refusal(bob.adopt_room(json!({"from": id})).await, Code::NotFound, "ROOM_NOT_FOUND");
    for wrong in [json!({}), json!({"from": ana.room_id})] {
        refusal(ana.adopt_room(wrong).await, Code::InvalidArgument, "INVALID_VALUE");
    }

    ana.adopt_room(json!({"from": id, "reject": true})).await.unwrap();
    assert_eq!((labels(&ana).await, ana.room().await.decisions.len()), ("ab".into(), 1));
    assert!(adopt(&ana, &other).await.warnings[0].contains("shares no history"));
    assert_eq!(labels(&ana).await, "ac");
    ana.edit(add("d")).await;
    other.edit(add("e")).await;
    adopt(&ana, &other).await;
    assert_eq!(labels(&ana).await, "acde");
}

#[tokio::test]
async fn a_plan_is_copied_whole_or_not_at_all_and_is_not_drawn_twice_once_adopted() {
    let deployment = Deployment::new().await;
    let ana = deployment.replica().await.owner("").await;
    let plan = |id| json!({"id": id, "components": [{"id": "c1", "name": "b"}]});
    refusal(
        ana.copy_with_plan(json!({"plan": plan("")})).await,
        Code::InvalidArgument,
        "INVALID_VALUE",
    );
    assert_eq!(ana.list_rooms(json!({})).await.unwrap().rooms.len(), 1);

    let request = json!({"plan": plan("p1"), "requestId": "r"});
    let (one, other) =
        tokio::join!(ana.copy_with_plan(request.clone()), ana.copy_with_plan(request));
    let copy = one.unwrap().room.unwrap();
    assert_eq!(Some(&copy), other.unwrap().room.as_ref());

    ana.adopt_room(json!({"from": copy.id})).await.unwrap();
    assert!(ana.draw(plan("p1")).await.warnings[0].contains("already drawn"));
    assert_eq!(labels(&ana).await, "b");
}
