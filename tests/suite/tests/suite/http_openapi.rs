//! Holds `/openapi.json` to the routes that are really served, and to what they really return.

use std::collections::{BTreeMap, BTreeSet};

use charrette_stand_in::{Reply, StandIn};
use charrette_suite::{Api, Response, Setup, script, text};
use prost_reflect::DescriptorPool;
use reqwest::Method;
use serde_json::{Value, json};

const METHODS: [Method; 5] =
    [Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE];

/// Calls operations by their documented id, path and method, and checks each answer's shape.
struct Tour {
    api: Api,
    document: Value,
    ids: BTreeMap<&'static str, String>,
    visited: BTreeSet<String>,
}

/// Every documented path, method and operation.
fn operations(document: &Value) -> impl Iterator<Item = (&str, Method, &Value)> {
    document["paths"].as_object().unwrap().iter().flat_map(|(path, item)| {
        let documented =
            |method: Method| Some((method.clone(), item.get(method.as_str().to_lowercase())?));
        METHODS.into_iter().filter_map(documented).map(|(method, it)| (path.as_str(), method, it))
    })
}

/// Refuses fields that the document does not name, which JSON Schema lets through by default.
fn close_objects(schema: &mut Value) {
    let Value::Object(fields) = schema else { return };
    fields.values_mut().for_each(close_objects);
    if fields.contains_key("properties") {
        fields.insert("additionalProperties".into(), false.into());
    }
}

impl Tour {
    async fn call(&mut self, operation_id: &str, query: &str, body: Value) -> Value {
        let found = operations(&self.document).find(|(.., it)| it["operationId"] == operation_id);
        let (path, method, operation) = found.expect(operation_id);
        let fill = |path: String, (name, id): (&&str, &String)| path.replace(name, id);
        let mut request =
            self.api.request(method, &(self.ids.iter().fold(path.into(), fill) + query));
        if let Some(file) = body.as_str() {
            request = request.body(file.to_owned());
        } else if !body.is_null() {
            self.check(&operation["requestBody"], &body);
            request = request.json(&body);
        }

        let response = request.send().await.unwrap();
        let documented = &operation["responses"][response.status().as_str()];
        assert!(documented.is_object(), "{operation_id}: {:?}", response.text().await);
        let mut json = Value::Null;
        if documented["content"].get("application/json").is_some() {
            json = response.json().await.unwrap();
            self.check(documented, &json);
        }
        self.visited.insert(operation_id.into());
        json
    }

    async fn visit(&mut self, operation_ids: &[&str]) {
        for operation_id in operation_ids {
            self.call(operation_id, "", Value::Null).await;
        }
    }

    fn check(&self, body: &Value, json: &Value) {
        let mut schema = body["content"]["application/json"]["schema"].clone();
        schema["components"] = self.document["components"].clone();
        close_objects(&mut schema);
        if let Err(mismatch) = jsonschema::validate(&schema, json) {
            panic!("{mismatch} at {} in {json}", mismatch.instance_path());
        }
    }

    fn remember(&mut self, parameter: &'static str, resource: &Value) {
        self.ids.insert(parameter, text(&resource["id"]).into());
    }
}

#[tokio::test]
async fn a_documented_path_takes_exactly_its_documented_methods() {
    let suite = Setup::new().up().await;
    let document = suite.api().get("/openapi.json").await.expect(200);

    for (path, item) in document["paths"].as_object().unwrap() {
        for method in METHODS {
            let is_documented = item.get(method.as_str().to_lowercase()).is_some();
            let request = suite.api().request(method.clone(), &path.replace(['{', '}'], ""));
            let response = Response::of(request).await;
            assert_ne!(response.refusal().1, "NO_SUCH_ROUTE", "{method} {path}");
            assert_eq!(response.status != 405, is_documented, "{method} {path}");
        }
    }
}

#[tokio::test]
async fn the_schemas_describe_a_decline_and_no_stored_value() {
    let suite = Setup::new().up().await;
    let document = suite.api().get("/openapi.json").await.expect(200);
    let schemas = &document["components"]["schemas"];
    let decline = &schemas["Message"]["properties"]["decline"];
    assert_eq!(decline["$ref"], "#/components/schemas/Decline");

    let contracts = DescriptorPool::decode(charrette_proto::DESCRIPTORS).unwrap();
    let storage = contracts.get_file_by_name("charrette/storage/v1/session.proto").unwrap();
    for stored in storage.messages() {
        assert!(schemas.get(stored.name()).is_none(), "{}", stored.name());
    }
}

#[tokio::test]
async fn exports_declare_exactly_the_content_types_that_they_return() {
    let suite = Setup::new().up().await;
    let (api, mut returned) = (suite.api(), BTreeSet::new());
    let room = api.new_room(json!({"template": "microservices"})).await;
    let unknown = api.get(&format!("/v1/rooms/{room}/export?format=none")).await.expect(400);
    let (_, formats) = text(&unknown["error"]["message"]).split_once("one of ").unwrap();
    for format in formats.split(", ") {
        let file = api.get(&format!("/v1/rooms/{room}/export?format={format}")).await;
        assert_eq!(file.status, 200, "{format}: {}", file.text());
        let content_type = file.headers["content-type"].to_str().unwrap();
        returned.insert(content_type.split(';').next().unwrap().to_owned());
    }

    let document = api.get("/openapi.json").await.expect(200);
    for path in ["/v1/rooms/{roomId}/export", "/v1/templates/{templateId}/export"] {
        let content = &document["paths"][path]["get"]["responses"]["200"]["content"];
        assert_eq!(returned, content.as_object().unwrap().keys().cloned().collect());
    }
}

#[tokio::test]
async fn every_operation_answers_with_its_documented_status_and_shape() {
    let provider = StandIn::start().await.unwrap();
    provider
        .push(script::analysis("plan"))
        .push(script::chain(&["Web", "API"]))
        .push(Reply::hang());
    let suite = Setup::new().provider(&provider).up().await;
    let document = suite.api().get("/openapi.json").await.expect(200);
    let ids = [("{templateId}", "microservices".into()), ("{user}", "bo".into())].into();
    let mut tour = Tour { api: suite.api(), document, ids, visited: BTreeSet::new() };

    let room = tour.call("CreateRoom", "", json!({"title": "Shop"})).await;
    tour.remember("{roomId}", &room);
    tour.call("UpdateRoom", "", json!({"title": "Store"})).await;
    let ops = json!({"ops": [{"addNode": {"label": "Cache"}}], "expectedVersion": "0"});
    let change = tour.call("ApplyChange", "", ops).await;
    tour.remember("{changeId}", &change);
    tour.call("UndoChange", "", json!({})).await;
    tour.call("SetMember", "", json!({"role": "MEMBER_ROLE_VIEWER"})).await;
    let invitation = json!({"person": "cy@shop.test", "role": "MEMBER_ROLE_VIEWER"});
    tour.call("InviteMember", "", invitation).await;
    tour.call("ListPeople", "?users=bo&users=local", Value::Null).await;
    tour.call("UpdatePresence", "", json!({"clientId": "tab"})).await;

    let session = tour.call("CreateSession", "", json!({})).await;
    tour.remember("{sessionId}", &session);
    tour.call("UpdateSession", "", json!({"allowEdits": true})).await;
    tour.call("StartTurn", "?wait=true", json!({"message": {"text": "a shop"}})).await;
    tour.visit(&["GetPreview", "GetSession"]).await;
    let copy = tour.call("CreateAlternative", "", json!({"title": "Plan B"})).await;
    tour.call("AdoptRoom", "", json!({"from": copy["id"], "dryRun": true})).await;
    tour.call("StartTurn", "?wait=true", json!({"generate": {}})).await;
    let turn = tour.call("StartTurn", "", json!({"message": {"text": "and a cache"}})).await;
    tour.remember("{turnId}", &turn);
    tour.call("ImportDiagram", "?format=mermaid", "flowchart LR\n a --> b".into()).await;
    let files = json!([{"path": "shop.mmd", "text": "flowchart LR\n a[Shop] --> c"}]);
    tour.call("ScanFiles", "", json!({"files": files, "sync": true})).await;
    tour.call("CompareVersions", "?since=1", Value::Null).await;

    tour.call("ApplyChange", "", json!({"ops": [{"addNode": {"label": "Loose"}}]})).await;
    tour.call("ViewRoom", "?view=around:Loose&hide=cache&hide=queue", Value::Null).await;
    tour.call("ReviewRoom", "?without=Loose", Value::Null).await;
    tour.call("AcceptFinding", "", json!({"rule": "unconnected", "reason": "Planned"})).await;

    tour.call("RestoreVersion", "", json!({"version": "1"})).await;
    let comment = tour.call("CreateComment", "", json!({"text": "Why?"})).await;
    tour.remember("{commentId}", &comment);
    tour.call("UpdateComment", "", json!({"text": "How?", "resolved": true})).await;
    tour.visit(&["ListComments", "DeleteComment"]).await;

    tour.visit(&["CancelTurn", "GetTurn", "ListTurns", "ListMessages", "ListSessions"]).await;
    tour.visit(&["GetRoom", "ListRooms", "ListChanges", "ListMembers", "ListTemplates"]).await;
    tour.visit(&["ExportRoom", "ExportTemplate", "WatchRoom", "WatchSession"]).await;
    tour.visit(&["GetInfo", "Live", "Ready", "GetSignIn", "GetOpenApi"]).await;
    tour.visit(&["RemoveMember", "DeleteSession", "DeleteRoom"]).await;

    let all = operations(&tour.document).map(|(.., it)| text(&it["operationId"]).to_owned());
    assert_eq!(tour.visited, all.collect());
    let error = suite.api().get("/v1/rooms/gone").await.expect(404);
    tour.check(&tour.document["components"]["responses"]["Error"], &error);
}
