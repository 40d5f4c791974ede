//! One provider's address, key and connections.

use std::{fmt, num::NonZeroU16, time::Duration};

use charrette_auth::is_loopback;
use http::{HeaderMap, HeaderName, HeaderValue, header};
use tokio::sync::Semaphore;
use url::Url;

use crate::{
    Config, Environment,
    config::ConfigError,
    model_config::{ModelConfig, Profile},
    wire::Api,
};

const DEFAULT_IN_FLIGHT: u16 = 1024;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// How much of a provider's own words is kept for the log.
const EXCERPT_CHARS: usize = 800;
/// A configured header this long may be a credential. Shorter ones are versions and the like.
const SECRET_HEADER_BYTES: usize = 16;

pub(crate) struct Provider {
    pub name: String,
    /// Its `gen_ai.provider.name`.
    pub trace_name: String,
    pub api: Api,
    pub base_url: Url,
    /// The variable or setting that decides the base URL.
    pub base_url_source: String,
    pub key: Option<Key>,
    /// Where a key would be looked for.
    pub key_variables: String,
    /// The key, and whatever else is sent that may be one.
    secrets: Vec<String>,
    /// Sends the key with every request.
    pub client: reqwest::Client,
    /// The same, with connections of its own: each belongs to the thread that opened it.
    pub stream_client: reqwest::Client,
    /// One permit for each call in flight.
    pub slots: Semaphore,
}

pub(crate) struct Key {
    pub variable: String,
    secret: String,
}

impl Key {
    pub fn find(profile: &Profile, environment: &Environment) -> Option<Self> {
        profile.key_variables.iter().find_map(|variable| {
            Some(Self { variable: variable.clone(), secret: environment.get(variable)? })
        })
    }
}

impl Provider {
    pub fn new(
        name: &str,
        model_config: &ModelConfig,
        config: &Config,
    ) -> Result<Self, ConfigError> {
        let environment = &config.environment;
        let profile = model_config.profile(name)?;
        let own_url = |profile: &Profile| environment.get(profile.base_url_variable.as_ref()?);
        let borrowed =
            profile.borrows_from.as_ref().map(|name| model_config.profile(name)).transpose()?;
        // A borrowed key goes only to the URL that was borrowed with it.
        let source = borrowed
            .filter(|borrowed| own_url(profile).is_none() && own_url(borrowed).is_some())
            .unwrap_or(profile);
        let key = Key::find(profile, environment).or_else(|| Key::find(source, environment));

        let key_variables = profile.key_variables.join(" or ");
        if key.is_none() && profile.needs_key && own_url(source).is_none() {
            return Err(ConfigError::NoKey { provider: name.to_owned(), variables: key_variables });
        }
        let base_url_source =
            source.base_url_variable.clone().unwrap_or(format!("providers.{name}.base_url"));
        let base_url = own_url(source)
            .or(profile.base_url.clone())
            .and_then(|url| base_url(&url, &profile.base_path))
            .ok_or_else(|| ConfigError::BaseUrl(base_url_source.clone()))?;
        let in_flight = config.provider_max_in_flight.or(profile.max_in_flight);
        let long_headers = profile.headers.values().filter(|it| it.len() >= SECRET_HEADER_BYTES);
        let secrets = (key.iter().map(|key| key.secret.as_str()))
            .chain(long_headers.map(|value| value.trim_start_matches("Bearer ")))
            .chain(base_url.password());

        Ok(Self {
            secrets: secrets.map(str::to_owned).collect(),
            name: name.to_owned(),
            trace_name: profile.trace_name.as_deref().unwrap_or(name).to_owned(),
            api: profile.api,
            client: client(&base_url, headers(profile, key.as_ref())?)?,
            stream_client: client(&base_url, headers(profile, key.as_ref())?)?,
            base_url,
            base_url_source,
            key,
            key_variables,
            slots: Semaphore::new(in_flight.map_or(DEFAULT_IN_FLIGHT, NonZeroU16::get).into()),
        })
    }

    /// Text from the provider, fit for a log: short, on one line, and without the key, which
    /// some servers echo.
    pub fn excerpt(&self, text: &str) -> String {
        let hide = |text: String, secret| text.replace(secret, "[key]");
        let text = self.secrets.iter().map(String::as_str).fold(text.to_owned(), hide);
        let printable = |character: char| if character.is_control() { ' ' } else { character };
        text.chars().take(EXCERPT_CHARS).map(printable).collect()
    }
}

/// Leaves out the key, and the URL, which may hold a password.
impl fmt::Debug for Provider {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Provider").field("name", &self.name).finish_non_exhaustive()
    }
}

fn base_url(text: &str, base_path: &str) -> Option<Url> {
    let mut url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    let path = url.path().trim_end_matches('/');
    let path = format!("{}{base_path}", path.strip_suffix(base_path).unwrap_or(path));
    url.set_path(&path);
    Some(url)
}

fn headers(profile: &Profile, key: Option<&Key>) -> Result<HeaderMap, ConfigError> {
    let invalid = |name: &str| ConfigError::Invalid(format!("the header `{name}` is malformed"));
    let named = |name: &str| HeaderName::try_from(name).map_err(|_| invalid(name));
    let mut headers = HeaderMap::new();
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    for (name, value) in &profile.headers {
        headers.insert(named(name)?, value.parse().map_err(|_| invalid(name))?);
    }
    if let Some(Key { variable, secret }) = key {
        let (name, value) = match &profile.key_header {
            Some(name) => (named(name)?, secret.clone()),
            None => (header::AUTHORIZATION, format!("Bearer {secret}")),
        };
        let mut value = HeaderValue::try_from(value)
            .map_err(|_| ConfigError::MalformedKey(variable.clone()))?;
        value.set_sensitive(true);
        headers.insert(name, value);
    }
    Ok(headers)
}

fn client(base_url: &Url, headers: HeaderMap) -> Result<reqwest::Client, ConfigError> {
    let mut builder = reqwest::Client::builder()
        .user_agent(concat!("charrette/", env!("CARGO_PKG_VERSION")))
        .default_headers(headers)
        .connect_timeout(CONNECT_TIMEOUT)
        // HTTP/2 would put every call on one connection, where those past the server's limit on
        // streams, often 100, wait unseen.
        .http1_only()
        // A redirect would carry the prompt, and any key outside `Authorization`, to another host.
        .redirect(reqwest::redirect::Policy::none());
    if is_loopback(base_url) {
        builder = builder.no_proxy();
    }
    if base_url.scheme() == "http" {
        // Loading the system's certificates is most of the start-up time.
        builder = builder.tls_certs_only([]);
    }
    builder.build().map_err(ConfigError::Client)
}
