//! Turns a request's headers into a caller.

use std::{net::SocketAddr, time::SystemTime};

use http::{HeaderMap, HeaderValue, header::AUTHORIZATION};
use subtle::ConstantTimeEq;

use crate::{
    AuthArgs, AuthError, OidcClient, Profile, SetupError, USER_HEADER, User, jwt::Verifier,
};

/// Whoever made a request.
#[derive(Clone, Debug)]
pub struct Caller {
    /// The user that the call is for. A service that calls for itself names none.
    pub user: Option<User>,
    /// The caller holds the service token, or none is needed here.
    pub is_service: bool,
    /// When the caller's JWT runs out. Streams end then.
    pub expires_at: Option<SystemTime>,
}

/// The person behind an HTTP request.
#[derive(Clone, Debug)]
pub struct Identity {
    /// Their id.
    pub user: User,
    /// What their token calls them.
    pub profile: Profile,
    /// When that token runs out.
    pub expires_at: Option<SystemTime>,
}

/// Checks credentials against the deployment's settings.
#[derive(Debug)]
pub struct Authenticator {
    verifier: Option<Verifier>,
    service_credentials: Option<HeaderValue>,
    allow_unauthenticated: bool,
    provider: Option<String>,
    oidc_client: Option<OidcClient>,
}

impl Authenticator {
    /// Checks the settings. Keys are fetched when the first token needs them.
    pub fn new(args: &AuthArgs) -> Result<Self, SetupError> {
        let service_credentials = match &args.service_token {
            Some(token) => Some(bearer_header(token.expose())?),
            None if args.sign_in() => return Err(SetupError::NoServiceToken),
            None => None,
        };
        let oidc_client = OidcClient::of(args)?;
        let verifier = args.sign_in().then(|| Verifier::new(args, oidc_client.as_ref()));
        Ok(Self {
            verifier: verifier.transpose()?,
            service_credentials,
            allow_unauthenticated: args.allow_unauthenticated,
            provider: args.jwt_issuer.clone().filter(|_| args.has_provider()),
            oidc_client,
        })
    }

    /// Whether users must present a JWT.
    pub fn sign_in(&self) -> bool {
        self.verifier.is_some()
    }

    /// The issuer of the OIDC provider that users get their tokens from, if there is one.
    pub fn provider(&self) -> Option<&str> {
        self.provider.as_deref()
    }

    /// The client that the web app signs in as, if there is one.
    pub fn oidc_client(&self) -> Option<&OidcClient> {
        self.oidc_client.as_ref()
    }

    /// Whether the operator chose to serve the network without sign-in.
    pub fn allows_unauthenticated(&self) -> bool {
        self.allow_unauthenticated
    }

    /// The `authorization` header with which to call other services.
    pub fn service_credentials(&self) -> Option<&HeaderValue> {
        self.service_credentials.as_ref()
    }

    /// Refuses an address at which strangers would reach an unguarded HTTP server.
    pub fn check_http_address(&self, address: SocketAddr) -> Result<(), SetupError> {
        self.check_address(address, self.sign_in())
    }

    /// Refuses an address at which strangers would reach an unguarded gRPC server.
    pub fn check_grpc_address(&self, address: SocketAddr) -> Result<(), SetupError> {
        self.check_address(address, self.service_credentials.is_some())
    }

    fn check_address(&self, address: SocketAddr, guarded: bool) -> Result<(), SetupError> {
        let safe = guarded || self.allow_unauthenticated || address.ip().is_loopback();
        safe.then_some(()).ok_or(SetupError::Exposed(address))
    }

    /// Who sent an HTTP request: a JWT's user, or the local user with sign-in off.
    /// The service token is not accepted, so it is of no use from outside the cluster.
    pub async fn identity(&self, headers: &HeaderMap) -> Result<Identity, AuthError> {
        match &self.verifier {
            Some(verifier) => verifier.verify(bearer_token(headers)?).await,
            None => {
                Ok(Identity { user: User::local(), profile: Profile::default(), expires_at: None })
            }
        }
    }

    /// The same, without the profile.
    pub async fn user(&self, headers: &HeaderMap) -> Result<(User, Option<SystemTime>), AuthError> {
        self.identity(headers).await.map(|identity| (identity.user, identity.expires_at))
    }

    /// The caller behind a gRPC request: a user with a JWT, or a service that may name a user.
    pub async fn caller(&self, headers: &HeaderMap) -> Result<Caller, AuthError> {
        let named_user = || headers.get(USER_HEADER).map(User::from_header).transpose();
        let Some(credentials) = &self.service_credentials else {
            let user = named_user()?.unwrap_or_else(User::local);
            return Ok(Caller { user: Some(user), is_service: true, expires_at: None });
        };
        let token = bearer_token(headers)?;
        if credentials.as_bytes()[BEARER.len()..].ct_eq(token.as_bytes()).into() {
            return Ok(Caller { user: named_user()?, is_service: true, expires_at: None });
        }
        let verifier =
            self.verifier.as_ref().ok_or(AuthError::Invalid("it is not the service token"))?;
        let Identity { user, expires_at, .. } = verifier.verify(token).await?;
        Ok(Caller { user: Some(user), is_service: false, expires_at })
    }
}

const BEARER: &str = "Bearer ";

fn bearer_header(token: &str) -> Result<HeaderValue, SetupError> {
    // A secret read from a file often ends in a newline.
    let token = token.trim();
    let header = HeaderValue::try_from(format!("{BEARER}{token}")).ok();
    let mut header = header
        .filter(|_| !token.is_empty() && token.is_ascii())
        .ok_or(SetupError::BadSecret("CHARRETTE_SERVICE_TOKEN"))?;
    header.set_sensitive(true);
    Ok(header)
}

/// The token in a request's `authorization` header, unchecked.
pub fn bearer_token(headers: &HeaderMap) -> Result<&str, AuthError> {
    let header = headers.get(AUTHORIZATION).ok_or(AuthError::Missing)?;
    match header.to_str().ok().and_then(|text| text.split_at_checked(BEARER.len())) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case(BEARER) => Ok(token.trim()),
        _ => Err(AuthError::Invalid("it is not a bearer token")),
    }
}
