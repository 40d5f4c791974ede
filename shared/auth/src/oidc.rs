//! The OIDC client that the web app signs in as.

use reqwest::Url;

use crate::{AuthArgs, SetupError, is_loopback};

/// A public client of an OIDC provider.
#[derive(Clone, Debug)]
pub struct OidcClient {
    /// The provider, which describes itself under this address.
    pub issuer: Url,
    /// The client's id there.
    pub id: String,
    /// The API to ask an access token for. Without one, the client presents its ID token.
    pub audience: Option<String>,
}

impl OidcClient {
    pub(crate) fn of(args: &AuthArgs) -> Result<Option<Self>, SetupError> {
        let Some(id) = args.oidc_client_id.clone() else { return Ok(None) };
        let issuer = args.jwt_issuer.as_deref().and_then(|issuer| Url::parse(issuer).ok());
        let issuer = issuer
            .filter(|url| url.scheme() == "https" || url.scheme() == "http" && is_loopback(url))
            .ok_or(SetupError::BadIssuer)?;
        Ok(Some(Self { issuer, id, audience: args.jwt_audience.clone() }))
    }

    pub(crate) fn discovery_url(&self) -> Url {
        let mut url = self.issuer.clone();
        let path = url.path().trim_end_matches('/');
        url.set_path(&format!("{path}/.well-known/openid-configuration"));
        url
    }
}
