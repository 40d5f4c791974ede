//! One user's whole conversation, by a client that retries as the API tells it to.

use std::{collections::BTreeMap, time::Duration};

use charrette_suite::{Api, Events, Response, eventually, items, text};
use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::timeout;

/// A paused gateway accepts a connection and then says nothing.
const GIVE_UP_ON_A_GATEWAY: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tolerates {
    /// Only a gateway that is not listening, as a load balancer would hide.
    ClosedGateway,
    AnyOutage,
}

pub struct Visitor {
    pub gateways: [Api; 2],
    pub tolerates: Tolerates,
}

/// What a conversation was told had been stored.
pub struct Kept {
    room: String,
    session: String,
    turns: Value,
    change_ids: Value,
}

impl Visitor {
    /// Plans, edits by hand and draws while watching, then checks what was kept.
    pub async fn converse(&self) -> Kept {
        let room =
            self.post("/v1/rooms", json!({"requestId": uuid::Uuid::new_v4().to_string()})).await;
        let room = format!("/v1/rooms/{}", text(&room["id"]));

        let work = async {
            let session = self.post(&format!("{room}/sessions"), json!({"requestId": "s"})).await;
            let session = format!("/v1/sessions/{}", text(&session["id"]));
            let turns = format!("{session}/turns?wait=true");
            let message = json!({"message": {"text": "a shop"}, "requestId": "t1"});
            let planned = self.post(&turns, message).await;
            assert_eq!(planned["reply"]["kind"], "MESSAGE_KIND_PLAN", "{planned}");
            let note = json!({"ops": [{"addNode": {"label": "By hand"}}], "requestId": "c"});
            let edit = self.post(&format!("{room}/changes"), note).await;
            let drawn = self.post(&turns, json!({"generate": {}, "requestId": "t2"})).await;
            assert_eq!(drawn["reply"]["result"]["nodeCount"], 3, "{drawn}");

            let change_ids = json!([edit["id"], drawn["reply"]["result"]["changeId"]]);
            Kept { room: room.clone(), session, turns: json!([planned, drawn]), change_ids }
        };
        let (kept, watched) = tokio::join!(work, self.watch(&room, 2));

        self.check(&kept).await;
        let stored = self.get(&room).await;
        let parts = items(&stored["nodes"]).iter().chain(items(&stored["edges"]));
        let by_id = parts.map(|part| (text(&part["id"]).to_owned(), part.clone()));
        assert_eq!(watched, by_id.collect(), "the watcher has the stored room");
        kept
    }

    /// Checks that the turns and changes that were acknowledged are stored, and no others.
    pub async fn check(&self, kept: &Kept) {
        let stored = self.get(&format!("{}/turns", kept.session)).await;
        assert_eq!(stored["turns"], kept.turns, "each turn settles once");
        let log = self.get(&format!("{}/changes", kept.room)).await;
        let logged: Value =
            items(&log["changes"]).iter().map(|change| change["id"].clone()).collect();
        assert_eq!(logged, kept.change_ids, "nothing is lost or drawn twice");
    }

    /// Follows a room from its start up to `last` version, and returns its nodes and edges by id.
    async fn watch(&self, room: &str, last: u32) -> BTreeMap<String, Value> {
        let (mut parts, mut version) = (BTreeMap::new(), 0);
        while version < last {
            let mut stream = eventually("a stream", || async {
                let request = self.any_gateway().request(Method::GET, &format!("{room}/events"));
                let opening = Events::try_open(request.header("last-event-id", version));
                timeout(GIVE_UP_ON_A_GATEWAY, opening).await.ok()?.ok()
            })
            .await;
            while version < last
                && let Some(event) = stream.next().await
            {
                if event.name != "change" {
                    continue;
                }
                version += 1;
                assert_eq!(event.data["version"], version.to_string(), "none missed or repeated");
                for delta in items(&event.data["nodes"]).iter().chain(items(&event.data["edges"])) {
                    parts.insert(text(&delta["after"]["id"]).to_owned(), delta["after"].clone());
                }
            }
        }
        parts
    }

    async fn get(&self, path: &str) -> Value {
        self.send(Method::GET, path, None).await
    }

    async fn post(&self, path: &str, body: Value) -> Value {
        self.send(Method::POST, path, Some(body)).await
    }

    async fn send(&self, method: Method, path: &str, body: Option<Value>) -> Value {
        eventually(path, || async {
            let request = self.any_gateway().request(method.clone(), path);
            let request = body.iter().fold(request, |request, body| request.json(body));
            let response = Response::try_of(request.timeout(GIVE_UP_ON_A_GATEWAY)).await.ok()?;
            if response.status >= 503 && self.tolerates == Tolerates::AnyOutage {
                return None;
            }
            assert!(response.status < 300, "{path}: {} {}", response.status, response.text());
            Some(response.body)
        })
        .await
    }

    fn any_gateway(&self) -> &Api {
        &self.gateways[fastrand::usize(..2)]
    }
}
