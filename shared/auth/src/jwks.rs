//! The sign-in provider's public keys, fetched when needed and kept for a while.

use std::time::Duration;

use jsonwebtoken::{DecodingKey, jwk::JwkSet};
use reqwest::{Client, Url};
use tokio::{
    sync::{Mutex, RwLock},
    time::Instant,
};

use crate::AuthError;

/// How long a withdrawn key may still be accepted.
const MAX_AGE: Duration = Duration::from_secs(600);
/// Tokens with made-up key ids must not turn into a flood of fetches.
const MIN_FETCH_INTERVAL: Duration = Duration::from_secs(5);
const FETCH_TIMEOUT: Duration = Duration::from_secs(5);

pub struct KeyCache {
    url: Url,
    client: Client,
    fetched: RwLock<Option<(Instant, JwkSet)>>,
    last_attempt: Mutex<Option<Instant>>,
}

impl KeyCache {
    pub fn new(url: Url) -> reqwest::Result<Self> {
        let client = Client::builder().timeout(FETCH_TIMEOUT).build()?;
        Ok(Self { url, client, fetched: RwLock::default(), last_attempt: Mutex::default() })
    }

    /// The key with this id. While the provider is down, the last keys that it gave still serve.
    pub async fn find(&self, id: Option<&str>) -> Result<DecodingKey, AuthError> {
        if let Ok(key) = self.cached(id, MAX_AGE).await {
            return Ok(key);
        }
        self.refresh().await;
        self.cached(id, Duration::MAX).await
    }

    async fn cached(&self, id: Option<&str>, max_age: Duration) -> Result<DecodingKey, AuthError> {
        let fetched = self.fetched.read().await;
        let fresh = fetched.as_ref().filter(|(at, _)| at.elapsed() < max_age);
        let (_, set) = fresh.ok_or(AuthError::KeysUnavailable)?;
        let key = match (id, set.keys.as_slice()) {
            (Some(id), _) => set.find(id),
            (None, [only]) => Some(only),
            (None, _) => None,
        };
        key.and_then(|key| DecodingKey::from_jwk(key).ok())
            .ok_or(AuthError::Invalid("it is signed with an unknown key"))
    }

    async fn refresh(&self) {
        let mut last_attempt = self.last_attempt.lock().await;
        if last_attempt.is_some_and(|at| at.elapsed() < MIN_FETCH_INTERVAL) {
            return;
        }
        match self.fetch().await {
            Ok(set) => *self.fetched.write().await = Some((Instant::now(), set)),
            Err(error) => tracing::warn!(?error, "cannot fetch the JWKS"),
        }
        *last_attempt = Some(Instant::now());
    }

    async fn fetch(&self) -> reqwest::Result<JwkSet> {
        self.client.get(self.url.clone()).send().await?.error_for_status()?.json().await
    }
}
