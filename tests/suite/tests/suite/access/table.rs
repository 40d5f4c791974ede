//! Every route and RPC, tried by every kind of caller.

use std::collections::BTreeSet;

use base64::{Engine, prelude::BASE64_STANDARD};
use charrette_runtime::Service;
use charrette_stand_in::{Reply, StandIn};
use charrette_suite::{
    Api, Mcp, Response, Setup, Suite, ToolResult, items, patiently, script, text,
};
use prost_reflect::{DescriptorPool, DynamicMessage, MethodDescriptor};
use serde_json::{Value, json};
use tonic::{Code, Request, client::Grpc, transport::Channel};

use super::{
    operations::{self, Ids, Level, Operation},
    signed,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Who {
    Owner,
    Editor,
    Viewer,
    Stranger,
    Nobody,
    Expired,
    WronglySigned,
}

const EVERYONE: [Who; 7] = {
    use Who::*;
    [Owner, Editor, Viewer, Stranger, Nobody, Expired, WronglySigned]
};

impl Who {
    /// Bad tokens name the owner, so that only the token stands in their way.
    fn user(self) -> &'static str {
        match self {
            Self::Editor | Self::Viewer | Self::Stranger => "caller",
            _ => "owner",
        }
    }

    fn token(self) -> Option<String> {
        let now = jsonwebtoken::get_current_timestamp();
        match self {
            Self::Nobody => None,
            Self::Expired => {
                Some(signed(json!({"sub": "owner", "exp": now - 600}), Setup::JWT_SECRET))
            }
            Self::WronglySigned => {
                Some(signed(json!({"sub": "owner", "exp": now + 600}), "another"))
            }
            _ => Some(Setup::token(self.user())),
        }
    }

    fn expects(self, needs: Level) -> Code {
        let has = match self {
            Self::Nobody | Self::Expired | Self::WronglySigned => return Code::Unauthenticated,
            Self::Owner => Level::Owner,
            Self::Editor => Level::Editor,
            Self::Viewer => Level::Viewer,
            Self::Stranger => Level::SignedIn,
        };
        match needs {
            _ if has >= needs => Code::Ok,
            Level::Viewer | Level::Editor | Level::Owner if self == Self::Stranger => {
                Code::NotFound
            }
            _ => Code::PermissionDenied,
        }
    }
}

/// A room, and a session with a plan and a running turn that `who` made while an editor.
async fn prepare(suite: &Suite, provider: &StandIn, who: Who) -> Ids {
    let owner = suite.api().as_user("owner");
    let room = owner.new_room(json!({})).await;
    let member = format!("/v1/rooms/{room}/members/caller");
    owner.put(&member, json!({"role": "MEMBER_ROLE_EDITOR"})).await.expect(200);

    let chat = suite.api().as_user(who.user()).chat(&room, json!({})).await;
    let calls = provider.call_count();
    provider
        .push(script::analysis("plan"))
        .push(script::chain(&["Web", "API"]))
        .push(Reply::hang());
    chat.say("a shop").await;
    let turn = chat.begin("a bigger shop").await;
    patiently("the turn to reach the model", provider.wait_for_calls(calls + 3)).await;
    // A finding to accept.
    let unread = json!([
        {"addNode": {"id": "sender", "label": "Sender"}},
        {"addNode": {"id": "unread", "label": "Unread", "kind": "KIND_QUEUE"}},
        {"addEdge": {"source": "sender", "target": "unread"}},
    ]);
    chat.change_room(unread).await;
    let change = chat.change_room(json!([{"addNode": {"label": "Old"}}])).await;
    let comment = chat.api.post(&chat.room_path("/comments"), json!({"text": "Mine"})).await;
    let comment = text(&comment.expect(201)["id"]).into();
    let copy = owner.new_room(json!({"from": room, "copyMembers": true})).await;

    match who {
        Who::Viewer => {
            _ = owner.put(&member, json!({"role": "MEMBER_ROLE_VIEWER"})).await.expect(200);
        }
        Who::Stranger => _ = owner.delete(&member).await.expect(204),
        _ => {}
    }
    Ids { room, copy, change: text(&change["id"]).into(), comment, session: chat.session_id, turn }
}

async fn over_http(api: &Api, operation: &Operation, token: Option<&str>) -> Code {
    let (method, path) = operation.route.split_once(' ').unwrap();
    let mut body = operation.fields.as_object().unwrap().clone();
    let segments = path.split('/').map(|segment| match segment.strip_prefix('{') {
        Some(name) => text(&body.remove(name.trim_end_matches('}')).unwrap()).to_owned(),
        None => segment.to_owned(),
    });
    let path = segments.collect::<Vec<_>>().join("/");

    let api = token.map_or(api.clone(), |token| api.with_token(token));
    let request = api.request(method.parse().unwrap(), &path);
    let request = match body.get("content") {
        Some(file) => request.body(BASE64_STANDARD.decode(text(file)).unwrap()),
        None if body.is_empty() => request,
        None => request.json(&body),
    };
    match patiently("a response", request.send()).await.unwrap().status().as_u16() {
        200..=299 => Code::Ok,
        401 => Code::Unauthenticated,
        403 => Code::PermissionDenied,
        404 => Code::NotFound,
        other => panic!("{} gave {other}", operation.route),
    }
}

async fn over_grpc(suite: &Suite, operation: &Operation, token: Option<&str>) -> Code {
    let method = methods().into_iter().find(|method| method.name() == operation.rpc).unwrap();
    let service = match method.parent_service().name() {
        "SessionService" => Service::Session,
        "CanvasService" => Service::Canvas,
        "AgentService" => Service::Agent,
        _ => Service::ModelGateway,
    };
    let message = DynamicMessage::decode(method.input(), operation.encoded.as_slice()).unwrap();
    let mut request = Request::new(message);
    if let Some(token) = token {
        request.metadata_mut().insert("authorization", format!("Bearer {token}").parse().unwrap());
    }
    // Only the service token may name a user, so this must change nothing.
    request.metadata_mut().insert("x-charrette-user", "owner".parse().unwrap());

    let mut client = Grpc::new(Channel::from_shared(suite.url(service)).unwrap().connect_lazy());
    client.ready().await.unwrap();
    let path = format!("/{}/{}", method.parent_service().full_name(), method.name());
    let codec = tonic_prost::ProstCodec::<DynamicMessage, ()>::default();
    let first_message = async {
        let response = client.server_streaming(request, path.parse().unwrap(), codec).await?;
        response.into_inner().message().await
    };
    patiently("a response", first_message).await.map_or_else(|status| status.code(), |_| Code::Ok)
}

async fn over_mcp(mcp: &Mcp, tool: &str, arguments: Value) -> Code {
    let response = Response::of(mcp.tool_request(tool, arguments)).await;
    if response.status == 401 {
        return Code::Unauthenticated;
    }
    match ToolResult::of(&response) {
        ToolResult { is_error: false, .. } => Code::Ok,
        failed if failed.text.contains("may only view") => Code::PermissionDenied,
        failed if failed.text.contains("an id from list_rooms") => Code::NotFound,
        failed => panic!("{tool} gave {}", failed.text),
    }
}

fn methods() -> Vec<MethodDescriptor> {
    let pool = DescriptorPool::decode(charrette_proto::DESCRIPTORS).unwrap();
    pool.services().flat_map(|service| service.methods().collect::<Vec<_>>()).collect()
}

async fn start() -> (StandIn, Suite) {
    let provider = StandIn::start().await.unwrap();
    let suite = Setup::new().provider(&provider).sign_in().up().await;
    (provider, suite)
}

#[tokio::test]
async fn every_route_admits_only_those_with_the_right() {
    let (provider, suite) = start().await;
    let api = suite.api();
    let mut tried = BTreeSet::new();
    for who in EVERYONE {
        let ids = prepare(&suite, &provider, who).await;
        for operation in operations::all(&ids).iter().filter(|it| !it.route.is_empty()) {
            let code = over_http(&api, operation, who.token().as_deref()).await;
            assert_eq!(code, who.expects(operation.needs), "{who:?}: {}", operation.route);
            tried.insert(operation.route.to_owned());
        }
    }

    let openapi = api.get("/openapi.json").await.expect(200);
    let paths = openapi["paths"].as_object().unwrap().iter();
    let routes = paths.filter(|(path, _)| path.starts_with("/v1/")).flat_map(|(path, methods)| {
        methods.as_object().unwrap().keys().map(move |it| format!("{} {path}", it.to_uppercase()))
    });
    assert_eq!(tried, routes.collect());
}

#[tokio::test]
async fn every_rpc_admits_only_those_with_the_right() {
    let (provider, suite) = start().await;
    let mut tried = BTreeSet::new();
    for who in EVERYONE {
        let ids = prepare(&suite, &provider, who).await;
        for operation in operations::all(&ids) {
            let code = over_grpc(&suite, &operation, who.token().as_deref()).await;
            assert_eq!(code, who.expects(operation.needs), "{who:?}: {}", operation.rpc);
            tried.insert(operation.rpc.to_owned());
        }
    }
    assert_eq!(tried, methods().iter().map(|method| method.name().to_owned()).collect());
}

#[tokio::test]
async fn every_mcp_tool_admits_only_those_with_the_right() {
    let (provider, suite) = start().await;
    let mut tried = BTreeSet::new();
    for who in EVERYONE {
        let ids = prepare(&suite, &provider, who).await;
        let chat = suite.api().as_user(who.user());
        chat.post(&format!("/v1/sessions/{}/turns/{}/cancel", ids.session, ids.turn), json!({}))
            .await;
        let session = chat.get(&format!("/v1/sessions/{}", ids.session)).await.body;
        let plan = session["undrawnPlan"]["id"].as_str().unwrap_or("unseen");

        let mcp = Mcp::new(who.token().map_or(suite.api(), |token| suite.api().with_token(&token)));
        for (tool, arguments, needs) in operations::tools(&ids.room, plan) {
            let expected = who.expects(needs);
            if tool == "ask_designer" && expected == Code::Ok {
                provider.push(script::analysis("reply"));
            }
            let code = over_mcp(&mcp, tool, arguments).await;
            assert_eq!(code, expected, "{who:?}: {tool}");
            tried.insert(tool.to_owned());
        }
    }

    let listed = Mcp::new(suite.api().as_user("owner")).result("tools/list", json!({})).await;
    assert_eq!(tried, items(&listed["tools"]).iter().map(|it| text(&it["name"]).into()).collect());
}

#[tokio::test]
async fn a_session_is_private_even_from_the_owner_of_its_room() {
    let (provider, suite) = start().await;
    let ids = prepare(&suite, &provider, Who::Editor).await;
    let token = Who::Owner.token();

    for operation in operations::all(&ids).iter().filter(|it| it.route.contains("{sessionId}")) {
        let http = over_http(&suite.api(), operation, token.as_deref()).await;
        let grpc = over_grpc(&suite, operation, token.as_deref()).await;
        assert_eq!((http, grpc), (Code::NotFound, Code::NotFound), "{}", operation.rpc);
    }
    let listed =
        suite.api().as_user("owner").get(&format!("/v1/rooms/{}/sessions", ids.room)).await;
    assert_eq!(listed.expect(200)["sessions"], json!([]));
}
