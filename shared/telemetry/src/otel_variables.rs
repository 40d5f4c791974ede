//! What the standard `OTEL_*` variables ask for.

use std::env;

/// The exporter's settings that take one of a few values, and those that it supports.
const CHOICES: [(&str, &[&str]); 2] =
    [("PROTOCOL", &["http/protobuf", "grpc"]), ("COMPRESSION", &["none", "gzip"])];
/// The exporter's settings that it does not read, and what to do instead.
const UNREAD: [(&str, &str); 3] = [
    ("CERTIFICATE", "name the authority in SSL_CERT_FILE"),
    ("CLIENT_CERTIFICATE", "export through a collector that shows the certificate"),
    ("CLIENT_KEY", "export through a collector that shows the certificate"),
];

pub fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

pub fn wants_export() -> bool {
    let is_set_to = |name, value| variable(name).is_some_and(|set| set.eq_ignore_ascii_case(value));
    (setting("ENDPOINT").is_some() || is_set_to("OTEL_TRACES_EXPORTER", "otlp"))
        && !is_set_to("OTEL_SDK_DISABLED", "true")
        && !is_set_to("OTEL_TRACES_EXPORTER", "none")
}

pub fn wants_grpc_over_tls() -> bool {
    let is_set_to = |name, value| setting(name).is_some_and(|set| set == value);
    let uses_tls = |endpoint: String| match endpoint.split_once("://") {
        Some((scheme, _)) => scheme == "https",
        None => !is_set_to("INSECURE", "true"),
    };
    is_set_to("PROTOCOL", "grpc") && setting("ENDPOINT").is_some_and(uses_tls)
}

/// Warns of each setting that has no effect. None stops the process, as the specification asks.
pub fn warn_of_unsupported() {
    for (setting, supported) in CHOICES {
        for name in names(setting) {
            warn_unless_one_of(&name, supported);
        }
    }
    warn_unless_one_of("OTEL_TRACES_EXPORTER", &["otlp"]);
    for (setting, advice) in UNREAD {
        for name in names(setting).iter().filter(|name| variable(name).is_some()) {
            tracing::warn!("{name} is not supported, and is ignored: {advice}");
        }
    }
}

fn warn_unless_one_of(name: &str, supported: &[&str]) {
    if let Some(value) = variable(name)
        && !supported.contains(&value.to_lowercase().as_str())
    {
        let supported = supported.join(" or ");
        tracing::warn!("{name}={value} is not supported, and is ignored: use {supported}");
    }
}

/// One of the exporter's settings, in lower case.
fn setting(setting: &str) -> Option<String> {
    names(setting).iter().find_map(|name| variable(name)).map(|value| value.to_lowercase())
}

/// The variables for one of the exporter's settings. The first wins.
fn names(setting: &str) -> [String; 2] {
    [format!("OTEL_EXPORTER_OTLP_TRACES_{setting}"), format!("OTEL_EXPORTER_OTLP_{setting}")]
}
