//! The session service's settings.

use std::time::Duration;

use charrette_store::DatabaseArgs;

const DEFAULT_TURNS_PER_USER: u32 = 16;
const LONGEST: Duration = Duration::from_secs(24 * 60 * 60);

/// Everything that the session service is configured with.
#[derive(Clone, Debug, clap::Args)]
#[group(id = "session")]
pub struct Config {
    /// Its own settings.
    #[command(flatten)]
    pub settings: Settings,
    /// Where it keeps its tables.
    #[command(flatten)]
    pub database: DatabaseArgs,
}

/// The settings that no other service shares.
#[derive(Clone, Debug, clap::Args)]
#[group(id = "session-settings")]
#[command(next_help_heading = "Turns")]
pub struct Settings {
    /// How long a whole turn may take, resumes included
    #[arg(long, env = "CHARRETTE_TURN_TIMEOUT", value_name = "TIME", default_value = "300s")]
    #[arg(value_parser = up_to_a_day)]
    pub turn_timeout: Duration,

    /// How long after a replica's last sign of life another may resume its turns
    #[arg(long, env = "CHARRETTE_LEASE", value_name = "TIME", default_value = "15s")]
    #[arg(value_parser = up_to_a_day)]
    pub lease: Duration,

    /// The most turns that one replica runs at once
    #[arg(long, env = "CHARRETTE_MAX_TURNS", value_name = "N", default_value_t = 1000)]
    pub max_turns: u32,

    /// The most turns that one user runs at once, over all replicas [default: 16 with sign-in]
    #[arg(long, env = "CHARRETTE_MAX_TURNS_PER_USER", value_name = "N")]
    pub max_turns_per_user: Option<u32>,

    /// Delete sessions that have been idle for this long, such as `90d` [default: keep them]
    #[arg(long, env = "CHARRETTE_SESSION_RETENTION", value_name = "TIME")]
    #[arg(value_parser = humantime::parse_duration)]
    pub session_retention: Option<Duration>,

    /// How often to delete idle sessions and those of deleted rooms
    #[arg(long, env = "CHARRETTE_PURGE_INTERVAL", value_name = "TIME", default_value = "10m")]
    #[arg(value_parser = up_to_a_day)]
    pub purge_interval: Duration,

    /// Take over turns only in sessions that were opened here. For a suite that serves one
    /// command, whose model may not be the one that other sessions' turns began with.
    #[arg(skip)]
    pub resume_only_opened: bool,
}

impl Settings {
    /// With sign-in off everyone is one user, so the default would be a limit on the whole suite.
    pub(crate) fn turns_per_user(&self, sign_in: bool) -> Option<u32> {
        self.max_turns_per_user.or(sign_in.then_some(DEFAULT_TURNS_PER_USER))
    }
}

fn up_to_a_day(text: &str) -> Result<Duration, String> {
    let duration = humantime::parse_duration(text).map_err(|error| error.to_string())?;
    let in_range = (Duration::from_millis(10)..=LONGEST).contains(&duration);
    in_range.then_some(duration).ok_or_else(|| "it must be between 10ms and 24h".into())
}
