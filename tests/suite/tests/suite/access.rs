//! Who may do what, and how much of it.

mod limits;
mod operations;
mod people;
mod shares;
mod table;
mod tls;
mod tokens;

use jsonwebtoken::{EncodingKey, Header};
use serde_json::Value;

fn signed(claims: Value, secret: &str) -> String {
    let key = EncodingKey::from_secret(secret.as_bytes()).unwrap();
    jsonwebtoken::encode(&Header::default(), &claims, &key).unwrap()
}
