//! The address at which a caller reaches this server, through whatever proxy.

use charrette_proto::Reason;
use http::{HeaderMap, Uri, uri::Authority};
use url::Url;

use crate::{
    Config,
    config::origin_url,
    error::{ApiError, ApiResult},
};

#[derive(Debug, Default)]
pub struct Site {
    configured: Option<Url>,
}

impl Site {
    pub fn new(config: &Config) -> Self {
        Self { configured: config.public_url.clone() }
    }

    /// The headers need no trust: they shape only the answer to whoever sent them, which is never
    /// cached, and nothing is fetched from the address.
    pub fn of(&self, uri: &Uri, headers: &HeaderMap) -> ApiResult<Url> {
        if let Some(url) = &self.configured {
            return Ok(url.clone());
        }
        // Each proxy adds to a list, so the first entry is what the caller used.
        let first = |name: &str| Some(headers.get(name)?.to_str().ok()?.split(',').next()?.trim());
        let forwarded = |key: &str| {
            let mut pairs = first("forwarded")?.split(';').filter_map(|pair| pair.split_once('='));
            let (_, value) = pairs.find(|(name, _)| name.trim().eq_ignore_ascii_case(key))?;
            Some(value.trim().trim_matches('"'))
        };
        let scheme = forwarded("proto").or(first("x-forwarded-proto")).unwrap_or("http");
        let host = forwarded("host").or(first("x-forwarded-host")).or(first("host"));
        // HTTP/2 has the host in the URI.
        let host = host.or(uri.authority().map(Authority::as_str)).unwrap_or_default();
        origin_url(&format!("{scheme}://{host}")).map_err(|_| {
            let message = "the Host or forwarding headers name no address; see --public-url";
            ApiError::invalid(Reason::InvalidValue, message)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(site: &Site, headers: &[(&'static str, &str)]) -> Option<String> {
        let headers = [("host", "gateway:7420")].iter().chain(headers);
        let headers = headers.map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        site.of(&Uri::default(), &headers.collect()).ok().map(String::from)
    }

    #[test]
    fn the_site_is_the_one_that_the_outermost_proxy_was_asked_for() {
        for (headers, expected) in [
            (&[][..], Some("http://gateway:7420/")),
            (
                &[("x-forwarded-proto", "https"), ("x-forwarded-host", "a.test, b.test")],
                Some("https://a.test/"),
            ),
            (
                &[("forwarded", r#"for=x;Proto=https;host="a.test:8443", host=b"#)],
                Some("https://a.test:8443/"),
            ),
            (&[("x-forwarded-proto", "javascript")], None),
            (&[("x-forwarded-host", "a.test/page")], None),
        ] {
            assert_eq!(site(&Site::default(), headers).as_deref(), expected);
        }
    }

    #[test]
    fn the_setting_overrides_every_header() {
        let configured = Site { configured: "https://design.test".parse().ok() };
        let found = site(&configured, &[("x-forwarded-host", "a.test")]);
        assert_eq!(found.as_deref(), Some("https://design.test/"));
    }
}
