//! Who is calling: user JWTs and the service token.

mod args;
mod authenticator;
mod jwks;
mod jwt;
mod user;

pub use args::{AuthArgs, Secret};
pub use authenticator::{AuthError, Authenticator, Caller, SetupError};
pub use jwt::mint;
pub use user::{InvalidUser, USER_HEADER, User};
