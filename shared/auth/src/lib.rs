//! Who is calling: user JWTs and the service token.

mod args;
mod authenticator;
mod claims;
mod error;
mod jwks;
mod jwt;
mod loopback;
mod oidc;
mod user;

pub use args::{AuthArgs, Secret};
pub use authenticator::{Authenticator, Caller, Identity, bearer_token};
pub use claims::{ClaimNames, MAX_PROFILE_CHARS, Profile, email_address};
pub use error::{AuthError, SetupError};
pub use jwt::{mint, mint_with_profile};
pub use loopback::is_loopback;
pub use oidc::OidcClient;
pub use user::{InvalidUser, USER_HEADER, User};
