//! The Compose file gives each service the variables that it reads, and builds one image.

use std::{collections::BTreeSet, fs};

use serde_json::{Map, Value};

fn read(file: &str) -> String {
    fs::read_to_string(format!("{}/../../{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The services that run Charrette's image, by name.
fn services() -> Map<String, Value> {
    let compose: Value = serde_saphyr::from_str(&read("compose.yaml")).unwrap();
    let mut services = compose["services"].as_object().unwrap().clone();
    services.remove("postgres");
    assert_eq!(services.len(), 5);
    services
}

/// The variables that a service takes from the shell, which are those without a value.
fn passed_on(service: &Value) -> BTreeSet<&str> {
    let environment = service["environment"].as_object().unwrap().iter();
    environment.filter(|(_, value)| value.is_null()).map(|(name, _)| name.as_str()).collect()
}

/// Every variable that a provider's profile names.
fn provider_variables() -> BTreeSet<String> {
    let defaults: Value = toml::from_str(&read("services/model-gateway/defaults.toml")).unwrap();
    let profiles = defaults["providers"].as_object().unwrap().values();
    let settings = profiles.flat_map(|profile| profile.as_object().unwrap());
    let named = settings
        .filter(|(key, _)| key.contains("variable"))
        .flat_map(|(_, value)| value.as_array().cloned().unwrap_or_else(|| vec![value.clone()]));
    named.map(|name| name.as_str().unwrap().to_owned()).collect()
}

/// A key without its base URL would go to the provider's public address.
#[test]
fn the_model_gateway_alone_gets_every_providers_key_and_base_url() {
    let variables = provider_variables();
    assert!(variables.contains("OPENAI_API_KEY") && variables.contains("OPENAI_BASE_URL"));
    for (name, service) in &services() {
        for variable in &variables {
            let is_passed = passed_on(service).contains(variable.as_str());
            assert_eq!(is_passed, name == "model-gateway", "{variable} in {name}");
        }
    }
}

#[test]
fn every_service_gets_the_proxy_sign_in_and_trace_settings() {
    for (name, service) in &services() {
        for variable in [
            "HTTPS_PROXY",
            "NO_PROXY",
            "CHARRETTE_OIDC_CLIENT_ID",
            "CHARRETTE_JWT_USER_CLAIM",
            "CHARRETTE_JWKS_URL",
            "CHARRETTE_JWT_ISSUER",
            "CHARRETTE_JWT_AUDIENCE",
            "OTEL_EXPORTER_OTLP_ENDPOINT",
            "OTEL_EXPORTER_OTLP_PROTOCOL",
            "OTEL_EXPORTER_OTLP_HEADERS",
        ] {
            assert!(passed_on(service).contains(variable), "{variable} in {name}");
        }
    }
}

/// Services that build the same tag race to export it.
#[test]
fn one_service_builds_the_image_and_the_others_do_not_pull_it() {
    let services = services();
    let (builders, others): (Vec<_>, Vec<_>) =
        services.values().partition(|service| service.get("build").is_some());
    let [builder] = builders[..] else { panic!("{} services build", builders.len()) };
    for service in others {
        assert_eq!(
            (&service["image"], &service["pull_policy"]),
            (&builder["image"], &"never".into())
        );
    }
}
