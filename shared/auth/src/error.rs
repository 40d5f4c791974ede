//! Why a caller is refused, and why the sign-in settings are.

use std::net::SocketAddr;

use crate::{InvalidUser, args::MIN_SECRET_BYTES};

/// Why a caller was not recognised. The text is safe to show them.
#[derive(Debug, thiserror::Error)]
pub enum AuthError {
    /// There are no credentials.
    #[error("sign-in is on: send `authorization: Bearer` with a token")]
    Missing,
    /// The JWT has run out.
    #[error("the token has expired")]
    Expired,
    /// The token is not one that this deployment accepts.
    #[error("the token is not valid: {0}")]
    Invalid(&'static str),
    /// The user's id is malformed.
    #[error(transparent)]
    User(#[from] InvalidUser),
    /// The token may be fine, but it cannot be checked now.
    #[error("the sign-in provider's keys cannot be fetched; try again")]
    KeysUnavailable,
}

/// Why the sign-in settings cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    /// A secret is empty or cannot be used.
    #[error("{0} is empty or has characters that it cannot have")]
    BadSecret(&'static str),
    /// The JWT secret could be guessed.
    #[error(
        "CHARRETTE_JWT_SECRET must be at least {MIN_SECRET_BYTES} bytes: make one with \
         `openssl rand -hex 32`"
    )]
    ShortSecret,
    /// A browser could not sign in there.
    #[error(
        "with CHARRETTE_OIDC_CLIENT_ID, CHARRETTE_JWT_ISSUER must be the provider's https:// \
         address, or an http:// one on loopback"
    )]
    BadIssuer,
    /// Services would have no way to call each other.
    #[error("sign-in is on, so the services need a shared CHARRETTE_SERVICE_TOKEN")]
    NoServiceToken,
    /// Anyone on the network could use the server.
    #[error(
        "sign-in is off, so {0} would be open to the network: set CHARRETTE_OIDC_CLIENT_ID, \
         CHARRETTE_JWKS_URL or CHARRETTE_JWT_SECRET, listen on loopback, or pass --allow-unauthenticated"
    )]
    Exposed(SocketAddr),
    /// No HTTP client could be made for the JWKS URL.
    #[error("cannot prepare to fetch the JWKS: {0}")]
    Client(#[from] reqwest::Error),
}
