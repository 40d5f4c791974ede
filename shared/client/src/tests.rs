use charrette_proto::session::v1::{StartTurnRequest, UpdateSessionRequest};
use futures::StreamExt;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpListener,
    task::JoinHandle,
};

use super::*;

const UNAVAILABLE: (u16, &str) = (503, r#"{"error": {"reason": "DRAINING", "message": "later"}}"#);

/// A client of a loopback server that gives these answers in turn, and returns the requests.
async fn serve(answers: &[(u16, &'static str)]) -> (Client, JoinHandle<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap()).parse().unwrap();
    let answers = answers.to_vec();
    let server = tokio::spawn(async move {
        let mut requests = Vec::new();
        for (status, body) in answers {
            let (mut socket, _) = listener.accept().await.unwrap();
            let mut request = Vec::new();
            while !request.ends_with(if request.starts_with(b"GET") { b"\r\n\r\n" } else { b"}" }) {
                assert!(socket.read_buf(&mut request).await.unwrap() > 0);
            }
            requests.push(String::from_utf8(request).unwrap());
            let answer = format!("HTTP/1.1 {status} X\r\nconnection: close\r\n\r\n{body}");
            socket.write_all(answer.as_bytes()).await.unwrap();
        }
        requests
    });
    (Client::new(url, None).unwrap(), server)
}

#[tokio::test]
async fn a_write_is_repeated_only_if_it_has_a_request_id() {
    let (client, server) =
        serve(&[UNAVAILABLE, UNAVAILABLE, (202, r#"{"id": "t", "addedLater": 1}"#)]).await;
    let mut request = StartTurnRequest { session_id: "s".into(), ..Default::default() };
    let refused = client.start_turn(&request).await.unwrap_err();
    assert_eq!(refused.refusal().unwrap().reason, "DRAINING");

    request.request_id = "once".into();
    assert_eq!(client.start_turn(&request).await.unwrap().id, "t");
    let requests = server.await.unwrap();
    assert_eq!(requests[1], requests[2]);
    assert!(requests[2].ends_with(r#"{"sessionId":"s","requestId":"once"}"#), "{requests:?}");
}

#[tokio::test]
async fn an_id_stays_one_segment_and_an_explicit_false_is_sent() {
    let (client, server) = serve(&[(200, "{}")]).await;
    let request =
        UpdateSessionRequest { session_id: "a/b?".into(), allow_edits: Some(false), title: None };
    client.update_session(&request).await.unwrap();
    let sent = server.await.unwrap().remove(0);
    assert!(sent.starts_with("PATCH /v1/sessions/a%2Fb%3F "), "{sent}");
    assert!(sent.ends_with(r#""allowEdits":false}"#), "{sent}");
}

#[tokio::test]
async fn a_failure_that_is_no_outage_is_reported_at_once() {
    let (client, _) = serve(&[(401, r#"{"error": {"message": "no"}}"#), (404, "<html>")]).await;
    assert!(matches!(client.session("s").await, Err(Error::Unauthenticated(_))));
    assert!(matches!(client.session("s").await, Err(Error::Status(status)) if status == 404));
}

#[tokio::test]
async fn a_list_is_read_from_every_page() {
    let first = (200, r#"{"rooms": [{"id": "a"}], "nextPageToken": "next"}"#);
    let (client, server) = serve(&[first, (200, r#"{"rooms": [{"id": "b"}]}"#)]).await;
    let ids: Vec<_> = client.rooms().await.unwrap().into_iter().map(|room| room.id).collect();
    assert_eq!(ids, ["a", "b"]);
    assert!(server.await.unwrap()[1].contains("pageToken=next"));
}

#[tokio::test]
async fn a_stream_skips_unknown_events_and_reports_its_error() {
    let stream = "id: 0\nretry: 1000\n\nevent: later\ndata: {}\n\n\
                  event: change\ndata: {\"version\": \"3\"}\n\n\
                  event: error\ndata: {\"error\": {\"message\": \"gone\"}}\n\n";
    let (client, _) = serve(&[(200, stream)]).await;
    let events: Vec<_> = client.room_events("r").await.unwrap().collect().await;
    let [Ok(RoomEvent::Change(change)), Err(error)] = &events[..] else { panic!("{events:?}") };
    assert_eq!((change.version, &*error.to_string()), (3, "gone"));
}
