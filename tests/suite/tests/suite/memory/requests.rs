//! Every JSON route and every RPC.

use charrette_runtime::Service;
use fastrand::Rng;
use prost::encoding::{WireType, encode_key, encode_varint};
use prost_reflect::{FieldDescriptor, Kind, MessageDescriptor};
use reqwest::{Client, Method};

use super::{Meter, SEED, many, nested};

#[tokio::test]
async fn a_json_body_stays_within_its_allowance_on_every_route() {
    let (mut meter, mut rng) = (Meter::start().await, Rng::with_seed(SEED));
    let api = meter.suite.api();
    let chat = api.chat_in_new_room().await;
    let document = api.get("/openapi.json").await.expect(200);
    let mut routes = 0;
    for (path, item) in document["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            let Some(body) = operation["requestBody"]["content"].get("application/json") else {
                continue;
            };
            let fields = body["schema"]["properties"].as_object().into_iter().flatten();
            let field = rng.choice(fields.collect::<Vec<_>>()).map_or("other", |(name, _)| name);
            let url =
                path.replace("{roomId}", &chat.room_id).replace("{sessionId}", &chat.session_id);
            let mut send = async |value: String| {
                let request = api
                    .request(Method::from_bytes(method.to_uppercase().as_bytes()).unwrap(), &url);
                meter.send(path, request, format!(r#"{{"{field}":{value}}}"#).into()).await
            };

            let part = rng.choice(["{}", "[]", "0", r#""""#]).unwrap();
            let refused = send(format!("[{}]", many(part, ",", 690_000))).await;
            assert_eq!(refused.refusal(), (413, "BODY_TOO_LARGE"));
            assert!(refused.text().contains("over the limit of"), "{}", refused.text());
            let (part, count) =
                rng.choice([(r#"{"":0}"#, 149_000), ("0", 499_000), ("[0,0]", 149_000)]).unwrap();
            assert_eq!(send(nested(part, count)).await.refusal(), (400, "BAD_FIELD"));
            routes += 1;
        }
    }
    assert!(routes >= 10);
}

#[tokio::test]
async fn a_message_stays_within_its_allowance_in_every_list_of_every_rpc() {
    let (mut meter, mut rng) = (Meter::start().await, Rng::with_seed(SEED));
    let chat = meter.suite.api().chat_in_new_room().await;
    let client = Client::builder().no_proxy().tls_certs_only([]).http2_prior_knowledge();
    let client = client.build().unwrap();
    let mut lists = 0;
    for service in charrette_proto::descriptors().services() {
        let url = meter.suite.url(match service.name() {
            "CanvasService" => Service::Canvas,
            "SessionService" => Service::Session,
            "AgentService" => Service::Agent,
            _ => Service::ModelGateway,
        });
        for method in service.methods() {
            let mut ids = Vec::new();
            for (name, id) in [("room_id", &chat.room_id), ("session_id", &chat.session_id)] {
                let field = method.input().get_field_by_name(name);
                ids.extend(field.iter().flat_map(|field| wrap(field, id.as_bytes())));
            }
            for path in lists_in(&method.input()) {
                let names: Vec<_> = path.iter().map(FieldDescriptor::name).collect();
                let what = format!("{} {}", method.name(), names.join("."));
                let mut send = async |count| {
                    let (list, outer) = path.split_last().unwrap();
                    let entries = wrap(list, &[]).repeat(count);
                    let message = outer.iter().rfold(entries, |inner, field| wrap(field, &inner));
                    let length = ((ids.len() + message.len()) as u32).to_be_bytes();
                    let request =
                        client.post(format!("{url}/{}/{}", service.full_name(), method.name()));
                    let request = request.header("content-type", "application/grpc");
                    let response = meter
                        .send(&what, request, [&[0][..], &length, &ids, &message].concat())
                        .await;
                    let cause = response.headers.get("grpc-message");
                    cause
                        .map(|cause| cause.to_str().unwrap().replace("%20", " "))
                        .unwrap_or_default()
                };

                let cause = send(rng.usize(1_000_000..2_000_000)).await;
                assert!(cause.starts_with("the request is over the limit of"), "{what}: {cause}");
                let is_of_messages = matches!(path.last().unwrap().kind(), Kind::Message(_));
                let cause = send(if is_of_messages { 149_990 } else { 499_990 }).await;
                assert!(!cause.starts_with("the request is over"), "{what}: {cause}");
                lists += 1;
            }
        }
    }
    assert!(lists >= 50);
}

#[tokio::test]
async fn a_second_message_in_a_call_is_not_decoded() {
    let mut meter = Meter::start().await;
    let client = Client::builder().no_proxy().tls_certs_only([]).http2_prior_knowledge();
    let url = meter.suite.url(Service::Canvas) + "/charrette.canvas.v1.CanvasService/ApplyChange";
    let request = client.build().unwrap().post(url).header("content-type", "application/grpc");
    let ops = [0x12, 0].repeat(10_000);
    let body = [&[0; 6][..], &(ops.len() as u32).to_be_bytes(), &ops].concat();
    let response = meter.send("two messages", request, body).await;
    assert_eq!(response.headers["grpc-message"], "a%20call%20takes%20one%20message");
}

/// The fields that lead to each list in a message, at any depth.
fn lists_in(message: &MessageDescriptor) -> Vec<Vec<FieldDescriptor>> {
    let mut paths = Vec::new();
    for field in message.fields() {
        let inner = field.kind().as_message().map(lists_in).unwrap_or_default();
        let rests = inner.into_iter().chain(field.is_list().then(Vec::new));
        paths.extend(rests.map(|rest| [vec![field.clone()], rest].concat()));
    }
    paths
}

fn wrap(field: &FieldDescriptor, contents: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode_key(field.number(), WireType::LengthDelimited, &mut bytes);
    encode_varint(contents.len() as u64, &mut bytes);
    [&bytes, contents].concat()
}
