//! Spans reach a collector as the `OTEL_*` variables say, or the log says why not.

use std::{fs, future::ready};

use charrette_suite::{Setup, Suite, eventually, text};
use tempfile::NamedTempFile;

use super::{collector::Collector, has};

const PROTOCOLS: [&str; 2] = ["grpc", "http/protobuf"];

/// Starts a suite that trusts `authority` and no other.
async fn trusting(authority: &str, setup: Setup) -> Suite {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, authority).unwrap();
    setup.env("SSL_CERT_FILE", file.path().display()).up().await
}

async fn assert_a_turn_arrives(suite: &Suite, collector: &Collector) {
    let turn = suite.api().chat_in_new_room().await.say("hello").await;
    collector.trace(text(&turn["traceId"]), |spans| has(spans, "turn")).await;
}

#[tokio::test]
async fn compressed_spans_reach_a_collector_over_tls() {
    for protocol in PROTOCOLS {
        let (collector, authority) = Collector::start_with_tls();
        let setup = collector.setup(protocol).env("OTEL_EXPORTER_OTLP_COMPRESSION", "gzip");
        let suite = trusting(&authority, setup).await;

        assert_a_turn_arrives(&suite, &collector).await;
        assert!(collector.saw_gzip(), "{protocol}");
        assert!(!suite.process.log().contains("WARN"), "{}", suite.process.log());
    }
}

#[tokio::test]
async fn exports_that_fail_are_logged_once() {
    for protocol in PROTOCOLS {
        let ((collector, _), (_, another)) =
            (Collector::start_with_tls(), Collector::start_with_tls());
        let setup = collector.setup(protocol).env("OTEL_EXPORTER_OTLP_TIMEOUT", 100);
        let mut suite = trusting(&another, setup).await;
        let failures = |suite: &Suite| suite.process.log().matches("ExportError").count();

        let chat = suite.api().chat_in_new_room().await;
        eventually("the failure", || ready((failures(&suite) > 0).then_some(()))).await;
        chat.say("hello").await;
        suite.process.terminate().await;

        assert_eq!(failures(&suite), 1, "{}", suite.process.log());
    }
}

#[tokio::test]
async fn settings_that_are_not_supported_are_named_and_spans_still_arrive() {
    let collector = Collector::start().await;
    let setup = collector
        .setup("http/json")
        .env("OTEL_EXPORTER_OTLP_TRACES_COMPRESSION", "zstd")
        .env("OTEL_EXPORTER_OTLP_CERTIFICATE", "authority.pem");
    let suite = setup.up().await;

    assert_a_turn_arrives(&suite, &collector).await;
    for setting in ["PROTOCOL=http/json", "TRACES_COMPRESSION=zstd", "CERTIFICATE"] {
        let warning = format!("OTEL_EXPORTER_OTLP_{setting} is not supported");
        assert!(suite.process.log().contains(&warning), "{warning}");
    }
}
