//! Moving along the chain, used-up quotas, deadlines and caps.

use std::time::{Duration, Instant};

use charrette_proto::ErrorCode::{Busy, Timeout, UsageLimit};
use charrette_stand_in::{Fault, Finish, Gate, Reply};

use super::harness::*;

const FLASH: &str = "gemini-3.8-flash";
const LITE: &str = "gemini-3.5-flash-lite";
const LUNA: &str = "gpt-6-luna";

/// A chain of Flash, Flash-Lite and Luna, in which Flash always gives `reply`.
async fn chain_where_flash(reply: Reply, settings: &str) -> Gateway {
    let gateway =
        Setup { models: &[GEMINI, GEMINI_LITE, OPENAI], variables: &[], settings }.start().await;
    gateway.provider.respond(move |call| if call.model == FLASH { reply.clone() } else { good() });
    gateway
}

#[tokio::test]
async fn each_fault_is_retried_or_passed_on_as_far_as_could_help() {
    let rows: [(Fault, &[&str]); 9] = [
        (Fault::RateLimit(Duration::from_secs(600)), &[FLASH, LITE]),
        (Fault::DailyQuota, &[FLASH, LITE]),
        (Fault::UnknownModel, &[FLASH, LITE]),
        (Fault::ContextTooLong, &[FLASH, LITE]),
        (Fault::Overloaded, &[FLASH, FLASH, LITE]),
        (Fault::ServerError, &[FLASH, FLASH, LITE]),
        (Fault::Timeout, &[FLASH, FLASH, LITE]),
        (Fault::Billing, &[FLASH, LUNA]),
        (Fault::BadKey, &[FLASH, LUNA]),
    ];
    for (fault, called) in rows {
        let gateway = chain_where_flash(Reply::fault(fault.clone()), "").await;
        let answered_by = gateway.generate(request()).await.result.unwrap().attempt.unwrap().model;
        assert_eq!(gateway.models_called(), called, "{fault:?}");
        assert_eq!(Some(&answered_by.as_str()), called.last());
    }
}

#[tokio::test]
async fn what_one_model_declines_is_put_to_the_next() {
    let blocked = Reply::raw(200, r#"{"promptFeedback":{"blockReason":"SAFETY"}}"#);
    for reply in
        [good().finish(Finish::Refused), good().finish(Finish::Named("RECITATION")), blocked]
    {
        let gateway = chain_where_flash(reply, "").await;
        assert_eq!(gateway.generate(streamed(true)).await.json(), answer());
        assert_eq!(gateway.models_called(), [FLASH, LITE]);
    }
}

#[tokio::test]
async fn a_model_whose_daily_quota_is_gone_rests_and_then_returns() {
    for (settings, called) in
        [("", &[FLASH, LITE, LITE][..]), ("rest = '0s'", &[FLASH, LITE, FLASH, LITE])]
    {
        let gateway = chain_where_flash(Reply::fault(Fault::DailyQuota), settings).await;
        gateway.generate(request()).await;
        gateway.generate(request()).await;
        assert_eq!(gateway.models_called(), called);
    }
}

#[tokio::test]
async fn when_all_models_rest_a_step_costs_one_call_and_notices_a_raised_quota() {
    let gateway = Gateway::start(&[GEMINI, GEMINI_LITE]).await;
    gateway.provider.respond(|_| Reply::fault(Fault::DailyQuota));
    for _ in 0..2 {
        assert_eq!(gateway.generate(request()).await.code(), Some(UsageLimit));
    }
    gateway.provider.push(good());
    assert_eq!(gateway.generate(request()).await.code(), None);
    assert_eq!(gateway.models_called(), [FLASH, LITE, FLASH, LITE]);
}

#[tokio::test]
async fn a_misnamed_fallback_does_not_hide_the_first_failure() {
    let gateway = Gateway::start(&[GEMINI, OPENAI]).await;
    gateway.provider.push(Reply::fault(Fault::DailyQuota)).push(Reply::fault(Fault::UnknownModel));
    assert_eq!(gateway.generate(request()).await.code(), Some(UsageLimit));
}

#[tokio::test]
async fn attempts_are_capped_and_retries_leave_one_for_each_later_model() {
    for (settings, called) in
        [("attempts = 4", &[FLASH, FLASH, LITE, LUNA][..]), ("attempts = 2", &[FLASH, LITE])]
    {
        let gateway = chain_where_flash(good(), settings).await;
        gateway.provider.respond(|_| Reply::fault(Fault::Overloaded));
        assert_eq!(gateway.generate(request()).await.code(), Some(Busy));
        assert_eq!(gateway.models_called(), called);
    }
}

#[tokio::test]
async fn a_hung_attempt_is_aborted_in_time_for_the_next_model() {
    let gateway = chain_where_flash(Reply::hang(), "attempt_share = 0.1").await;
    assert_eq!(gateway.generate(hurried(30)).await.json(), answer());
    assert_eq!(gateway.models_called(), [FLASH, LITE]);
    gateway.calls()[0].aborted().await;
}

#[tokio::test]
async fn a_lone_model_that_hangs_or_only_keeps_alive_has_the_whole_deadline() {
    let replies = [Reply::hang(), good().end_held_by(&Gate::new())];
    let cases = replies.map(async |reply| {
        let gateway = Gateway::always(OPENROUTER, reply).await;
        let mut request = hurried(3);
        request.stream = true;
        let started = Instant::now();
        assert_eq!(gateway.generate(request).await.code(), Some(Timeout));
        assert!(started.elapsed() >= Duration::from_secs(3));
        let [call] = gateway.calls().try_into().unwrap();
        call.aborted().await;
    });
    futures::future::join_all(cases).await;
}

#[tokio::test]
async fn calls_past_a_providers_cap_wait_for_a_slot() {
    let settings = "[providers.openai]\nmax_in_flight = 2";
    let gateway = Setup { models: &[OPENAI], variables: &[], settings }.start().await;
    let (gate, held) = (Gate::new(), good());
    let held = held.end_held_by(&gate);
    gateway.provider.respond(move |_| held.clone());
    let mut streams = Vec::new();
    for _ in 0..3 {
        streams.push(gateway.open(streamed(true)).await);
    }
    gateway.provider.wait_for_calls(2).await;

    assert_eq!(gateway.generate(hurried(1)).await.code(), Some(Busy));
    assert_eq!(gateway.provider.call_count(), 2);
    gate.open();
    for stream in streams {
        assert_eq!(Outcome::of(stream).await.json(), answer());
    }
    assert!(telemetry().contains("queue{gen_ai.provider.name=\"openai\"}"));
}
