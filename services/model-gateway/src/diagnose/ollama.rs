//! Asks Ollama how large a model's context is, since it drops what does not fit and says nothing.

use std::time::Duration;

use serde::Deserialize;

use super::Finding;
use crate::registry::Model;

/// Room for the instructions, a diagram and a plan.
const ENOUGH_TOKENS: u32 = 16_384;
const TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
struct Running {
    models: Vec<Loaded>,
}

#[derive(Deserialize)]
struct Loaded {
    name: String,
    context_length: u32,
}

/// `None` for another provider, and for a server that does not say.
pub(super) async fn context(model: &Model) -> Option<Finding> {
    if model.provider.name != "ollama" {
        return None;
    }
    // This takes the place of the base URL's `v1`.
    let url = model.provider.base_url.join("api/ps").ok()?;
    let response = model.provider.client.get(url).timeout(TIMEOUT).send().await.ok()?;
    let Running { models } = response.json().await.ok()?;
    let names = [model.id.clone(), format!("{}:latest", model.id)];
    let tokens = models.iter().find(|loaded| names.contains(&loaded.name))?.context_length;
    let result = if tokens >= ENOUGH_TOKENS {
        Ok(format!("{tokens} tokens"))
    } else {
        Err(format!(
            "{tokens} tokens, and Ollama drops what does not fit; \
             start it with OLLAMA_CONTEXT_LENGTH={ENOUGH_TOKENS} or more"
        ))
    };
    Some(Finding { subject: format!("{} context", model.name), result })
}
