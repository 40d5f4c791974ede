//! The canvas service's settings.

use std::num::NonZeroUsize;
use std::time::Duration;

use charrette_store::DatabaseArgs;

/// Everything that [`serve`](crate::serve) needs besides its context.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(id = "canvas")]
pub struct Config {
    /// Where rooms are kept.
    #[command(flatten)]
    pub database: DatabaseArgs,

    /// How much memory and CPU they may take.
    #[command(flatten)]
    pub settings: Settings,
}

/// The settings that only the canvas has.
#[derive(Clone, Debug, clap::Args)]
#[group(id = "canvas-settings")]
#[command(next_help_heading = "Rooms")]
pub struct Settings {
    /// How much memory to keep recently used rooms in
    #[arg(long, env = "CHARRETTE_ROOM_CACHE_MIB", value_name = "MIB")]
    #[arg(default_value_t = DEFAULT_CACHE_MIB)]
    pub room_cache_mib: u32,

    /// How many edits, and how many slow jobs, to compute at once [default: one per core, at least 2]
    #[arg(long, env = "CHARRETTE_ROOM_WORKERS", value_name = "N")]
    pub room_workers: Option<NonZeroUsize>,

    /// How often a watched room is checked for changes that no notice announced
    #[arg(long, env = "CHARRETTE_ROOM_POLL_INTERVAL", value_name = "TIME", default_value = "1s")]
    #[arg(value_parser = humantime::parse_duration)]
    pub room_poll_interval: Duration,

    /// Show users only the names and addresses of those who share a room with them
    #[arg(long, env = "CHARRETTE_PRIVATE_DIRECTORY")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    pub private_directory: bool,
}

const DEFAULT_CACHE_MIB: u32 = 64;

impl Default for Settings {
    fn default() -> Self {
        Self {
            room_cache_mib: DEFAULT_CACHE_MIB,
            room_workers: None,
            room_poll_interval: Duration::from_secs(1),
            private_directory: false,
        }
    }
}
