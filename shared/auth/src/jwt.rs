//! Checks and mints users' JWTs.

use std::{
    fmt,
    sync::Arc,
    time::{Duration, UNIX_EPOCH},
};

use jsonwebtoken::{
    Algorithm, DecodingKey, EncodingKey, Header, Validation,
    errors::{Error, ErrorKind},
};

use crate::{
    AuthArgs, AuthError, ClaimNames, Identity, OidcClient, Profile, Secret, SetupError, User,
    args::{DEFAULT_JWKS_REFRESH, DEFAULT_LEEWAY, MIN_SECRET_BYTES},
    claims::Claims,
    jwks::{KeyCache, KeySource},
};

const BAD_SECRET: SetupError = SetupError::BadSecret("CHARRETTE_JWT_SECRET");

pub struct Verifier {
    secret: Option<DecodingKey>,
    keys: Option<Arc<KeyCache>>,
    validation: Validation,
    claim_names: ClaimNames,
}

impl Verifier {
    pub fn new(args: &AuthArgs, client: Option<&OidcClient>) -> Result<Self, SetupError> {
        let secret = args
            .jwt_secret
            .as_ref()
            .map(|secret| DecodingKey::from_secret(secret_bytes(secret)?).map_err(|_| BAD_SECRET));

        let mut validation = Validation::new(Algorithm::HS256);
        validation.leeway = args.jwt_leeway.unwrap_or(DEFAULT_LEEWAY).as_secs();
        validation.validate_nbf = true;
        validation.validate_aud = args.audience().is_some();
        if let Some(issuer) = &args.jwt_issuer {
            validation.set_issuer(&[issuer]);
            validation.required_spec_claims.insert("iss".into());
        }
        if let Some(audience) = args.audience() {
            validation.set_audience(&[audience]);
            validation.required_spec_claims.insert("aud".into());
        }

        let refresh = args.jwks_refresh.unwrap_or(DEFAULT_JWKS_REFRESH);
        let discovery = client.map(|client| KeySource::Discovery(client.discovery_url()));
        let source = args.jwks_url.clone().map(KeySource::Jwks).or(discovery);
        let keys = source.map(|source| KeyCache::new(source, refresh)).transpose()?;
        Ok(Self { secret: secret.transpose()?, keys, validation, claim_names: args.claims.clone() })
    }

    pub async fn verify(&self, token: &str) -> Result<Identity, AuthError> {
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
        let expires_at = (claims.get("exp"))
            .and_then(|exp| Duration::try_from_secs_f64(exp.as_f64()?).ok())
            .and_then(|since_epoch| UNIX_EPOCH.checked_add(since_epoch.saturating_add(leeway)))
            .ok_or(AuthError::Invalid("its `exp` is out of range"))?;
        let (user, profile) = self.claim_names.read(&claims)?;
        Ok(Identity { user, profile, expires_at: Some(expires_at) })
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
        _ => "it must be a signed JWT with `exp` and any configured `iss` and `aud`",
    })
}

/// An HS256 token for `user` that a deployment with these settings accepts for `lifetime`.
pub fn mint(args: &AuthArgs, user: &User, lifetime: Duration) -> Result<String, SetupError> {
    mint_with_profile(args, user, &Profile::default(), lifetime)
}

/// The same, for a user with a name or an email address.
pub fn mint_with_profile(
    args: &AuthArgs,
    user: &User,
    profile: &Profile,
    lifetime: Duration,
) -> Result<String, SetupError> {
    let secret = secret_bytes(args.jwt_secret.as_ref().ok_or(BAD_SECRET)?)?;
    let now = jsonwebtoken::get_current_timestamp();
    let mut claims = args.claims.write(user, profile);
    claims.insert("iat".into(), now.into());
    claims.insert("exp".into(), now.saturating_add(lifetime.as_secs()).into());
    for (claim, value) in [("iss", args.jwt_issuer.as_deref()), ("aud", args.audience())] {
        claims.extend(value.map(|value| (claim.into(), value.into())));
    }
    EncodingKey::from_secret(secret)
        .and_then(|key| jsonwebtoken::encode(&Header::new(Algorithm::HS256), &claims, &key))
        .map_err(|_| BAD_SECRET)
}
