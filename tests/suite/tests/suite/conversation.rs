//! The design conversation from the user's side, and what the model is sent for it.

mod built_in;
mod clarifying;
mod editing;
mod existing_room;
mod living_document;
mod reviewing;
mod run_turn;
mod settings;
mod stated_links;
mod streaming;
mod validation;

use charrette_stand_in::{Call, Reply, StandIn};
use charrette_suite::{Chat, Setup, Suite, items, script, text};
use serde_json::{Value, json};

/// A running suite whose model is the stand-in.
struct Scene {
    provider: StandIn,
    suite: Suite,
}

impl Scene {
    async fn start() -> Self {
        Self::with(Setup::new()).await
    }

    async fn with(setup: Setup) -> Self {
        let provider = StandIn::start().await.unwrap();
        let suite = setup.provider(&provider).up().await;
        Self { provider, suite }
    }

    async fn empty_room(&self) -> Chat {
        self.suite.api().chat_in_new_room().await
    }

    async fn microservices(&self, allow_edits: bool) -> Chat {
        let api = self.suite.api();
        let room = api.new_room(json!({"template": "microservices"})).await;
        api.chat(&room, json!({"allowEdits": allow_edits})).await
    }

    /// Scripts a turn that goes straight to this plan.
    fn will_plan(&self, plan: Value) -> &StandIn {
        self.provider.push(script::analysis("plan")).push(Reply::json(plan))
    }

    fn last_call(&self) -> Call {
        self.provider.calls().pop().unwrap()
    }
}

/// The reply of a turn that completed with this kind of message, such as `PLAN`.
#[track_caller]
fn reply<'a>(turn: &'a Value, kind: &str) -> &'a Value {
    assert_eq!(turn["status"], "TURN_STATUS_COMPLETE", "{turn}");
    assert_eq!(turn["reply"]["kind"], format!("MESSAGE_KIND_{kind}"), "{turn}");
    &turn["reply"]
}

#[track_caller]
fn plan(turn: &Value) -> &Value {
    &reply(turn, "PLAN")["plan"]
}

/// One text field of each item of a list.
#[track_caller]
fn column<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    items(list).iter().map(|item| text(&item[field])).collect()
}

/// The steps that a turn reports.
fn steps(turn: &Value) -> Vec<&str> {
    column(&turn["steps"], "name")
}

/// A plan's connections as "A -> B", or "A ~> B" when asynchronous.
fn planned_links(plan: &Value) -> Vec<String> {
    let link = |c: &Value| link(c, &c["from"]["name"], &c["to"]["name"]);
    items(&plan["connections"]).iter().map(link).collect()
}

/// A room's edges, written the same way.
fn drawn_links(room: &Value) -> Vec<String> {
    let label = |id| &items(&room["nodes"]).iter().find(|node| node["id"] == id).unwrap()["label"];
    let link = |e: &Value| link(e, label(e["source"].clone()), label(e["target"].clone()));
    items(&room["edges"]).iter().map(link).collect()
}

fn link(link: &Value, from: &Value, to: &Value) -> String {
    let arrow = if link["delivery"] == "DELIVERY_ASYNC" { "~>" } else { "->" };
    format!("{} {arrow} {}", text(from), text(to))
}

#[track_caller]
fn node<'a>(room: &'a Value, label: &str) -> &'a Value {
    items(&room["nodes"]).iter().find(|node| node["label"] == label).unwrap()
}

/// The items of one section of the data that the model was sent.
fn section(call: &Call, tag: &str) -> Vec<Value> {
    let (open, close) = (format!("<{tag}>"), format!("</{tag}>"));
    let lines = call.messages[0].text.lines().skip_while(|line| *line != open).skip(1);
    lines
        .take_while(|line| *line != close)
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// The ref by which the model was shown a component.
fn ref_of(call: &Call, name: &str) -> String {
    let canvas = section(call, "canvas");
    text(&canvas.iter().find(|item| item["name"] == name).unwrap()["ref"]).to_owned()
}

#[track_caller]
fn assert_no_refs(shown: &Value) {
    let shown = shown.to_string();
    let is_ref = |(at, _): (usize, &str)| shown[at + 3..].starts_with(|c: char| c.is_ascii_digit());
    assert!(!shown.match_indices("ex-").any(is_ref), "{shown}");
}
