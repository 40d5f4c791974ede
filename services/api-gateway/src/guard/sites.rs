//! Keeps other web sites from using the API through a user's browser.

use std::{net::IpAddr, sync::Arc, time::Duration};

use axum::{
    extract::{Request, State},
    middleware::Next,
};
use charrette_auth::Authenticator;
use charrette_proto::Reason;
use http::{HeaderValue, Method, header, uri::Authority};
use tonic::Code;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use crate::{
    Config,
    error::{ApiError, ApiResult},
};

/// The names that the gateway answers to, and the origins that may call it.
#[derive(Debug, Default)]
pub struct Sites {
    sign_in: bool,
    /// The operator opened the gateway to the network without sign-in.
    on_network: bool,
    hosts: Vec<String>,
    origins: Vec<HeaderValue>,
}

pub async fn refuse_foreign_sites(
    State(sites): State<Arc<Sites>>,
    request: Request,
    next: Next,
) -> ApiResult {
    sites.check(&request)?;
    Ok(next.run(request).await)
}

/// Lets pages from `origins` read responses.
pub fn cors(origins: &[HeaderValue]) -> CorsLayer {
    CorsLayer::new()
        .allow_origin(AllowOrigin::list(origins.iter().cloned()))
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([
            header::RETRY_AFTER,
            header::CONTENT_DISPOSITION,
            header::WWW_AUTHENTICATE,
            crate::api::WARNINGS,
        ])
        .max_age(Duration::from_secs(3600))
}

impl Sites {
    pub fn new(config: &Config, auth: &Authenticator) -> Self {
        Self {
            sign_in: auth.sign_in(),
            on_network: auth.allows_unauthenticated(),
            hosts: config.allowed_host.iter().map(|name| name.trim().to_lowercase()).collect(),
            origins: config.cors_origin.clone(),
        }
    }

    fn check<B>(&self, request: &http::Request<B>) -> ApiResult<()> {
        let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or(""));
        // HTTP/2 has the host in the URI.
        let host = header("host").or(request.uri().authority().map(Authority::as_str));
        let host = host.unwrap_or_default();
        if !self.sign_in && !self.answers_to(host) {
            let message = format!(
                "sign-in is off, so the host `{host}` is refused; use localhost or --allowed-host"
            );
            return Err(ApiError::new(Code::PermissionDenied, Reason::ForeignHost, message));
        }

        let Some(origin) = header("origin") else { return Ok(()) };
        let is_foreign = if self.sign_in {
            // A proxy may add the token on the strength of a cookie, and may rewrite the host,
            // so writes are judged by `Sec-Fetch-Site`. CORS already keeps reads private.
            let site = header("sec-fetch-site");
            !request.method().is_safe() && matches!(site, Some("cross-site" | "same-site"))
        } else {
            origin.split_once("://").is_none_or(|(_, site)| !site.eq_ignore_ascii_case(host))
        };
        if is_foreign && !self.origins.iter().any(|allowed| allowed == origin) {
            let message = format!("pages from `{origin}` are refused; see --cors-origin");
            return Err(ApiError::new(Code::PermissionDenied, Reason::ForeignOrigin, message));
        }
        Ok(())
    }

    /// Guards against DNS rebinding: any site can point its own name at 127.0.0.1, but its pages
    /// cannot send an IP address or `localhost` as the host.
    fn answers_to(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host().trim_matches(['[', ']']).to_ascii_lowercase();
        let is_ours = match name.parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || self.on_network,
            Err(_) => name == "localhost" || name.ends_with(".localhost"),
        };
        is_ours || self.hosts.iter().any(|allowed| *allowed == name || allowed == "*")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(sites: &Sites, method: Method, headers: &[(&str, &str)]) -> bool {
        let request = http::Request::builder().method(method);
        let request = headers.iter().fold(request, |request, (k, v)| request.header(*k, *v));
        sites.check(&request.body(()).unwrap()).is_ok()
    }

    #[test]
    fn without_sign_in_only_loopback_and_listed_hosts_are_answered() {
        let sites = Sites { hosts: vec!["design.test".into()], ..Sites::default() };
        for host in ["localhost:7420", "127.0.0.1", "[::1]:80", "a.localhost", "Design.test:1"] {
            assert!(admits(&sites, Method::GET, &[("host", host)]), "{host}");
        }
        for host in ["", "other.test", "localhost.other.test", "127.0.0.1.test", "192.0.2.1"] {
            assert!(!admits(&sites, Method::GET, &[("host", host)]), "{host}");
        }
    }

    #[test]
    fn opening_to_the_network_admits_addresses_but_not_names() {
        let sites = Sites { on_network: true, ..Sites::default() };
        assert!(admits(&sites, Method::GET, &[("host", "192.0.2.1:7420")]));
        assert!(!admits(&sites, Method::GET, &[("host", "other.test:7420")]));
    }

    #[test]
    fn without_sign_in_another_port_of_this_machine_is_a_foreign_origin() {
        let from = |origin| [("host", "localhost:7420"), ("origin", origin)];
        assert!(admits(&Sites::default(), Method::POST, &from("http://localhost:7420")));
        assert!(!admits(&Sites::default(), Method::POST, &from("http://localhost:3000")));
        assert!(!admits(&Sites::default(), Method::POST, &from("null")));
    }

    #[test]
    fn with_sign_in_a_browser_writes_only_from_the_app_or_a_listed_origin() {
        let origins = vec![HeaderValue::from_static("https://wiki.test")];
        let sites = Sites { sign_in: true, origins, ..Sites::default() };
        let from =
            |origin, site| [("host", "gateway"), ("origin", origin), ("sec-fetch-site", site)];
        assert!(admits(&sites, Method::POST, &from("https://design.test", "same-origin")));
        assert!(admits(&sites, Method::POST, &from("https://wiki.test", "cross-site")));
        assert!(!admits(&sites, Method::POST, &from("https://other.test", "cross-site")));
    }
}
