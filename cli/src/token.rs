//! `charrette token`: mints a JWT for a deployment that signs in with a shared secret.

use std::{
    io::{self, Write},
    time::Duration,
};

use charrette_auth::{
    AuthArgs, ClaimNames, Profile, Secret, User, email_address, mint_with_profile,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The id of the user that the token is for
    #[arg(long, env = "CHARRETTE_USER", value_name = "ID", default_value = "local")]
    #[arg(visible_alias = "sub", value_parser = User::new)]
    user: User,

    /// The name that others see
    #[arg(long, env = "CHARRETTE_USER_NAME", value_name = "NAME")]
    name: Option<String>,

    /// The address by which they can be invited
    #[arg(long, env = "CHARRETTE_USER_EMAIL", value_name = "ADDRESS")]
    #[arg(value_parser = |text: &str| email_address(text).ok_or("it is no email address"))]
    email: Option<String>,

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

    /// The servers' OIDC client, which is the `aud` unless another is set
    #[arg(long, env = "CHARRETTE_OIDC_CLIENT_ID", value_name = "ID")]
    oidc_client_id: Option<String>,

    #[command(flatten)]
    claims: ClaimNames,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let auth = AuthArgs {
        jwt_secret: Some(args.jwt_secret),
        jwt_issuer: args.jwt_issuer,
        jwt_audience: args.jwt_audience,
        oidc_client_id: args.oidc_client_id,
        claims: args.claims,
        ..AuthArgs::default()
    };
    let profile =
        Profile { name: args.name.unwrap_or_default(), email: args.email.unwrap_or_default() };
    Ok(writeln!(io::stdout(), "{}", mint_with_profile(&auth, &args.user, &profile, args.ttl)?)?)
}
