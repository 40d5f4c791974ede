//! Text on its way to the caller, and a caller who leaves.

use std::time::Duration;

use charrette_proto::model::v1::generate_response::Event;
use charrette_stand_in::{Fault, Gate, Reply};

use super::harness::*;
use crate::wire::{Api, Reader};

/// What a caller shows: the deltas since the last failed attempt.
fn shown(progress: &[Event]) -> String {
    progress.iter().fold(String::new(), |shown, event| match event {
        Event::Delta(delta) => shown + delta,
        _ => String::new(),
    })
}

#[tokio::test]
async fn all_text_reaches_the_caller_while_the_provider_is_still_writing() {
    for model in NATIVE {
        let gate = Gate::new();
        let reply = good().thinking("private").token_by_token(Duration::ZERO).end_held_by(&gate);
        let gateway = Gateway::always(model, reply).await;
        let mut stream = gateway.open(streamed(true)).await;
        let (whole, mut progress) = (answer().to_string(), Vec::new());
        while shown(&progress).len() < whole.len() {
            progress.extend(stream.message().await.unwrap().unwrap().event);
        }
        assert_eq!(shown(&progress), whole, "{model}");
        gate.open();
        assert_eq!(Outcome::of(stream).await.json(), answer());
    }
}

#[tokio::test]
async fn a_retry_resets_the_partial_view() {
    let gateway = Gateway::start(&[GEMINI]).await;
    gateway
        .provider
        .push(Reply::text("{\"wrong\": 1}"))
        .push(good().then_fail(Fault::Overloaded))
        .push(good());
    let outcome = gateway.generate(streamed(true)).await;
    assert_eq!(outcome.progress[0], Event::Delta("{\"wrong\": 1}".into()));
    assert!(
        matches!(&outcome.progress[1], Event::FailedAttempt(spent) if spent.output_tokens == 50)
    );
    assert_eq!(shown(&outcome.progress), answer().to_string());
}

#[tokio::test]
async fn thinking_in_the_content_is_not_streamed() {
    let text = format!("<think>{{\"nodes\": []}}</think>{}", answer());
    let gateway =
        Gateway::always(OLLAMA, Reply::text(text).token_by_token(Duration::from_millis(1))).await;
    assert_eq!(shown(&gateway.generate(streamed(true)).await.progress), answer().to_string());
}

#[tokio::test]
async fn nothing_is_streamed_unless_asked_for() {
    let gateway = Gateway::always(OPENAI, good()).await;
    assert_eq!(gateway.generate(request()).await.progress, []);
}

#[tokio::test]
async fn a_server_may_answer_a_streamed_call_with_one_body() {
    for model in NATIVE {
        assert_reads(model, good().never_streamed(), &answer()).await;
    }
}

#[tokio::test]
async fn a_caller_who_leaves_aborts_the_provider_request() {
    for reply in [Reply::hang(), good().end_held_by(&Gate::new())] {
        let gateway = Gateway::always(ANTHROPIC, reply).await;
        let mut request = hurried(3600);
        request.stream = true;
        let stream = gateway.open(request).await;
        let call = gateway.provider.wait_for_calls(1).await.remove(0);
        assert!(!call.was_aborted());
        drop(stream);
        tokio::time::timeout(Duration::from_secs(60), call.aborted()).await.unwrap();
    }
    assert!(telemetry().contains("charrette.outcome=\"cancelled\""));
}

#[test]
fn a_stream_reads_the_same_wherever_the_network_splits_it() {
    let stream = ": keep-alive\r\n\r\ndata:{\"choices\":[{\"delta\":{\"content\":\"é→\"}}]}\r\n\r\n\
        data: {\"choices\":[{\"delta\":{\"content\":\"!\"},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]";
    for size in 1..stream.len() {
        let mut reader = Reader::new(Api::OpenAi, 1000);
        stream.as_bytes().chunks(size).for_each(|chunk| reader.feed(chunk).unwrap());
        reader.finish().unwrap();
        assert_eq!(reader.reply.text, "é→!");
    }
}
