//! Sign-in settings.

use std::{convert::Infallible, fmt, ops::RangeInclusive, str::FromStr, time::Duration};

use clap::ArgGroup;

use crate::ClaimNames;

/// RFC 7518 asks this of HS256. Anyone who holds one token can test guesses at a shorter secret.
pub const MIN_SECRET_BYTES: usize = 32;
pub const DEFAULT_JWKS_REFRESH: Duration = Duration::from_secs(600);
pub const DEFAULT_LEEWAY: Duration = Duration::from_secs(5);
const JWKS_REFRESH_RANGE: RangeInclusive<Duration> =
    Duration::from_secs(1)..=Duration::from_secs(24 * 60 * 60);
const LEEWAY_RANGE: RangeInclusive<Duration> = Duration::ZERO..=Duration::from_secs(600);

/// How callers prove who they are. With none of these set, sign-in is off.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Sign-in")]
#[command(group = ArgGroup::new("audience").multiple(true))]
pub struct AuthArgs {
    /// Accept HS256 JWTs signed with this secret, of at least 32 bytes
    #[arg(long, env = "CHARRETTE_JWT_SECRET", hide_env_values = true, value_name = "SECRET")]
    pub jwt_secret: Option<Secret>,

    /// Let the web app sign people in at the issuer, as this public OIDC client
    #[arg(long, env = "CHARRETTE_OIDC_CLIENT_ID", value_name = "ID")]
    #[arg(group = "audience", requires = "jwt_issuer")]
    pub oidc_client_id: Option<String>,

    /// Accept JWTs signed with a key from this OIDC JWKS URL [default with a client id: the issuer's]
    #[arg(long, env = "CHARRETTE_JWKS_URL", value_name = "URL")]
    #[arg(requires_all = ["jwt_issuer", "audience"])]
    pub jwks_url: Option<reqwest::Url>,

    /// How often to fetch those keys again, and so how long a withdrawn one serves [default: 10m]
    #[arg(long, env = "CHARRETTE_JWKS_REFRESH", value_name = "TIME")]
    #[arg(value_parser = |text: &str| time_within(text, JWKS_REFRESH_RANGE))]
    pub jwks_refresh: Option<Duration>,

    /// How far the clock of whoever signs JWTs may differ from this one [default: 5s]
    #[arg(long, env = "CHARRETTE_JWT_LEEWAY", value_name = "TIME")]
    #[arg(value_parser = |text: &str| time_within(text, LEEWAY_RANGE))]
    pub jwt_leeway: Option<Duration>,

    /// The `iss` that JWTs must have
    #[arg(long, env = "CHARRETTE_JWT_ISSUER", value_name = "ISSUER")]
    pub jwt_issuer: Option<String>,

    /// The `aud` that JWTs must have [default: the client id]
    #[arg(long, env = "CHARRETTE_JWT_AUDIENCE", value_name = "AUDIENCE", group = "audience")]
    pub jwt_audience: Option<String>,

    /// The claims that say who a token's user is.
    #[command(flatten)]
    pub claims: ClaimNames,

    /// The token with which services call each other; its holder can act as any user
    #[arg(long, env = "CHARRETTE_SERVICE_TOKEN", hide_env_values = true, value_name = "TOKEN")]
    pub service_token: Option<Secret>,

    /// Listen on other addresses than loopback although sign-in is off
    #[arg(long, env = "CHARRETTE_ALLOW_UNAUTHENTICATED")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    pub allow_unauthenticated: bool,
}

impl AuthArgs {
    /// Whether users must present a JWT.
    pub fn sign_in(&self) -> bool {
        self.jwt_secret.is_some() || self.has_provider()
    }

    pub(crate) fn has_provider(&self) -> bool {
        self.jwks_url.is_some() || self.oidc_client_id.is_some()
    }

    pub(crate) fn audience(&self) -> Option<&str> {
        self.jwt_audience.as_deref().or(self.oidc_client_id.as_deref())
    }
}

fn time_within(text: &str, range: RangeInclusive<Duration>) -> Result<Duration, String> {
    let time = humantime::parse_duration(text).map_err(|error| error.to_string())?;
    let [least, most] = [*range.start(), *range.end()].map(humantime::format_duration);
    range.contains(&time).then_some(time).ok_or(format!("it must be between {least} and {most}"))
}

/// Text that `Debug` does not show.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    /// Wraps `text`.
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    /// The text itself.
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl FromStr for Secret {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::new(text))
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Secret(..)")
    }
}
