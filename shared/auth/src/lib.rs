//! Who is calling: user JWTs and the service token.

mod args;
mod authenticator;
mod error;
mod jwks;
mod jwt;
mod loopback;
mod user;

pub use args::{AuthArgs, Secret};
pub use authenticator::{Authenticator, Caller, bearer_token};
pub use error::{AuthError, SetupError};
pub use jwt::mint;
pub use loopback::is_loopback;
pub use user::{InvalidUser, USER_HEADER, User};
