//! Flags, variables and the settings file.

use charrette_proto::{ErrorCode, model::v1::GenerateRequest};
use charrette_stand_in::{Provider, StandIn, Thinking};
use clap::{Args, Command, FromArgMatches};

use super::harness::*;
use crate::{Config, registry::Registry};

#[test]
fn models_are_repeated_or_separated_by_commas() {
    let line = ["up", "--model", "ollama:qwen3:8b,openrouter:a/b:free", "--model", "gemini"];
    let matches = Config::augment_args(Command::new("up")).get_matches_from(line);
    let models = Config::from_arg_matches(&matches).unwrap().models;
    assert_eq!(models, ["ollama:qwen3:8b", "openrouter:a/b:free", "gemini"]);
}

#[tokio::test]
async fn with_no_model_the_first_key_found_picks_the_chain() {
    let variables = &[("ANTHROPIC_API_KEY", "a"), ("GEMINI_API_KEY", "g")];
    let gateway = Setup { models: &[""], variables, ..Default::default() }.start().await;
    assert_eq!(gateway.models().await, [GEMINI, GEMINI_LITE]);

    let gateway = Setup { variables: &variables[..1], ..Default::default() }.start().await;
    assert_eq!(gateway.models().await[0], ANTHROPIC);
}

#[tokio::test]
async fn with_no_key_there_are_no_models_and_a_call_says_so() {
    let gateway = Gateway::start(&[]).await;
    assert!(gateway.models().await.is_empty());
    assert_eq!(gateway.generate(request()).await.code(), Some(ErrorCode::ModelSetup));
}

#[tokio::test]
async fn each_key_travels_in_its_providers_header_and_never_in_the_url() {
    for (model, variable) in [
        (GEMINI, "GEMINI_API_KEY"),
        (OPENAI, "OPENAI_API_KEY"),
        (ANTHROPIC, "ANTHROPIC_AUTH_TOKEN"),
        (BEDROCK, "AWS_BEARER_TOKEN_BEDROCK"),
        (AZURE, "AZURE_OPENAI_API_KEY"),
        (OPENROUTER, "OPENROUTER_API_KEY"),
        (DEEPSEEK, "DEEPSEEK_API_KEY"),
        (VLLM, "VLLM_API_KEY"),
    ] {
        let gateway =
            Setup { models: &[model], variables: &[(variable, " secret\n")], settings: "" }
                .start()
                .await;
        gateway.provider.require_key("secret").push(good());
        assert_eq!(gateway.generate(request()).await.code(), None, "{model}");
        assert!(!gateway.calls()[0].uri.to_string().contains("secret"));
    }
}

#[tokio::test]
async fn googles_general_key_wins_over_geminis() {
    let variables = &[("GEMINI_API_KEY", "gemini"), ("GOOGLE_API_KEY", "google")];
    let gateway = Setup { variables, ..Default::default() }.start().await;
    gateway.provider.require_key("google").push(good());
    assert_eq!(gateway.generate(request()).await.code(), None);
}

#[tokio::test]
async fn a_base_url_may_include_the_version_or_not() {
    for (model, variable) in [
        (ANTHROPIC, ("ANTHROPIC_BASE_URL", "$URL/v1/")),
        (GEMINI, ("GOOGLE_GEMINI_BASE_URL", "$URL/v1beta")),
        (OLLAMA, ("OLLAMA_BASE_URL", "$URL/ollama")),
    ] {
        let gateway =
            Setup { models: &[model], variables: &[variable], settings: "" }.start().await;
        gateway.provider.push(good());
        assert_eq!(gateway.generate(request()).await.code(), None, "{model}");
    }
}

#[tokio::test]
async fn a_local_server_borrows_openais_key_only_along_with_its_url() {
    let variables = [("OPENAI_API_KEY", "secret"), ("OLLAMA_BASE_URL", "")];
    for (variables, sent) in [
        (&variables[..], (Provider::OpenAi, Some("secret"))),
        (&variables[..1], (Provider::Ollama, None)),
    ] {
        let gateway = Setup { models: &[OLLAMA], variables, settings: "" }.start().await;
        gateway.provider.push(good());
        gateway.generate(request()).await;
        let call = &gateway.calls()[0];
        assert_eq!((call.provider, call.key()), sent);
    }
}

#[tokio::test]
async fn a_step_can_have_its_own_chain() {
    let settings = "[steps]\nplan = ['anthropic:claude-opus-5-5']";
    let gateway = Setup { models: &[GEMINI], variables: &[], settings }.start().await;
    gateway.provider.respond(|_| good());
    gateway.generate(request()).await;
    gateway.generate(GenerateRequest { step: "analyze".into(), ..request() }).await;
    assert_eq!(gateway.models_called(), ["claude-opus-5-5", "gemini-3.8-flash"]);
}

#[tokio::test]
async fn an_operator_can_add_a_provider_and_override_a_family() {
    let settings = "
        [providers.acme]
        api = 'openai'
        base_url_variable = 'ACME_URL'
        default_models = ['big']
        [[rules]]
        providers = ['acme']
        thinking = 'level'
        max_output_tokens = 999
        extra_body = { seed = 7 }
        [[rules]]
        models = ['gemini-3.8-*']
        levels = ['low', 'low', 'low']";
    let gateway =
        Setup { models: &["acme", GEMINI], variables: &[("ACME_URL", "$URL/v1")], settings }
            .start()
            .await;
    gateway.generate(request()).await;
    let [acme, gemini] = gateway.calls().try_into().unwrap();
    assert_eq!(
        (acme.model.as_str(), acme.thinking, acme.max_tokens),
        ("big", Thinking::level("medium"), Some(999))
    );
    assert_eq!(acme.body["seed"], 7);
    assert_eq!(gemini.thinking, Thinking::level("low"));
}

#[tokio::test]
async fn a_bad_setting_stops_the_start_and_is_named() {
    let provider = StandIn::start().await.unwrap();
    let unset = ("UNUSED", "");
    for (model, variable, settings, named) in [
        ("gpt-6-luna", unset, "", "`gpt-6-luna` is not a provider"),
        ("ollama", unset, "", "--model ollama:MODEL"),
        (OPENAI, ("OPENAI_BASE_URL", ""), "", "set OPENAI_API_KEY"),
        (OPENAI, ("OPENAI_BASE_URL", "secret:8080"), "", "set OPENAI_BASE_URL to an http"),
        (OPENAI, ("OPENAI_API_KEY", "secret\nmore"), "", "OPENAI_API_KEY has characters"),
        (AZURE, ("AZURE_OPENAI_ENDPOINT", ""), "", "set AZURE_OPENAI_ENDPOINT"),
        (OPENAI, unset, "atempts = 2", "unknown field `atempts`"),
        (OPENAI, unset, "attempts = 0", "limits.attempts"),
        (OPENAI, unset, "attempt_share = nan", "attempt_share"),
        (OPENAI, unset, "x = 'secret", "line 3"),
        (OPENAI, unset, "[[rules]]\nmodels = ['unused']\nthinkin = 'none'", "`thinkin`"),
        (OPENAI, unset, "[[rules]]\nproviders = ['opnai']", "`opnai`"),
        ("", unset, "[steps]\nplan = ['gemini']", "add --model"),
    ] {
        let (config, _file) =
            Setup { models: &[model], variables: &[variable], settings }.config(&provider);
        let error = Registry::new(&config).unwrap_err().to_string();
        assert!(error.contains(named) && !error.contains("secret"), "{error}");
    }
}

#[test]
fn the_manuals_example_settings_are_valid() {
    let manual = include_str!("../../../../docs/providers.md");
    let examples: Vec<_> =
        manual.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        crate::model_config::ModelConfig::with_overrides(example).unwrap();
    }
}
