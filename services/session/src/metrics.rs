//! What operators see of turns: metrics, and one log line for each that settles.

use std::sync::LazyLock;

use charrette_proto::{
    ErrorCode,
    session::v1::{MessageKind, Turn, TurnStatus, message::Detail},
    time::Timestamp,
};
use charrette_telemetry::metrics;
use prometheus::{HistogramVec, IntCounter, IntCounterVec, IntGauge};
use tracing::Span;

use crate::store::SessionRecord;

pub static RUNNING: LazyLock<IntGauge> =
    LazyLock::new(|| metrics::gauge("charrette_turns_running", "Turns that this replica runs."));

static SETTLED: LazyLock<IntCounterVec> = LazyLock::new(|| {
    let help = "Settled turns, by the kind of reply or the error code.";
    metrics::counters("charrette_turns_total", help, &["status", "outcome"])
});

static DURATION: LazyLock<HistogramVec> = LazyLock::new(|| {
    let help = "Time from accepting a turn to settling it.";
    metrics::durations("charrette_turn_duration_seconds", help, &["outcome"])
});

static RESUMES: LazyLock<IntCounterVec> = LazyLock::new(|| {
    let help = "Turns that were run again after a takeover or the loss of a service.";
    metrics::counters("charrette_turn_resumes_total", help, &["cause"])
});

/// Why a turn is run again.
#[derive(Clone, Copy, Debug)]
pub enum Resume {
    Takeover,
    ServiceLost,
}

impl Resume {
    pub fn counter(self) -> IntCounter {
        RESUMES.with_label_values(&[match self {
            Self::Takeover => "takeover",
            Self::ServiceLost => "service_lost",
        }])
    }
}

/// Reports the rare events as zero from the start, so that `increase` sees the first one.
pub fn register() {
    LazyLock::force(&RUNNING);
    for cause in [Resume::Takeover, Resume::ServiceLost] {
        cause.counter();
    }
    for code in ErrorCode::ALL {
        SETTLED.with_label_values(&["failed", code.as_str()]);
    }
}

pub fn record_settled(session: &SessionRecord, turn: &Turn) {
    let outcome = outcome(turn);
    let status = if turn.status() == TurnStatus::Failed { "failed" } else { "complete" };
    let duration_ms = (millis(turn.settled_at) - millis(turn.created_at)).max(0);
    SETTLED.with_label_values(&[status, outcome]).inc();
    DURATION.with_label_values(&[outcome]).observe(duration_ms as f64 / 1000.0);

    let step_ms = |name| {
        let steps = turn.steps.iter().filter(|step| step.name == name);
        steps.map(|step| u64::from(step.duration_ms)).reduce(|sum, more| sum + more)
    };
    tracing::info!(
        room_id = session.room_id,
        session_id = session.id,
        turn_id = turn.id,
        turn_trace_id = turn.trace_id,
        user = session.user.as_str(),
        status,
        outcome,
        duration_ms,
        analyze_ms = step_ms("analyze"),
        plan_ms = step_ms("plan"),
        repair_ms = step_ms("repair"),
        input_tokens = turn.steps.iter().map(|step| u64::from(step.input_tokens)).sum::<u64>(),
        output_tokens = turn.steps.iter().map(|step| u64::from(step.output_tokens)).sum::<u64>(),
        "turn settled",
    );
}

pub fn record_on_span(span: &Span, turn: &Turn) {
    span.record("charrette.turn.outcome", outcome(turn));
    if turn.status() == TurnStatus::Failed {
        span.record("otel.status_code", "error");
    }
}

fn outcome(turn: &Turn) -> &str {
    let Some(reply) = &turn.reply else { return "" };
    match (&reply.detail, reply.kind()) {
        (Some(Detail::ErrorCode(code)), _) => code,
        (_, MessageKind::Questions) => "QUESTIONS",
        (_, MessageKind::Plan) => "PLAN",
        (_, MessageKind::Result) => "RESULT",
        _ => "TEXT",
    }
}

fn millis(time: Option<Timestamp>) -> i64 {
    time.map_or(0, |time| time.seconds * 1000 + i64::from(time.nanos) / 1_000_000)
}
