use std::time::Duration;

use charrette_auth::{AuthArgs, Secret, User};
use charrette_runtime::RuntimeArgs;
use tonic::Request;

use super::*;
use crate::Settings;

/// Makes every call about a room, and gives each one's result with the role that it needs.
async fn every_call(caller: &Caller, change: &Change) -> Vec<(MemberRole, tonic::Result<()>)> {
    use MemberRole::{Editor, Owner, Viewer};
    let nothing = || json!({});
    let plan = |dry_run| json!({"plan": {"id": "p"}, "dryRun": dry_run});
    let guest = json!({"user": "guest", "role": Viewer});
    vec![
        (Viewer, caller.get_room(nothing()).await.map(drop)),
        (Viewer, caller.get_access(nothing()).await.map(drop)),
        (Viewer, caller.list_changes(nothing()).await.map(drop)),
        (Viewer, caller.watch_room(nothing()).await.map(drop)),
        (Viewer, caller.export_room(nothing()).await.map(drop)),
        (Viewer, caller.list_members(nothing()).await.map(drop)),
        (Viewer, caller.update_presence(nothing()).await.map(drop)),
        (Viewer, caller.apply_plan(plan(true)).await.map(drop)),
        (Editor, caller.apply_plan(plan(false)).await.map(drop)),
        (Editor, caller.update_room(json!({"title": "New"})).await.map(drop)),
        (Editor, caller.apply_change(json!({"ops": [{"tidy": {}}]})).await.map(drop)),
        (Editor, caller.undo_change(json!({"changeId": change.id})).await.map(drop)),
        (Editor, caller.import(b"flowchart LR\n  A --> B", nothing()).await.map(drop)),
        (Owner, caller.set_member(guest).await.map(drop)),
        (Owner, caller.remove_member(json!({"user": "guest"})).await.map(drop)),
        (Owner, caller.delete_room(nothing()).await.map(drop)),
    ]
}

#[tokio::test]
async fn every_call_needs_its_role_and_a_stranger_finds_no_room() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let ana = replica.owner("").await;
    let change = ana.edit(add("API")).await;
    ana.admit("ed", MemberRole::Editor).await;
    ana.admit("vi", MemberRole::Viewer).await;

    for (name, role) in [
        ("ed", Some(MemberRole::Editor)),
        ("vi", Some(MemberRole::Viewer)),
        ("stranger", None),
        ("ana", Some(MemberRole::Owner)),
    ] {
        for (needed, result) in every_call(&replica.visitor(name, &ana), &change).await {
            match role {
                Some(role) if role >= needed => result.unwrap(),
                Some(_) => drop(refusal(result, Code::PermissionDenied, "FORBIDDEN")),
                None => drop(refusal(result, Code::NotFound, "ROOM_NOT_FOUND")),
            }
        }
    }
}

#[tokio::test]
async fn members_are_listed_changed_and_may_leave_but_the_owner_stays() {
    let deployment = Deployment::new().await;
    let replica = deployment.replica().await;
    let ana = replica.owner("").await;
    let bob = replica.visitor("bob", &ana);
    ana.admit("bob", MemberRole::Editor).await;
    ana.admit("bob", MemberRole::Viewer).await;

    let first = bob.list_members(json!({"pageSize": 1})).await.unwrap();
    let rest = bob.list_members(json!({"pageToken": first.next_page_token})).await.unwrap();
    assert_eq!(first.members, [parse(json!({"user": "ana", "role": MemberRole::Owner}))]);
    assert_eq!(rest.members, [parse(json!({"user": "bob", "role": MemberRole::Viewer}))]);

    let demotion = ana.set_member(json!({"user": "ana", "role": MemberRole::Viewer})).await;
    refusal(demotion, Code::FailedPrecondition, "OWNER_IS_FIXED");
    let departure = ana.remove_member(json!({"user": "ana"})).await;
    refusal(departure, Code::FailedPrecondition, "OWNER_IS_FIXED");
    let crowning = ana.set_member(json!({"user": "bob", "role": MemberRole::Owner})).await;
    refusal(crowning, Code::InvalidArgument, "INVALID_VALUE");

    bob.remove_member(json!({"user": "bob"})).await.unwrap();
    refusal(bob.get_access(json!({})).await, Code::NotFound, "ROOM_NOT_FOUND");
}

#[tokio::test]
async fn only_a_service_may_ask_which_rooms_exist() {
    let secret = || Some(Secret::new("a secret that is long enough for HS256"));
    let service_token = Some(Secret::new("the token of the services themselves"));
    let auth = AuthArgs { jwt_secret: secret(), service_token, ..AuthArgs::default() };
    let token = charrette_auth::mint(&auth, &User::local(), Duration::from_secs(600)).unwrap();
    let deployment = Deployment::new().await;
    let runtime = RuntimeArgs { auth, ..RuntimeArgs::default() };
    let mut client = deployment.start(Settings::default(), runtime).await.user("ana").client;

    let mut request = Request::new(FindMissingRoomsRequest::default());
    request.metadata_mut().insert("authorization", format!("Bearer {token}").parse().unwrap());
    refusal(client.find_missing_rooms(request).await, Code::PermissionDenied, "SERVICES_ONLY");
}
