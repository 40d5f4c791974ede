//! The suite with nothing to do, and with far too much.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures::future::join_all;
use serde_json::json;
use tokio::time::sleep;

use crate::{
    measure::{Samples, memory, ms_since, report},
    peers::Peers,
    workload::{Pace, on_sqlite, plan_turn, provider, small_plan},
};

const TURNS: u32 = 2000;
const ARRIVING_OVER: Duration = Duration::from_secs(10);
const MODEL_TIME: Duration = Duration::from_secs(5);

pub async fn idle(rounds: usize, peers: &Peers) -> Result<()> {
    let provider = provider(small_plan(), Pace::OnePiece).await?;
    charrette_suite::binary("charrette");
    let [mut ready, mut ours, mut tensorzero] = <[Samples; 3]>::default();
    for _ in 0..rounds {
        let started = Instant::now();
        let suite = on_sqlite().provider(&provider).up().await;
        ready.push(ms_since(started));
        sleep(Duration::from_secs(2)).await;
        ours.push(memory(suite.process.id(), "VmRSS")?);
        tensorzero.extend(peers.round("tensorzero", &provider, &[]).await?.map(|it| it.rss_mib));
    }
    ready.report("from start to /readyz, with a new data folder", "ms");
    ours.report("memory of charrette up", "MiB");
    tensorzero.report("memory of TensorZero with its Python host", "MiB");
    Ok(())
}

pub async fn burst() -> Result<()> {
    let provider = provider(small_plan(), Pace::After(MODEL_TIME)).await?;
    let setup = on_sqlite().provider(&provider).env("CHARRETTE_MAX_TURNS", 2 * TURNS);
    let suite = setup.env("CHARRETTE_PROVIDER_MAX_IN_FLIGHT", 2 * TURNS).up().await;
    let (api, mut chats) = (suite.api(), Vec::new());
    for _ in 0..TURNS {
        chats.push(api.chat(&api.new_room(json!({})).await, json!({})).await);
    }

    let start = Instant::now();
    let turns = (0..).zip(&chats).map(async |(index, chat)| {
        // Timed from when it is due, so that a client that falls behind hides nothing.
        let due = start + ARRIVING_OVER * index / TURNS;
        tokio::time::sleep_until(due.into()).await;
        plan_turn(chat).await.map(|()| due.elapsed().as_secs_f64())
    });
    let seconds: Vec<f64> = join_all(turns).await.into_iter().flatten().collect();

    report("turns that ended in a plan", format!("{} of {TURNS}", seconds.len()));
    report("model calls", provider.call_count());
    let mut times = Samples::default();
    times.extend(seconds);
    report(
        "turn time",
        format!("median {:.2} s, p99 {:.2} s", times.median(), times.percentile(99)),
    );
    report("peak memory", format!("{:.0} MiB", memory(suite.process.id(), "VmHWM")?));
    Ok(())
}
