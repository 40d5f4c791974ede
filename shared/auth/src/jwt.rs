//! Checks and mints users' JWTs.

use std::{
    fmt,
    sync::Arc,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use jsonwebtoken::{
    Algorithm, DecodingKey, EncodingKey, Header, Validation,
    errors::{Error, ErrorKind},
};
use serde::{Deserialize, Serialize};

use crate::{
    AuthArgs, AuthError, Secret, SetupError, User,
    args::{DEFAULT_JWKS_REFRESH, DEFAULT_LEEWAY, MIN_SECRET_BYTES},
    jwks::KeyCache,
};

const BAD_SECRET: SetupError = SetupError::BadSecret("CHARRETTE_JWT_SECRET");

pub struct Verifier {
    secret: Option<DecodingKey>,
    keys: Option<Arc<KeyCache>>,
    validation: Validation,
}

#[derive(Deserialize)]
struct Claims {
    sub: String,
    exp: f64,
}

impl Verifier {
    pub fn new(args: &AuthArgs) -> Result<Self, SetupError> {
        let secret = args
            .jwt_secret
            .as_ref()
            .map(|secret| DecodingKey::from_secret(secret_bytes(secret)?).map_err(|_| BAD_SECRET));

        let mut validation = Validation::new(Algorithm::HS256);
        validation.leeway = args.jwt_leeway.unwrap_or(DEFAULT_LEEWAY).as_secs();
        validation.validate_nbf = true;
        validation.validate_aud = args.jwt_audience.is_some();
        if let Some(issuer) = &args.jwt_issuer {
            validation.set_issuer(&[issuer]);
            validation.required_spec_claims.insert("iss".into());
        }
        if let Some(audience) = &args.jwt_audience {
            validation.set_audience(&[audience]);
            validation.required_spec_claims.insert("aud".into());
        }

        let refresh = args.jwks_refresh.unwrap_or(DEFAULT_JWKS_REFRESH);
        let keys = args.jwks_url.clone().map(|url| KeyCache::new(url, refresh)).transpose()?;
        Ok(Self { secret: secret.transpose()?, keys, validation })
    }

    /// The token's user, and when it runs out.
    pub async fn verify(&self, token: &str) -> Result<(User, SystemTime), AuthError> {
        let header = jsonwebtoken::decode_header(token).map_err(auth_error)?;
        // The algorithm picks where the key comes from, so a public key is never used as a secret.
        let key = match (header.alg, &self.secret, &self.keys) {
            (Algorithm::HS256, Some(secret), _) => secret.clone(),
            (Algorithm::HS256 | Algorithm::HS384 | Algorithm::HS512, ..) | (.., None) => {
                return Err(AuthError::Invalid("its algorithm is not accepted"));
            }
            (.., Some(keys)) => keys.find(header.kid.as_deref()).await?,
        };
        let mut validation = self.validation.clone();
        validation.algorithms = vec![header.alg];
        let claims =
            jsonwebtoken::decode::<Claims>(token, &key, &validation).map_err(auth_error)?.claims;

        let leeway = Duration::from_secs(validation.leeway);
        let expires_at = Duration::try_from_secs_f64(claims.exp)
            .ok()
            .and_then(|since_epoch| UNIX_EPOCH.checked_add(since_epoch.saturating_add(leeway)))
            .ok_or(AuthError::Invalid("its `exp` is out of range"))?;
        Ok((User::new(&claims.sub)?, expires_at))
    }
}

impl fmt::Debug for Verifier {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Verifier").finish_non_exhaustive()
    }
}

/// The secret, if it is long enough.
fn secret_bytes(secret: &Secret) -> Result<&[u8], SetupError> {
    let bytes = secret.expose().as_bytes();
    (bytes.len() >= MIN_SECRET_BYTES).then_some(bytes).ok_or(SetupError::ShortSecret)
}

fn auth_error(error: Error) -> AuthError {
    AuthError::Invalid(match error.kind() {
        ErrorKind::ExpiredSignature => return AuthError::Expired,
        ErrorKind::InvalidSignature => "its signature is wrong",
        ErrorKind::InvalidIssuer => "it is from another issuer",
        ErrorKind::InvalidAudience => "it is for another audience",
        ErrorKind::ImmatureSignature => "its `nbf` is in the future",
        _ => "it must be a signed JWT with `sub`, `exp` and any configured `iss` and `aud`",
    })
}

#[derive(Serialize)]
struct MintedClaims<'a> {
    sub: &'a str,
    iat: u64,
    exp: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    iss: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    aud: Option<&'a str>,
}

/// An HS256 token for `user` that a deployment with these settings accepts for `lifetime`.
pub fn mint(args: &AuthArgs, user: &User, lifetime: Duration) -> Result<String, SetupError> {
    let secret = secret_bytes(args.jwt_secret.as_ref().ok_or(BAD_SECRET)?)?;
    let now = jsonwebtoken::get_current_timestamp();
    let claims = MintedClaims {
        sub: user.as_str(),
        iat: now,
        exp: now.saturating_add(lifetime.as_secs()),
        iss: args.jwt_issuer.as_deref(),
        aud: args.jwt_audience.as_deref(),
    };
    EncodingKey::from_secret(secret)
        .and_then(|key| jsonwebtoken::encode(&Header::new(Algorithm::HS256), &claims, &key))
        .map_err(|_| BAD_SECRET)
}
