//! What the gateway knows of providers and models: `defaults.toml`, then the operator's file.

use std::{collections::BTreeMap, fs, num::NonZeroU16, path::Path, time::Duration};

use serde::{Deserialize, Deserializer, de::DeserializeOwned};
use toml::{Table, Value};

use crate::{config::ConfigError, style::RequestStyle, wire::Api};

const DEFAULTS: &str = include_str!("../defaults.toml");
const LONGEST_WAIT: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// Only `*` is special: the wildcard for one character is set to NUL, which no id holds.
type Glob = wildmatch::WildMatchPattern<'*', '\0'>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ModelConfig {
    pub models: Vec<String>,
    pub detect: Vec<String>,
    pub steps: BTreeMap<String, Vec<String>>,
    pub limits: Limits,
    pub providers: BTreeMap<String, Profile>,
    rules: Vec<Rule>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Limits {
    /// The most provider requests for one step, over all its models.
    pub attempts: NonZeroU16,
    /// The part of the time left that an attempt may use while another model could follow it.
    pub attempt_share: f64,
    /// The first wait before a retry, when the provider states none.
    #[serde(deserialize_with = "duration")]
    pub backoff: Duration,
    /// How long a model whose daily quota is gone is skipped, at least.
    #[serde(deserialize_with = "duration")]
    pub rest: Duration,
    pub reply_bytes: usize,
    /// The most tokens for the answer when the caller names no limit.
    pub answer_tokens: u32,
}

/// How to reach one provider.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Profile {
    pub api: Api,
    pub base_url: Option<String>,
    pub base_url_variable: Option<String>,
    /// Appended to a base URL that does not already end with it.
    #[serde(default)]
    pub base_path: String,
    /// The provider whose base URL variable and key serve when this one's variable is unset.
    pub borrows_from: Option<String>,
    #[serde(default)]
    pub key_variables: Vec<String>,
    /// The header that carries the key; `Authorization: Bearer` when unset.
    pub key_header: Option<String>,
    /// Whether `base_url` is useless without a key. A URL from the variable never needs one.
    #[serde(default)]
    pub needs_key: bool,
    #[serde(default)]
    pub headers: BTreeMap<String, String>,
    #[serde(default)]
    pub default_models: Vec<String>,
    pub max_in_flight: Option<NonZeroU16>,
    pub trace_name: Option<String>,
}

/// Sets part of the [`RequestStyle`] of the models that it matches. An empty list matches all.
#[derive(Debug, Deserialize)]
struct Rule {
    #[serde(default)]
    providers: Vec<String>,
    #[serde(default)]
    models: Vec<String>,
    #[serde(flatten)]
    style: Table,
}

impl ModelConfig {
    pub fn load(path: Option<&Path>) -> Result<Self, ConfigError> {
        let read = |path: &Path| {
            fs::read_to_string(path)
                .map_err(|cause| ConfigError::Unreadable { path: path.to_owned(), cause })
        };
        Self::with_overrides(&path.map(read).transpose()?.unwrap_or_default())
    }

    pub fn with_overrides(overrides: &str) -> Result<Self, ConfigError> {
        let (mut table, mut overrides) = (parse(DEFAULTS)?, parse(overrides)?);
        let built_in_rules = table.remove("rules").map(convert::<Vec<Rule>>).transpose()?;
        overrides.entry("rules").or_insert(Value::Array(Vec::new()));
        merge(&mut table, overrides);
        let mut model_config: Self = convert(table)?;

        let own_rules =
            std::mem::replace(&mut model_config.rules, built_in_rules.unwrap_or_default());
        for rule in own_rules {
            model_config.check(&rule)?;
            model_config.rules.push(rule);
        }
        if !(0.1..=1.0).contains(&model_config.limits.attempt_share) {
            return Err(ConfigError::Invalid("`limits.attempt_share` must be 0.1 to 1".to_owned()));
        }
        Ok(model_config)
    }

    pub fn profile(&self, name: &str) -> Result<&Profile, ConfigError> {
        self.providers.get(name).ok_or_else(|| ConfigError::UnknownProvider {
            name: name.to_owned(),
            known: self.providers.keys().cloned().collect::<Vec<_>>().join(", "),
        })
    }

    pub fn style(&self, provider: &str, model: &str) -> Result<RequestStyle, ConfigError> {
        convert(self.style_table(provider, model))
    }

    fn style_table(&self, provider: &str, model: &str) -> Table {
        let mut style = Table::new();
        for rule in self.rules.iter().filter(|rule| rule.applies_to(provider, model)) {
            style.extend(rule.style.clone());
        }
        style
    }

    /// Finds a misspelling even in a rule that matches no model in use.
    fn check(&self, rule: &Rule) -> Result<(), ConfigError> {
        rule.providers.iter().try_for_each(|name| self.profile(name).map(drop))?;
        let mut style = self.style_table("", "");
        style.extend(rule.style.clone());
        convert::<RequestStyle>(style).map(drop)
    }
}

impl Rule {
    fn applies_to(&self, provider: &str, model: &str) -> bool {
        let has_provider = self.providers.iter().any(|name| name == provider);
        let has_model = self.models.iter().any(|glob| Glob::new(glob).matches(model));
        (self.providers.is_empty() || has_provider) && (self.models.is_empty() || has_model)
    }
}

fn merge(base: &mut Table, overrides: Table) {
    for (key, value) in overrides {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(base)), Value::Table(value)) => merge(base, value),
            (_, value) => drop(base.insert(key, value)),
        }
    }
}

/// Names a bad line without quoting it, since it may hold a secret header.
fn parse(text: &str) -> Result<Table, ConfigError> {
    text.parse().map_err(|error: toml::de::Error| {
        let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        ConfigError::Invalid(format!("line {line}: {}", error.message()))
    })
}

fn convert<T: DeserializeOwned>(value: impl Into<Value>) -> Result<T, ConfigError> {
    T::deserialize(value.into())
        .map_err(|error| ConfigError::Invalid(error.to_string().trim().replace('\n', " ")))
}

fn duration<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    let text = String::deserialize(deserializer)?;
    Ok(humantime::parse_duration(&text).map_err(serde::de::Error::custom)?.min(LONGEST_WAIT))
}
