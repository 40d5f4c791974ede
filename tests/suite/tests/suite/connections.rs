//! Connections that stall or lie idle, and the open files that they take.

use charrette_proto::Reason;
use charrette_runtime::{Service, status};
use charrette_stand_in::{Gate, StandIn};
use charrette_suite::{Api, Setup, Socket, patiently, script};
use futures::future::join_all;
use serde_json::json;
use tokio::net::TcpStream;
use tonic::Status;

const HTTP2_PREFACE: &str = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\x04\0\0\0\0\0";
const HEALTHZ: &str = "GET /healthz HTTP/1.1\r\nhost: localhost\r\n\r\n";

fn impatient() -> Setup {
    Setup::new().env("CHARRETTE_READ_TIMEOUT", "2s").env("CHARRETTE_IDLE_TIMEOUT", "2s")
}

#[tokio::test]
async fn every_listener_closes_a_connection_that_sends_no_request_and_warns_once() {
    let suite = impatient().up().await;
    let mut sockets = Vec::new();
    for url in Service::ALL.map(|it| suite.url(it)).into_iter().chain([suite.metrics_url()]) {
        for start in ["", "GET / HTTP/1.1\r\nho", "PRI * HT", HTTP2_PREFACE] {
            sockets.push(Socket::send(&url, start).await);
        }
    }

    join_all(sockets.into_iter().map(Socket::until_closed)).await;

    let log = suite.process.log();
    assert_eq!(log.matches("sent no request in 2s (--read-timeout)").count(), 1, "{log}");
}

#[tokio::test]
async fn an_idle_connection_is_closed_but_not_a_quiet_stream_or_a_long_turn() {
    let (provider, gate) = (StandIn::start().await.unwrap(), Gate::new());
    let held = gate.clone();
    provider.respond(move |_| script::analysis("reply").held_by(&held));
    let suite = impatient().provider(&provider).up().await;
    let chat = suite.api().chat_in_new_room().await;
    let mut stream = chat.api.events(&chat.room_path("/events")).await;

    let outlast_the_timeouts = async {
        for then in ["", "GET /hea"] {
            let idle = Socket::send(chat.api.base_url(), format!("{HEALTHZ}{then}")).await;
            assert!(idle.until_closed().await.starts_with("HTTP/1.1 200"));
        }
        gate.open();
    };
    let (turn, ()) = tokio::join!(chat.say("hello"), outlast_the_timeouts);

    assert_eq!(turn["status"], "TURN_STATUS_COMPLETE");
    let edit = json!({"ops": [{"addNode": {"label": "Late"}}]});
    chat.api.post(&chat.room_path("/changes"), edit).await.expect(200);
    assert_eq!(stream.next_named("change").await.data["version"], "1");
}

/// Calls `ListRooms` on a connection of its own, and returns the response's headers and a future
/// that resolves when the server has closed the connection.
async fn list_rooms(
    url: &str,
    token: &str,
    message: &'static [u8],
    is_whole: bool,
) -> (http::HeaderMap, impl Future<Output = ()> + use<>) {
    let socket = TcpStream::connect(url.trim_start_matches("http://")).await.unwrap();
    let (mut client, connection) = h2::client::handshake(socket).await.unwrap();
    let connection = tokio::spawn(connection);
    let request = http::Request::post(format!("{url}/charrette.canvas.v1.CanvasService/ListRooms"))
        .header("content-type", "application/grpc")
        .header("authorization", format!("Bearer {token}"))
        .header("x-charrette-user", "ana");
    let (response, mut body) = client.send_request(request.body(()).unwrap(), false).unwrap();
    body.send_data(message.into(), is_whole).unwrap();
    let response = patiently("a response", response).await.unwrap();
    let closed = async move {
        patiently("the connection to close", connection).await.ok();
        drop(client);
    };
    (response.headers().clone(), closed)
}

#[tokio::test]
async fn a_users_idle_grpc_connection_is_closed_and_a_services_is_kept() {
    let suite = impatient().sign_in().up().await;
    let url = suite.url(Service::Canvas);
    let (_, services_closed) = list_rooms(&url, Setup::SERVICE_TOKEN, &[0; 5], true).await;

    let two_idle_users = async {
        for _ in 0..2 {
            list_rooms(&url, &Setup::token("ana"), &[0; 5], true).await.1.await;
        }
    };

    tokio::select! {
        () = two_idle_users => {}
        () = services_closed => panic!("the service's connection was closed"),
    }
}

#[tokio::test]
async fn a_body_that_stalls_is_refused_over_http_and_grpc() {
    let suite = impatient().sign_in().up().await;
    let token = Setup::token("ana");
    let request = format!(
        "POST /v1/rooms HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {token}\r\n\
         content-length: 100\r\n\r\n{{"
    );
    let stalled = Socket::send(&suite.url(Service::ApiGateway), request).await;

    for token in [&token, Setup::SERVICE_TOKEN] {
        let (headers, _) =
            list_rooms(&suite.url(Service::Canvas), token, &[0, 0, 0, 0, 9], false).await;
        let refusal = Status::from_header_map(&headers).unwrap();
        assert_eq!(status::known_reason(&refusal), Some(Reason::BodyTimeout), "{refusal}");
    }
    let response = stalled.until_closed().await;
    assert!(response.starts_with("HTTP/1.1 408"), "{response}");
    assert!(response.contains("BODY_TIMEOUT") && response.contains("--read-timeout"), "{response}");
}

#[cfg(target_os = "linux")]
mod open_files {
    use std::process::Command;

    use charrette_suite::{Ports, Process, binary, text};
    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    use super::*;

    fn limit(process: &Process, files: u64) {
        let pid = Pid::from_raw(process.id().try_into().unwrap());
        prlimit(pid, Resource::Nofile, Rlimit { current: Some(files), maximum: Some(files) })
            .unwrap();
    }

    #[tokio::test]
    async fn a_low_soft_limit_is_raised() {
        let (ports, data) = (Ports::claim(), tempfile::tempdir().unwrap());
        let mut command = Command::new("/bin/sh");
        command.env_clear().env("CHARRETTE_DATA", data.path());
        command.args(["-c", r#"ulimit -Sn 80 && exec "$0" up --listen "$1""#]);
        command.arg(binary("charrette")).arg(ports.address(0).to_string());
        let (mut process, api) = (Process::spawn(command), Api::new(&ports.url(0)));
        api.wait_until_ready(&mut process).await;
        let events = format!("/v1/rooms/{}/events", api.new_room(json!({})).await);

        let _streams = join_all((0..100).map(|_| api.events(&events))).await;

        assert!(!process.log().contains("open files"), "{}", process.log());
    }

    #[tokio::test]
    async fn running_out_is_logged_and_idle_connections_make_way() {
        let suite = Setup::new().env("CHARRETTE_READ_TIMEOUT", "1h").up().await;
        let url = suite.url(Service::ApiGateway);
        limit(&suite.process, 100);
        let _silent = join_all((0..110).map(|_| Socket::send(&url, ""))).await;

        assert_eq!(Socket::send(&url, HEALTHZ).await.status().await, 200);

        let log = suite.process.log();
        assert!(log.contains("run out of open files; raise its limit of 100"), "{log}");
    }

    #[tokio::test]
    async fn a_turn_that_finds_no_file_for_the_model_says_so() {
        let provider = StandIn::start().await.unwrap();
        let mut cluster = Setup::new().provider(&provider).cluster(1).await;
        limit(cluster.process(Service::ModelGateway, 0), 3);

        let turn = cluster.api(0).chat_in_new_room().await.say("hello").await;

        assert_eq!(turn["reply"]["errorCode"], "BUSY", "{turn}");
        assert!(text(&turn["reply"]["text"]).contains("run out of open files"), "{turn}");
    }
}
