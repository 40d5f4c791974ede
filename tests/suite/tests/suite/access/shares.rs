//! No user can take all the requests, streams or upload slots.

use charrette_proto::{
    Reason,
    canvas::v1::{
        ImportDiagramRequest, ListRoomsRequest, WatchRoomRequest,
        canvas_service_client::CanvasServiceClient,
    },
    session::v1::{WatchSessionRequest, session_service_client::SessionServiceClient},
};
use charrette_runtime::{Service, status};
use charrette_suite::{Api, Events, Response, Setup, Socket, Suite, eventually, patiently};
use prost::Message;
use reqwest::Method;
use serde_json::json;
use tokio::net::TcpStream;
use tonic::{Request, Status, transport::Channel};

fn channel(suite: &Suite, service: Service) -> Channel {
    Channel::from_shared(suite.url(service)).unwrap().connect_lazy()
}

/// The service token acts for Ana.
fn with_token<T>(token: &str, message: T) -> Request<T> {
    let mut request = Request::new(message);
    request.metadata_mut().insert("authorization", format!("Bearer {token}").parse().unwrap());
    request.metadata_mut().insert("x-charrette-user", "ana".parse().unwrap());
    request
}

#[tokio::test]
async fn a_user_at_their_share_of_streams_gets_429_and_others_do_not() {
    let suite = Setup::new().sign_in().env("CHARRETTE_MAX_STREAMS_PER_USER", 2).up().await;
    let ana = suite.api().as_user("ana").chat_in_new_room().await;
    let ben = suite.api().as_user("ben").chat_in_new_room().await;
    let first = ana.api.events(&ana.room_path("/events")).await;
    let _second = ana.api.events(&ana.path("/events")).await;

    let refused = ana.api.get(&ana.path("/events")).await;

    assert_eq!(refused.refusal(), (429, "TOO_MANY_STREAMS"));
    assert!(refused.text().contains("2 open streams (--max-streams-per-user)"));
    ana.api.get(&ana.room_path("")).await.expect(200);
    ben.api.events(&ben.path("/events")).await;
    drop(first);
    let reopen = || Events::try_open(ana.api.request(Method::GET, &ana.path("/events")));
    eventually("the share to come back", || async { reopen().await.ok() }).await;
}

#[tokio::test]
async fn over_grpc_a_user_has_a_share_of_streams_and_a_service_has_no_limit() {
    let suite = Setup::new().sign_in().env("CHARRETTE_MAX_STREAMS_PER_USER", 1).up().await;
    let chat = suite.api().as_user("ana").chat_in_new_room().await;
    let canvas = CanvasServiceClient::new(channel(&suite, Service::Canvas));
    let sessions = SessionServiceClient::new(channel(&suite, Service::Session));
    let watch_room = async |token: &str| {
        let request = WatchRoomRequest { room_id: chat.room_id.clone(), ..Default::default() };
        canvas.clone().watch_room(with_token(token, request)).await
    };
    let watch_session = async |token: &str| {
        let request =
            WatchSessionRequest { session_id: chat.session_id.clone(), ..Default::default() };
        sessions.clone().watch_session(with_token(token, request)).await
    };
    let ana = Setup::token("ana");
    let open = (watch_room(&ana).await.unwrap(), watch_session(&ana).await.unwrap());

    for refusal in [watch_room(&ana).await.unwrap_err(), watch_session(&ana).await.unwrap_err()] {
        assert_eq!(status::known_reason(&refusal), Some(Reason::TooManyStreams));
    }
    watch_room(Setup::SERVICE_TOKEN).await.unwrap();
    watch_session(Setup::SERVICE_TOKEN).await.unwrap();
    drop(open);
    eventually("the share to come back", || async { watch_room(&ana).await.ok() }).await;
}

/// Two slots, which a stalled upload keeps for longer than a test waits.
async fn with_two_upload_slots(setup: Setup) -> Suite {
    setup.env("CHARRETTE_MAX_UPLOADS", 2).env("CHARRETTE_READ_TIMEOUT", "1h").up().await
}

/// A small diagram in a file that is large enough to need a slot.
fn large_file() -> Vec<u8> {
    format!(
        r#"{{"nodes": [{{"id": "a", "data": {{"label": "A"}}}}], {}"edges": []}}"#,
        " ".repeat(3 << 20)
    )
    .into()
}

/// Sends only the headers. The gateway answers `100 Continue` once the upload has a slot.
async fn announce_upload(api: &Api, user: &str, room: &str) -> Socket {
    let request = format!(
        "POST /v1/rooms/{room}/import HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {}\r\n\
         expect: 100-continue\r\ncontent-length: 9000000\r\n\r\n",
        Setup::token(user)
    );
    Socket::send(api.base_url(), request).await
}

#[tokio::test]
async fn an_upload_takes_a_slot_only_with_access_and_one_user_takes_only_one() {
    let suite = with_two_upload_slots(Setup::new().sign_in()).await;
    let (ana, ben) = (suite.api().as_user("ana"), suite.api().as_user("ben"));
    let (anas, bens) = (ana.new_room(json!({})).await, ben.new_room(json!({})).await);
    let viewer = json!({"role": "MEMBER_ROLE_VIEWER"});
    ben.put(&format!("/v1/rooms/{bens}/members/cy"), viewer).await.expect(200);

    for (user, room, status) in [("ana", "nowhere", 404), ("ana", &bens, 404), ("cy", &bens, 403)] {
        assert_eq!(announce_upload(&ana, user, room).await.status().await, status);
    }
    let mut stalled = vec![announce_upload(&ana, "ana", &anas).await];
    assert_eq!(stalled[0].status().await, 100);
    for _ in 0..4 {
        stalled.push(announce_upload(&ana, "ana", &anas).await);
    }

    let import = ben.request(Method::POST, &format!("/v1/rooms/{bens}/import?format=reactflow"));
    Response::of(import.body(large_file())).await.expect(200);
}

#[tokio::test]
async fn with_sign_in_off_the_one_user_may_have_every_upload_slot() {
    let suite = with_two_upload_slots(Setup::new()).await;
    let (api, mut stalled) = (suite.api(), Vec::new());
    let room = api.new_room(json!({})).await;
    for _ in 0..2 {
        let mut upload = announce_upload(&api, "anyone", &room).await;
        assert_eq!(upload.status().await, 100);
        stalled.push(upload);
    }
}

fn import(room: &str) -> ImportDiagramRequest {
    let (room_id, format) = (room.into(), "reactflow".into());
    ImportDiagramRequest { room_id, format, content: large_file(), ..Default::default() }
}

#[tokio::test]
async fn over_grpc_too_an_upload_needs_access_and_one_user_takes_only_one_slot() {
    let suite = with_two_upload_slots(Setup::new().sign_in()).await;
    let anas = suite.api().as_user("ana").new_room(json!({})).await;
    let bens = suite.api().as_user("ben").new_room(json!({})).await;
    let url = suite.url(Service::Canvas);
    let socket = TcpStream::connect(url.trim_start_matches("http://")).await.unwrap();
    let (mut client, connection) = h2::client::handshake(socket).await.unwrap();
    tokio::spawn(connection);
    let mut stall_as_ana = |room: &str| {
        let request =
            http::Request::post(format!("{url}/charrette.canvas.v1.CanvasService/ImportDiagram"))
                .header("content-type", "application/grpc")
                .header("authorization", format!("Bearer {}", Setup::token("ana")));
        let (response, mut body) = client.send_request(request.body(()).unwrap(), false).unwrap();
        let message = import(room).encode_to_vec();
        let length = u32::try_from(message.len()).unwrap().to_be_bytes();
        body.send_data([&[0], &length[..], &message[..1000]].concat().into(), false).unwrap();
        (response, body)
    };
    let _stalled: Vec<_> = (0..4).map(|_| stall_as_ana(&anas)).collect();

    let (response, _body) = stall_as_ana(&bens);
    let response = patiently("a refusal", response).await.unwrap();
    let refusal = Status::from_header_map(response.headers()).unwrap();
    assert_eq!(status::known_reason(&refusal), Some(Reason::RoomNotFound));

    // On one connection, so those that wait must leave room for the one whose turn it is.
    let canvas = CanvasServiceClient::new(channel(&suite, Service::Canvas));
    let imports = (0..6).map(async |_| {
        canvas.clone().import_diagram(with_token(&Setup::token("ben"), import(&bens))).await
    });
    patiently("Ben's imports", futures::future::try_join_all(imports)).await.unwrap();
}

#[tokio::test]
async fn a_users_unfinished_requests_take_only_their_share() {
    let setup = Setup::new().sign_in().env("CHARRETTE_MAX_REQUESTS_PER_USER", 2);
    let suite = setup.env("CHARRETTE_READ_TIMEOUT", "1h").up().await;
    let (ana, ben) = (suite.api().as_user("ana"), suite.api().as_user("ben"));
    let unfinished = format!(
        "POST /v1/rooms HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {}\r\n\
         expect: 100-continue\r\ncontent-length: 999\r\n\r\n",
        Setup::token("ana")
    );
    let begin = async || {
        let mut socket = Socket::send(ana.base_url(), unfinished.clone()).await;
        assert_eq!(socket.status().await, 100);
        socket
    };
    let (first, _second) = (begin().await, begin().await);

    let refused = ana.get("/v1/rooms").await;

    assert_eq!(refused.refusal(), (429, "TOO_MANY_REQUESTS"));
    assert!(refused.text().contains("2 requests in progress (--max-requests-per-user)"));
    ben.new_room(json!({})).await;
    drop(first);
    let is_served = || async { (ana.get("/v1/rooms").await.status == 200).then_some(()) };
    eventually("the share to come back", is_served).await;
}

#[tokio::test]
async fn over_grpc_a_user_has_a_share_of_requests() {
    let setup = Setup::new().sign_in().env("CHARRETTE_MAX_REQUESTS_PER_USER", 1);
    let suite = setup.env("CHARRETTE_READ_TIMEOUT", "1h").up().await;
    let (channel, ana) = (channel(&suite, Service::Canvas), Setup::token("ana"));
    let unfinished = || async {
        let mut client = tonic::client::Grpc::new(channel.clone());
        client.ready().await.unwrap();
        let request = with_token(&ana, futures::stream::pending::<()>());
        let path = "/charrette.canvas.v1.CanvasService/ListRooms".parse().unwrap();
        client
            .client_streaming::<_, (), (), _>(request, path, tonic_prost::ProstCodec::default())
            .await
    };

    let (first, second) = (Box::pin(unfinished()), Box::pin(unfinished()));
    let (refusal, _still_open) = futures::future::select(first, second).await.factor_first();

    assert_eq!(status::known_reason(&refusal.unwrap_err()), Some(Reason::TooManyRequests));
    for token in [&Setup::token("ben"), Setup::SERVICE_TOKEN] {
        let request = with_token(token, ListRoomsRequest::default());
        CanvasServiceClient::new(channel.clone()).list_rooms(request).await.unwrap();
    }
}
