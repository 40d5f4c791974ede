//! The agent's settings.

use std::time::Duration;

use charrette_designer::{
    Caps,
    limits::{self, proposal},
};
use charrette_proto::model::v1 as model;
use clap::builder::RangedU64ValueParser;

/// The agent's settings.
#[derive(Clone, Debug, clap::Args)]
#[group(id = "agent")]
#[command(next_help_heading = "Agent")]
pub struct Config {
    /// The time for analysis, over all its attempts
    #[arg(long, env = "CHARRETTE_ANALYZE_TIMEOUT", value_name = "TIME", default_value = "90s")]
    #[arg(value_parser = timeout)]
    pub analyze_timeout: Duration,

    /// The time for planning, over all its attempts
    #[arg(long, env = "CHARRETTE_PLAN_TIMEOUT", value_name = "TIME", default_value = "240s")]
    #[arg(value_parser = timeout)]
    pub plan_timeout: Duration,

    /// The time for repairing a plan, over all its attempts
    #[arg(long, env = "CHARRETTE_REPAIR_TIMEOUT", value_name = "TIME", default_value = "120s")]
    #[arg(value_parser = timeout)]
    pub repair_timeout: Duration,

    /// How hard the model thinks in analysis
    #[arg(long, env = "CHARRETTE_ANALYZE_THINKING", value_name = "LEVEL", default_value = "low")]
    pub analyze_thinking: Thinking,

    /// How hard the model thinks in planning
    #[arg(long, env = "CHARRETTE_PLAN_THINKING", value_name = "LEVEL", default_value = "medium")]
    pub plan_thinking: Thinking,

    /// How hard the model thinks in a repair
    #[arg(long, env = "CHARRETTE_REPAIR_THINKING", value_name = "LEVEL", default_value = "low")]
    pub repair_thinking: Thinking,

    /// The most connections that a plan should leave on one component; more call for a repair.
    /// 0 sets no limit
    #[arg(long, env = "CHARRETTE_CONNECTION_LIMIT", value_name = "N", default_value_t = 0)]
    pub connection_limit: u16,

    /// The most components that a designer's plan may add, up to 300; the rest are trimmed
    #[arg(long, env = "CHARRETTE_MAX_PLAN_COMPONENTS", value_name = "N")]
    #[arg(default_value_t = limits::COMPONENTS, value_parser = up_to(proposal::COMPONENTS))]
    pub max_plan_components: usize,

    /// The most connections that a designer's plan may add, up to 1,200; the rest are trimmed
    #[arg(long, env = "CHARRETTE_MAX_PLAN_CONNECTIONS", value_name = "N")]
    #[arg(default_value_t = limits::CONNECTIONS, value_parser = up_to(proposal::CONNECTIONS))]
    pub max_plan_connections: usize,
}

impl Config {
    pub(crate) fn max_connections(&self) -> Option<usize> {
        (self.connection_limit > 0).then_some(self.connection_limit.into())
    }

    pub(crate) const fn caps(&self) -> Caps {
        Caps { components: self.max_plan_components, connections: self.max_plan_connections }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            analyze_timeout: Duration::from_secs(90),
            plan_timeout: Duration::from_secs(240),
            repair_timeout: Duration::from_secs(120),
            analyze_thinking: Thinking::Low,
            plan_thinking: Thinking::Medium,
            repair_thinking: Thinking::Low,
            connection_limit: 0,
            max_plan_components: limits::COMPONENTS,
            max_plan_connections: limits::CONNECTIONS,
        }
    }
}

/// How hard a model thinks. Models that take a budget get 1,024, 4,096 or 16,384 tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Thinking {
    Low,
    Medium,
    High,
}

impl From<Thinking> for model::Thinking {
    fn from(thinking: Thinking) -> Self {
        match thinking {
            Thinking::Low => Self::Low,
            Thinking::Medium => Self::Medium,
            Thinking::High => Self::High,
        }
    }
}

fn up_to(max: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=max as u64)
}

fn timeout(text: &str) -> Result<Duration, String> {
    match humantime::parse_duration(text) {
        Ok(Duration::ZERO) => Err("a step needs more than no time".to_owned()),
        parsed => parsed.map_err(|error| error.to_string()),
    }
}
