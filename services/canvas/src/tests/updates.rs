//! Updating a room from files, and comparing its versions.

use super::*;

const FIRST: &[u8] = b"flowchart LR\n web --> api --> db";
const SECOND: &str = "flowchart LR\n web --> api[Orders] --> cache";

fn sync() -> Value {
    json!({"sync": true})
}

#[tokio::test]
async fn an_update_that_changes_nothing_makes_no_version() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let ana = replica.owner("").await;
    ana.import(FIRST, json!({})).await.unwrap();
    ana.edit(json!([{"removeNode": {"id": "db"}}])).await;

    let change = ana.import(FIRST, sync()).await.unwrap();
    assert_eq!((&*change.id, change.version, &*change.summary), ("", 2, "Already up to date."));
    assert_eq!(ana.room().await.version, 2);
}

#[tokio::test]
async fn undoing_a_deletion_also_undoes_its_omission() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let ana = replica.owner("").await;
    ana.import(FIRST, sync()).await.unwrap();
    let deletion = ana.edit(json!([{"removeNode": {"id": "db"}}])).await;
    assert_eq!(ana.room().await.omissions[0].key, "db");

    let copy = replica.owner("").await;
    let file = ana.export_room(json!({})).await.unwrap().file.unwrap();
    copy.import(&file.content, json!({})).await.unwrap();
    assert_eq!(copy.import(FIRST, sync()).await.unwrap().id, "");

    ana.undo(&deletion).await;
    assert_eq!(ana.room().await.omissions, []);
}

#[tokio::test]
async fn a_viewers_dry_run_shows_exactly_what_an_editor_then_stores() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let ana = replica.owner("").await;
    ana.import(FIRST, sync()).await.unwrap();
    ana.set_member(json!({"user": "bob", "role": "MEMBER_ROLE_VIEWER"})).await.unwrap();
    let (bob, files) =
        (replica.visitor("bob", &ana), json!([{"path": "shop.mmd", "text": SECOND}]));

    let preview =
        bob.scan_files(json!({"files": files, "sync": true, "dryRun": true})).await.unwrap();
    let summary =
        "Added 1 component and 1 link; removed 1 component and 1 link; changed 1 component.";
    assert_eq!(preview.difference.as_ref().unwrap().summary, summary);
    assert_eq!(ana.room().await.version, 1);

    let request = json!({"files": files, "sync": true, "expectedVersion": 1, "requestId": "once"});
    refusal(bob.scan_files(request.clone()).await, Code::PermissionDenied, "FORBIDDEN");
    let stored = ana.scan_files(request.clone()).await.unwrap();
    assert_eq!(stored, ana.scan_files(request).await.unwrap());
    assert_eq!(stored.difference, preview.difference);
    assert_eq!(stored.change.unwrap().nodes, preview.change.unwrap().nodes);
    assert_eq!(bob.compare_versions(json!({})).await.unwrap().difference, stored.difference);

    let stale = ana.import(FIRST, json!({"sync": true, "expectedVersion": 1})).await;
    refusal(stale, Code::Aborted, "STALE_VERSION");
    refusal(ana.scan_files(json!({})).await, Code::InvalidArgument, "INVALID_VALUE");
}

#[tokio::test]
async fn an_export_since_a_version_marks_or_lists_what_changed() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let ana = replica.owner("").await;
    ana.import(FIRST, sync()).await.unwrap();
    ana.import(SECOND.as_bytes(), sync()).await.unwrap();

    let removal = r#"Removed the component "db"."#;
    for (format, expected) in [
        ("svg", r#"class="removed""#),
        ("png", "PNG"),
        ("json", r#""action": "ACTION_REMOVED""#),
        ("markdown", removal),
        ("mermaid", removal),
    ] {
        let file =
            ana.export_room(json!({"format": format, "since": 1})).await.unwrap().file.unwrap();
        assert!(String::from_utf8_lossy(&file.content).contains(expected), "{format}");
    }
    let drawio = ana.export_room(json!({"format": "drawio", "since": 1})).await;
    refusal(drawio, Code::InvalidArgument, "INVALID_VALUE");
    refusal(ana.export_room(json!({"since": 3})).await, Code::OutOfRange, "UNKNOWN_VERSION");
    refusal(ana.compare_versions(json!({"since": -1})).await, Code::OutOfRange, "UNKNOWN_VERSION");
}
