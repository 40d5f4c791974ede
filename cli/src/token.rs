//! `charrette token`: mints a JWT for a deployment that signs in with a shared secret.

use std::{
    io::{self, Write},
    time::Duration,
};

use charrette_auth::{AuthArgs, Secret, User};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Whom the token is for: its `sub`
    #[arg(long, env = "CHARRETTE_USER", value_name = "ID", default_value = "local")]
    #[arg(visible_alias = "sub", value_parser = User::new)]
    user: User,

    /// How long it is valid, such as `15m` or `30d`
    #[arg(long, env = "CHARRETTE_TTL", value_name = "TIME", default_value = "24h")]
    #[arg(value_parser = humantime::parse_duration)]
    ttl: Duration,

    /// The secret that the servers check tokens with
    #[arg(long, env = "CHARRETTE_JWT_SECRET", hide_env_values = true, value_name = "SECRET")]
    jwt_secret: Secret,

    /// The `iss` that the servers require, if any
    #[arg(long, env = "CHARRETTE_JWT_ISSUER", value_name = "ISSUER")]
    jwt_issuer: Option<String>,

    /// The `aud` that the servers require, if any
    #[arg(long, env = "CHARRETTE_JWT_AUDIENCE", value_name = "AUDIENCE")]
    jwt_audience: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Args { user, ttl, jwt_secret, jwt_issuer, jwt_audience } = args;
    let jwt_secret = Some(jwt_secret);
    let auth = AuthArgs { jwt_secret, jwt_issuer, jwt_audience, ..AuthArgs::default() };
    Ok(writeln!(io::stdout(), "{}", charrette_auth::mint(&auth, &user, ttl)?)?)
}
