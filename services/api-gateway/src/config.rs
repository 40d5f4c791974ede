//! The gateway's settings.

use http::HeaderValue;
use url::Url;

/// Who may call the HTTP API, and how often.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "HTTP API")]
#[group(id = "api-gateway")]
pub struct Config {
    /// A web origin whose pages may call the API, such as https://wiki.example.com (repeatable)
    #[arg(long, env = "CHARRETTE_CORS_ORIGIN", value_name = "ORIGIN")]
    #[arg(value_delimiter = ',', value_parser = parse_origin)]
    pub cors_origin: Vec<HeaderValue>,

    /// With sign-in off, a host name to answer to besides localhost, or * for any (repeatable)
    #[arg(long, env = "CHARRETTE_ALLOWED_HOST", value_name = "NAME", value_delimiter = ',')]
    pub allowed_host: Vec<String>,

    /// Where users reach this server, such as https://design.example.com, for the links that /mcp
    /// gives [default: from each request's Host, Forwarded and X-Forwarded headers]
    #[arg(long, env = "CHARRETTE_PUBLIC_URL", value_name = "ORIGIN", value_parser = origin_url)]
    pub public_url: Option<Url>,

    /// The scopes that the web app asks the OIDC provider for
    #[arg(long, env = "CHARRETTE_OIDC_SCOPE", value_name = "SCOPES")]
    #[arg(default_value = "openid profile email offline_access")]
    pub oidc_scope: String,

    /// An origin besides the issuer's at which the OIDC provider gives out tokens (repeatable)
    #[arg(long, env = "CHARRETTE_OIDC_ORIGIN", value_name = "ORIGIN")]
    #[arg(value_delimiter = ',', value_parser = origin_url)]
    pub oidc_origin: Vec<Url>,

    /// Requests a second for each user, with bursts of ten seconds' worth; 0 for no limit
    /// [default: 200 with sign-in on, else 0]
    #[arg(long, env = "CHARRETTE_RATE_LIMIT", value_name = "N")]
    pub rate_limit: Option<u32>,

    /// The most event streams to keep open at once; more are refused as OVERLOADED
    #[arg(long, env = "CHARRETTE_MAX_STREAMS", value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub max_streams: u32,
}

const NOT_AN_ORIGIN: &str = "expected one exact origin, such as https://wiki.example.com";

/// An origin as browsers send it: lower case, with no path and no default port.
fn parse_origin(text: &str) -> Result<HeaderValue, &'static str> {
    origin_url(text)?.origin().ascii_serialization().parse().map_err(|_| NOT_AN_ORIGIN)
}

pub fn origin_url(text: &str) -> Result<Url, &'static str> {
    Url::parse(text.trim())
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https") && url.path() == "/")
        .filter(|url| url.host_str().is_some_and(|host| !host.contains(['*', '"'])))
        .ok_or(NOT_AN_ORIGIN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_is_kept_in_the_form_that_browsers_send() {
        assert_eq!(parse_origin("HTTPS://Wiki.Test:443/").unwrap(), "https://wiki.test");
        for bad in ["*", "null", "wiki.test", "https://*.test", "https://wiki.test/page"] {
            assert!(parse_origin(bad).is_err(), "{bad}");
        }
    }
}
