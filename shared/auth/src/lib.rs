//! Who is calling: user JWTs and the service token.
