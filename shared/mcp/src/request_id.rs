//! Request ids that follow from a call, so that the API knows a repeat on any replica.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use sha2::{Digest, Sha256};

pub fn of(parts: &[&str]) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_be_bytes());
        hash.update(part);
    }
    format!("mcp-{}", BASE64_URL_SAFE_NO_PAD.encode(hash.finalize()))
}
