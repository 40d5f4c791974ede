//! The configured models, and the chain that each step falls back along.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::time::Instant;
use url::Url;

use crate::{
    Config,
    config::ConfigError,
    model_config::{Limits, ModelConfig},
    provider::{Key, Provider},
    stream_thread::StreamThread,
    style::RequestStyle,
};

pub(crate) type Chain = Vec<Arc<Model>>;

#[derive(Debug)]
pub(crate) struct Registry {
    /// Every model of every chain, once.
    pub models: Vec<Arc<Model>>,
    pub default_chain: Chain,
    step_chains: BTreeMap<String, Chain>,
    pub limits: Limits,
    /// Whether spans record prompts and replies.
    pub record_content: bool,
    pub streams: StreamThread,
}

pub(crate) struct Model {
    /// As `provider:id`.
    pub name: String,
    pub id: String,
    pub provider: Arc<Provider>,
    pub url: Url,
    pub stream_url: Url,
    style: Arc<RequestStyle>,
    /// The plainer styles that steps have had to use. One step's schema may be refused, and
    /// another's taken.
    step_styles: Mutex<BTreeMap<String, Arc<RequestStyle>>>,
    skipped_until: Mutex<Option<Instant>>,
}

impl Registry {
    pub fn new(config: &Config) -> Result<Self, ConfigError> {
        let model_config = ModelConfig::load(config.model_config.as_deref())?;
        let mut builder = Builder { model_config: &model_config, config, models: Vec::new() };

        let mut default_chain = builder.chain(&config.models)?;
        if default_chain.is_empty() {
            default_chain = builder.chain(&model_config.models)?;
        }
        if default_chain.is_empty() {
            default_chain = builder.chain(builder.first_with_key()?.as_slice())?;
        }
        let mut step_chains = BTreeMap::new();
        for (step, names) in model_config.steps.iter().filter(|(_, names)| !names.is_empty()) {
            step_chains.insert(step.clone(), builder.chain(names)?);
        }
        if default_chain.is_empty() && !step_chains.is_empty() {
            return Err(ConfigError::OnlySteps);
        }
        Ok(Self {
            models: builder.models,
            default_chain,
            step_chains,
            limits: model_config.limits,
            record_content: config.records_content(),
            streams: StreamThread::start().map_err(ConfigError::Thread)?,
        })
    }

    /// The models to try for a step, without those whose daily quota is used up. If that is all of
    /// them, the first to recover is asked: a refusal uses no quota, and the quota may have been raised.
    pub fn chain(&self, step: &str) -> Chain {
        let chain = self.step_chains.get(step).unwrap_or(&self.default_chain);
        let available: Chain = chain.iter().filter(|model| model.is_available()).cloned().collect();
        if !available.is_empty() {
            return available;
        }
        chain.iter().min_by_key(|model| *model.skipped_until.lock()).into_iter().cloned().collect()
    }
}

impl Model {
    pub fn style(&self, step: &str) -> Arc<RequestStyle> {
        Arc::clone(self.step_styles.lock().get(step).unwrap_or(&self.style))
    }

    /// Keeps the style that worked for the step's later calls.
    pub fn record_success(&self, step: &str, style: Arc<RequestStyle>) {
        if !Arc::ptr_eq(&style, &self.style) {
            self.step_styles.lock().insert(step.to_owned(), style);
        }
        *self.skipped_until.lock() = None;
    }

    fn is_available(&self) -> bool {
        self.skipped_until.lock().is_none_or(|until| until <= Instant::now())
    }

    pub fn skip_for(&self, duration: Duration) {
        *self.skipped_until.lock() = Some(Instant::now() + duration);
    }
}

/// Leaves out the URLs, which may hold a password.
impl std::fmt::Debug for Model {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.name)
    }
}

/// Makes each model and provider once, so that chains share their state and slots.
struct Builder<'a> {
    model_config: &'a ModelConfig,
    config: &'a Config,
    models: Vec<Arc<Model>>,
}

impl Builder<'_> {
    fn first_with_key(&self) -> Result<Option<String>, ConfigError> {
        for name in &self.model_config.detect {
            if Key::find(self.model_config.profile(name)?, &self.config.environment).is_some() {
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
            let profile = self.model_config.profile(provider)?;
            let id = profile.api.bare_id(id);
            let ids =
                if id.is_empty() { profile.default_models.clone() } else { vec![id.to_owned()] };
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
            None => Arc::new(Provider::new(provider_name, self.model_config, self.config)?),
        };
        let model = Arc::new(Model {
            url: provider.api.url(&provider.base_url, &id, false),
            stream_url: provider.api.url(&provider.base_url, &id, true),
            style: Arc::new(self.model_config.style(provider_name, &id)?),
            step_styles: Mutex::default(),
            skipped_until: Mutex::new(None),
            name,
            id,
            provider,
        });
        self.models.push(Arc::clone(&model));
        Ok(model)
    }
}
