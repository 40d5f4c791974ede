//! Runs the peers' scripts against the same stand-in.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use charrette_stand_in::StandIn;
use serde::Deserialize;
use tokio::process::Command;

/// The folder with one Python environment for each peer, if they take part.
#[derive(Debug)]
pub struct Peers(Option<PathBuf>);

/// What one round of a peer measured of itself.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Round {
    pub cpu_ms: f64,
    pub rss_mib: f64,
    /// The model calls that it says it made, warm-up included.
    calls: usize,
}

impl Peers {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self(folder)
    }

    /// One round of `peer` in a fresh process.
    pub async fn round(
        &self,
        peer: &str,
        provider: &StandIn,
        args: &[&str],
    ) -> Result<Option<Round>> {
        let Some(folder) = &self.0 else { return Ok(None) };
        let (scratch, calls_before) = (tempfile::tempdir()?, provider.call_count());
        let output = Command::new(folder.join(peer).join("bin/python"))
            .arg(format!("{}/peers/run_{peer}.py", env!("CARGO_MANIFEST_DIR")))
            .arg(format!("{}/v1", provider.url()))
            .args(args)
            .current_dir(&scratch)
            .env_clear()
            .env("HOME", scratch.path())
            .env("PYTHONDONTWRITEBYTECODE", "1")
            .output()
            .await?;
        ensure!(output.status.success(), "{peer}: {}", String::from_utf8_lossy(&output.stderr));

        let printed = String::from_utf8(output.stdout)?;
        let round: Round = serde_json::from_str(printed.lines().last().unwrap_or_default())?;
        ensure!(provider.call_count() - calls_before == round.calls, "{peer} miscounted its calls");
        Ok(Some(round))
    }
}
