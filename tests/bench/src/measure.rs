//! CPU time, memory and percentiles.

use std::{fs, time::Instant};

use anyhow::{Context, Result};

/// `/proc` counts CPU time in hundredths of a second on every Linux architecture in use.
const MS_PER_TICK: f64 = 10.0;

/// Measurements of one thing.
#[derive(Clone, Debug, Default)]
pub struct Samples(Vec<f64>);

impl Samples {
    pub fn push(&mut self, sample: f64) {
        self.0.insert(self.0.partition_point(|&earlier| earlier < sample), sample);
    }

    /// The nearest-rank percentile, or NaN with no samples.
    pub fn percentile(&self, percent: usize) -> f64 {
        let rank = (self.0.len() * percent).div_ceil(100).saturating_sub(1);
        self.0.get(rank).copied().unwrap_or(f64::NAN)
    }

    pub fn median(&self) -> f64 {
        self.percentile(50)
    }

    /// Prints the median and the range, unless nothing was measured.
    pub fn report(&self, what: &str, unit: &str) {
        if !self.0.is_empty() {
            let (low, high) = (self.percentile(0), self.percentile(100));
            report(what, format!("{:.2} {unit} ({low:.2} to {high:.2})", self.median()));
        }
    }

    /// Prints how this median compares with another, if both were measured.
    pub fn report_ratio(&self, what: &str, other: &Self) {
        let ratio = self.median() / other.median();
        if ratio.is_finite() {
            report(what, format!("{ratio:.2}"));
        }
    }
}

impl Extend<f64> for Samples {
    fn extend<I: IntoIterator<Item = f64>>(&mut self, samples: I) {
        samples.into_iter().for_each(|sample| self.push(sample));
    }
}

pub fn report(what: &str, figure: impl std::fmt::Display) {
    println!("  {what:<58} {figure}");
}

pub fn ms_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

/// The user and system time that `processes` spend on each of `count` runs of `work`, in ms.
/// A sixth as many runs warm them up first.
pub async fn cpu_each(
    processes: &[u32],
    count: u32,
    mut work: impl AsyncFnMut() -> Result<()>,
) -> Result<f64> {
    let spent = || processes.iter().map(|&process| cpu_ms(process)).sum::<Result<f64>>();
    for _ in 0..count / 6 {
        work().await?;
    }
    let before = spent()?;
    for _ in 0..count {
        work().await?;
    }
    Ok((spent()? - before) / f64::from(count))
}

/// The user and system time that a process has spent so far.
pub fn cpu_ms(process: u32) -> Result<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let (_, after_name) = stat.rsplit_once(')').context("a process name")?;
    let user_and_system = after_name.split_whitespace().skip(11).take(2);
    Ok(user_and_system.map(str::parse::<f64>).sum::<Result<f64, _>>()? * MS_PER_TICK)
}

/// How often the living threads of a process have slept and been woken.
pub fn wake_ups(process: u32) -> Result<f64> {
    let mut total = 0.0;
    for thread in fs::read_dir(format!("/proc/{process}/task"))? {
        // An idle thread may end after it is listed.
        let Ok(status) = fs::read_to_string(thread?.path().join("status")) else { continue };
        let count = status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
        total += count.context("a count of switches")?.trim().parse::<f64>()?;
    }
    Ok(total)
}

/// A memory figure of a process in MiB: `VmRSS` now, or `VmHWM` at its peak.
pub fn memory(process: u32, figure: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let line = status.lines().find(|line| line.starts_with(figure)).context("a memory figure")?;
    Ok(line.split_whitespace().nth(1).context("its value")?.parse::<f64>()? / 1024.0)
}
