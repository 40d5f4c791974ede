//! The configured models, and the chain that each step falls back along.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::time::Instant;
use url::Url;

use crate::{
    Config,
    config::ConfigError,
    habits::Habits,
    observe,
    provider::{Key, Provider},
    settings::{Limits, Settings},
};

pub(crate) type Chain = Vec<Arc<Model>>;

#[derive(Debug)]
pub(crate) struct Roster {
    /// Every model of every chain, once.
    pub models: Vec<Arc<Model>>,
    pub default_chain: Chain,
    step_chains: BTreeMap<String, Chain>,
    pub limits: Limits,
    /// Whether spans record prompts and replies.
    pub record_content: bool,
}

pub(crate) struct Model {
    /// As `provider:id`.
    pub name: String,
    pub id: String,
    pub provider: Arc<Provider>,
    pub url: Url,
    pub stream_url: Url,
    habits: Mutex<Arc<Habits>>,
    resting_until: Mutex<Option<Instant>>,
}

impl Roster {
    pub fn new(config: &Config) -> Result<Self, ConfigError> {
        let settings = Settings::load(config.model_config.as_deref())?;
        let mut builder = Builder { settings: &settings, config, models: Vec::new() };

        let mut default_chain = builder.chain(&config.models)?;
        if default_chain.is_empty() {
            default_chain = builder.chain(&settings.models)?;
        }
        if default_chain.is_empty() {
            default_chain = builder.chain(builder.first_with_key()?.as_slice())?;
        }
        let mut step_chains = BTreeMap::new();
        for (step, names) in settings.steps.iter().filter(|(_, names)| !names.is_empty()) {
            step_chains.insert(step.clone(), builder.chain(names)?);
        }
        if default_chain.is_empty() && !step_chains.is_empty() {
            return Err(ConfigError::OnlySteps);
        }
        Ok(Self {
            models: builder.models,
            default_chain,
            step_chains,
            limits: settings.limits,
            record_content: observe::content_is_wanted(&config.environment),
        })
    }

    /// The models to try for a step, without those that are resting. If all are, the one that is
    /// due first is asked: a refusal uses no quota, and the operator may have raised it.
    pub fn chain(&self, step: &str) -> Chain {
        let chain = self.step_chains.get(step).unwrap_or(&self.default_chain);
        let now = Some(Instant::now());
        let due = |model: &&Arc<Model>| *model.resting_until.lock();
        let awake: Chain = chain.iter().filter(|model| due(model) <= now).cloned().collect();
        if awake.is_empty() {
            chain.iter().min_by_key(due).into_iter().cloned().collect()
        } else {
            awake
        }
    }
}

impl Model {
    pub fn habits(&self) -> Arc<Habits> {
        Arc::clone(&self.habits.lock())
    }

    /// Notes that the model answered when asked with these habits.
    pub fn answered(&self, habits: Arc<Habits>) {
        *self.habits.lock() = habits;
        *self.resting_until.lock() = None;
    }

    pub fn rest(&self, duration: Duration) {
        *self.resting_until.lock() = Some(Instant::now() + duration);
    }
}

/// Leaves out the URLs, which may hold a password.
impl std::fmt::Debug for Model {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.name)
    }
}

/// Makes each model and provider once, so that chains share their rests and slots.
struct Builder<'a> {
    settings: &'a Settings,
    config: &'a Config,
    models: Vec<Arc<Model>>,
}

impl Builder<'_> {
    fn first_with_key(&self) -> Result<Option<String>, ConfigError> {
        for name in &self.settings.detect {
            if Key::find(self.settings.profile(name)?, &self.config.environment).is_some() {
                return Ok(Some(name.clone()));
            }
        }
        Ok(None)
    }

    /// Reads `PROVIDER:MODEL` entries. A provider alone stands for its default models.
    fn chain(&mut self, entries: &[String]) -> Result<Chain, ConfigError> {
        let mut chain = Chain::new();
        for entry in entries.iter().map(|entry| entry.trim()).filter(|entry| !entry.is_empty()) {
            let (provider, id) = entry.split_once(':').unwrap_or((entry, ""));
            let defaults = &self.settings.profile(provider)?.default_models;
            let ids = if id.is_empty() { defaults.clone() } else { vec![id.to_owned()] };
            if ids.is_empty() {
                return Err(ConfigError::NoModel(provider.to_owned()));
            }
            for id in ids {
                let model = self.model(provider, id)?;
                if chain.iter().all(|earlier| earlier.name != model.name) {
                    chain.push(model);
                }
            }
        }
        Ok(chain)
    }

    fn model(&mut self, provider_name: &str, id: String) -> Result<Arc<Model>, ConfigError> {
        let name = format!("{provider_name}:{id}");
        if let Some(model) = self.models.iter().find(|model| model.name == name) {
            return Ok(Arc::clone(model));
        }
        let provider = match self.models.iter().find(|model| model.provider.name == provider_name) {
            Some(sibling) => Arc::clone(&sibling.provider),
            None => Arc::new(Provider::new(provider_name, self.settings, self.config)?),
        };
        let model = Arc::new(Model {
            url: provider.api.url(&provider.base_url, &id, false),
            stream_url: provider.api.url(&provider.base_url, &id, true),
            habits: Mutex::new(Arc::new(self.settings.habits(provider_name, &id)?)),
            resting_until: Mutex::new(None),
            name,
            id,
            provider,
        });
        self.models.push(Arc::clone(&model));
        Ok(model)
    }
}
