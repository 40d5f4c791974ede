//! The sign-in provider's public keys, fetched when first needed and then in the background.

use std::{
    sync::{Arc, Once, Weak},
    time::Duration,
};

use jsonwebtoken::{DecodingKey, jwk::JwkSet};
use reqwest::{Client, IntoUrl, Url};
use serde::{Deserialize, de::DeserializeOwned};
use tokio::{
    sync::{Mutex, RwLock},
    time::{Instant, sleep},
};

use crate::{AuthError, is_loopback};

/// Tokens with made-up key ids must not turn into a flood of fetches.
const MIN_FETCH_INTERVAL: Duration = Duration::from_secs(5);
const FETCH_TIMEOUT: Duration = Duration::from_secs(5);
const RETRY_INTERVAL: Duration = Duration::from_secs(30);

pub enum KeySource {
    Jwks(Url),
    /// An OIDC discovery document, which names the JWKS.
    Discovery(Url),
}

#[derive(Deserialize)]
struct Discovery {
    jwks_uri: String,
}

pub struct KeyCache {
    source: KeySource,
    client: Client,
    refresh_interval: Duration,
    keys: RwLock<Option<JwkSet>>,
    /// Locked for the whole of a fetch, so there is one at a time.
    last_attempt: Mutex<Option<Instant>>,
    background: Once,
}

impl KeyCache {
    pub fn new(source: KeySource, refresh_interval: Duration) -> reqwest::Result<Arc<Self>> {
        let (KeySource::Jwks(url) | KeySource::Discovery(url)) = &source;
        let mut client = Client::builder().timeout(FETCH_TIMEOUT);
        if is_loopback(url) {
            client = client.no_proxy();
        }
        Ok(Arc::new(Self {
            source,
            client: client.build()?,
            refresh_interval,
            keys: RwLock::default(),
            last_attempt: Mutex::default(),
            background: Once::new(),
        }))
    }

    /// The key with this id. Only an unknown id waits for the provider: while that is down, the
    /// last keys that it gave still serve.
    pub async fn find(self: &Arc<Self>, id: Option<&str>) -> Result<DecodingKey, AuthError> {
        if let Ok(key) = self.cached(id).await {
            return Ok(key);
        }
        self.background.call_once(|| {
            tokio::spawn(keep_fresh(Arc::downgrade(self), self.refresh_interval));
        });
        // In a task of its own, so that a caller who hangs up does not cancel the fetch.
        let cache = self.clone();
        tokio::spawn(async move { cache.refresh(MIN_FETCH_INTERVAL).await }).await.ok();
        self.cached(id).await
    }

    async fn cached(&self, id: Option<&str>) -> Result<DecodingKey, AuthError> {
        let keys = self.keys.read().await;
        let set = keys.as_ref().ok_or(AuthError::KeysUnavailable)?;
        let key = match (id, set.keys.as_slice()) {
            (Some(id), _) => set.find(id),
            (None, [only]) => Some(only),
            (None, _) => None,
        };
        key.and_then(|key| DecodingKey::from_jwk(key).ok())
            .ok_or(AuthError::Invalid("it is signed with an unknown key"))
    }

    /// Fetches the keys, unless the last attempt ended within `spacing`. Returns whether it did.
    async fn refresh(&self, spacing: Duration) -> bool {
        let mut last_attempt = self.last_attempt.lock().await;
        if last_attempt.is_some_and(|at| at.elapsed() < spacing) {
            return false;
        }
        let fetched = self.fetch().await;
        *last_attempt = Some(Instant::now());
        match fetched {
            Ok(set) => {
                *self.keys.write().await = Some(set);
                true
            }
            Err(error) => {
                tracing::warn!(?error, "cannot fetch the JWKS");
                false
            }
        }
    }

    async fn fetch(&self) -> reqwest::Result<JwkSet> {
        match &self.source {
            KeySource::Jwks(url) => self.get(url.clone()).await,
            KeySource::Discovery(url) => {
                let Discovery { jwks_uri } = self.get(url.clone()).await?;
                self.get(jwks_uri).await
            }
        }
    }

    async fn get<T: DeserializeOwned>(&self, url: impl IntoUrl) -> reqwest::Result<T> {
        self.client.get(url).send().await?.error_for_status()?.json().await
    }
}

/// Runs until the cache is dropped. It does not wait for traffic, so an idle replica also forgets
/// a withdrawn key.
async fn keep_fresh(cache: Weak<KeyCache>, interval: Duration) {
    sleep(interval).await;
    while let Some(cache) = cache.upgrade() {
        let fetched = cache.refresh(Duration::ZERO).await;
        drop(cache);
        sleep(if fetched { interval } else { interval.min(RETRY_INTERVAL) }).await;
    }
}
