//! Finding and inviting people by name and email address.

use charrette_suite::{Api, Setup, Suite, items, text};
use jsonwebtoken::get_current_timestamp;
use serde_json::{Value, json};

use super::signed;

fn with_claims(suite: &Suite, mut claims: Value) -> Api {
    claims["exp"] = (get_current_timestamp() + 600).into();
    suite.api().with_token(&signed(claims, Setup::JWT_SECRET))
}

/// Someone who has made a first request.
async fn signed_in(suite: &Suite, user: &str, name: &str, email: &str) -> Api {
    let api = with_claims(suite, json!({"sub": user, "name": name, "email": email}));
    api.get("/v1/info").await.expect(200);
    api
}

async fn invite(owner: &Api, room: &str, person: &str) -> charrette_suite::Response {
    let invitation = json!({"person": person, "role": "MEMBER_ROLE_EDITOR"});
    owner.post(&format!("/v1/rooms/{room}/invitations"), invitation).await
}

async fn found(api: &Api, query: &str) -> Vec<String> {
    let people = api.get(&format!("/v1/people?{query}")).await.expect(200);
    items(&people["people"]).iter().map(|person| text(&person["user"]).into()).collect()
}

#[tokio::test]
async fn people_are_found_and_invited_by_name_address_or_id() {
    let suite = Setup::new().sign_in().up().await;
    let owner = signed_in(&suite, "u1", "Olga", "olga@shop.test").await;
    signed_in(&suite, "u2", "Élan Roy", "Elan@Shop.test").await;
    signed_in(&suite, "u3", "Sam Lee", "sam@shop.test").await;
    signed_in(&suite, "u4", "Sam Lee", "lee_s@shop.test").await;
    let room = owner.new_room(json!({})).await;

    assert_eq!(found(&owner, "query=%C3%89LAN").await, ["u2"]);
    assert_eq!(found(&owner, "query=_").await, ["u4"]);
    assert_eq!(found(&owner, "users=u3&users=nobody&users=u1").await, ["u1", "u3"]);

    for (person, user) in [("élan roy", "u2"), (" SAM@shop.test ", "u3"), ("u4", "u4")] {
        let member = invite(&owner, &room, person).await.expect(200);
        assert_eq!(member, json!({"user": user, "role": "MEMBER_ROLE_EDITOR", "invited": false}));
    }
    let ambiguous = invite(&owner, &room, "Sam Lee").await;
    assert_eq!(ambiguous.refusal(), (400, "AMBIGUOUS_PERSON"));
    assert!(ambiguous.text().contains("lee_s@shop.test"), "{}", ambiguous.text());
    assert_eq!(invite(&owner, &room, "Sam").await.refusal(), (404, "PERSON_NOT_FOUND"));
    assert_eq!(invite(&owner, &room, "olga@shop.test").await.refusal().1, "OWNER_IS_FIXED");

    signed_in(&suite, "u2", "Élan Berg", "elan@shop.test").await;
    assert_eq!(found(&owner, "query=berg").await, ["u2"]);
}

#[tokio::test]
async fn an_invitation_waits_for_whoever_proves_its_address() {
    let suite = Setup::new().sign_in().up().await;
    let owner = suite.api().as_user("owner");
    let room = owner.new_room(json!({})).await;
    let member = invite(&owner, &room, "Bo@shop.test").await.expect(200);
    assert_eq!((&member["user"], &member["invited"]), (&json!("bo@shop.test"), &json!(true)));
    // An id that looks like an address is no invitation.
    let viewer = json!({"role": "MEMBER_ROLE_VIEWER"});
    owner.put(&format!("/v1/rooms/{room}/members/cy@shop.test"), viewer).await.expect(200);
    let copy = owner.new_room(json!({"from": room, "copyMembers": true})).await;
    let status = async |claims, room: &str| {
        with_claims(&suite, claims).get(&format!("/v1/rooms/{room}")).await.status
    };

    let unproven = json!({"sub": "u1", "email": "bo@shop.test", "email_verified": false});
    assert_eq!(status(unproven, &room).await, 404);
    assert_eq!(status(json!({"sub": "u2", "email": "cy@shop.test"}), &room).await, 404);
    for room in [&room, &copy] {
        assert_eq!(status(json!({"sub": "u3", "email": "BO@shop.test"}), room).await, 200);
    }
    assert_eq!(status(json!({"sub": "u4", "email": "bo@shop.test"}), &room).await, 404);

    let members = owner.get(&format!("/v1/rooms/{room}/members")).await.expect(200);
    let users: Vec<_> = items(&members["members"]).iter().map(|it| text(&it["user"])).collect();
    assert_eq!(users, ["cy@shop.test", "owner", "u3"]);
}

#[tokio::test]
async fn a_private_directory_shows_only_those_who_share_a_room() {
    let suite = Setup::new().sign_in().env("CHARRETTE_PRIVATE_DIRECTORY", "true").up().await;
    let owner = signed_in(&suite, "u1", "Olga", "olga@shop.test").await;
    signed_in(&suite, "u2", "Bo", "bo@shop.test").await;
    let room = owner.new_room(json!({})).await;

    assert_eq!(found(&owner, "query=shop").await, ["u1"]);
    assert!(found(&owner, "users=u2").await.is_empty());
    assert_eq!(invite(&owner, &room, "Bo").await.refusal(), (404, "PERSON_NOT_FOUND"));

    invite(&owner, &room, "bo@shop.test").await.expect(200);
    assert_eq!(found(&owner, "query=shop").await, ["u2", "u1"]);
}
