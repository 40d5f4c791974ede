//! Benchmarks of the suite, beside its peers. `tests/bench/run` builds and starts them.
//!
//! They read `/proc`, so they run on Linux. Every load is bounded and goes to loopback.

mod canvas;
mod collector;
mod cpu;
mod idle_streams;
mod load;
mod measure;
mod neighbours;
mod peers;
mod streaming;
mod views;
mod workload;

use std::{env, path::PathBuf};

use anyhow::Result;
use charrette_store::testing::POSTGRES_URL_VARIABLE;
use clap::{Parser, ValueEnum};

use crate::peers::Peers;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Debug, Parser)]
struct Args {
    /// The benchmarks to run [default: all]
    only: Vec<Benchmark>,
    /// How many rounds each median is taken over
    #[arg(long, default_value_t = 5)]
    rounds: usize,
    /// The folder with the peers' Python environments; without it they are left out
    #[arg(long, value_name = "DIR")]
    peers: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Benchmark {
    Gateway,
    Turn,
    Streaming,
    Prompts,
    Approval,
    Burst,
    Idle,
    IdleStreams,
    FanOut,
    Scale,
    Neighbours,
    Views,
}

#[tokio::main]
async fn main() -> Result<()> {
    let Args { only, rounds, peers } = Args::parse();
    if cfg!(debug_assertions) {
        println!("This is a debug build: its figures compare only with another debug build's.");
    }
    let (peers, postgres) = (Peers::new(peers), env::var(POSTGRES_URL_VARIABLE).ok());

    for benchmark in if only.is_empty() { Benchmark::value_variants() } else { &only } {
        println!("\n{benchmark:?}");
        match benchmark {
            Benchmark::Gateway => cpu::per_model_call(rounds, &peers).await?,
            Benchmark::Turn => cpu::per_turn(rounds, &peers, postgres.as_deref()).await?,
            Benchmark::Streaming => streaming::run(rounds, &peers).await?,
            Benchmark::Prompts => workload::prompt_sizes().await?,
            Benchmark::Approval => canvas::approval(rounds).await?,
            Benchmark::Burst => load::burst().await?,
            Benchmark::Idle => load::idle(rounds, &peers).await?,
            Benchmark::IdleStreams => idle_streams::run().await?,
            Benchmark::FanOut => canvas::fan_out(rounds).await?,
            Benchmark::Neighbours => neighbours::run(rounds).await?,
            Benchmark::Views => views::run(rounds).await?,
            Benchmark::Scale => canvas::scale(rounds).await?,
        }
    }
    Ok(())
}
