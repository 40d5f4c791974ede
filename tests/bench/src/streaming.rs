//! Replies that come a token at a time: what they cost, and how soon a watcher sees them.

use std::{
    sync::{Arc, OnceLock},
    time::Instant,
};

use anyhow::{Context, Result};
use charrette_stand_in::{Reply, StandIn};
use charrette_suite::{Chat, script, text};

use crate::{
    cpu::{gateway_round, together},
    measure::{Samples, cpu_each, wake_ups},
    peers::Peers,
    workload::{Pace, TOKEN_PAUSE, on_sqlite, plan_turn, provider, rich_plan, small_plan},
};

const TURNS: u32 = 12;

pub async fn run(rounds: usize, peers: &Peers) -> Result<()> {
    let small = provider(small_plan(), Pace::TokenByToken).await?;
    let rich = provider(rich_plan()?, Pace::TokenByToken).await?;
    let [mut call, mut small_turn, mut rich_turn, mut peer] = <[Samples; 4]>::default();
    let mut watched = Watched::default();
    for _ in 0..rounds {
        call.push(gateway_round(&small, true, TURNS).await?);
        small_turn.push(together(on_sqlite().provider(&small), TURNS).await?);
        rich_turn.push(together(on_sqlite().provider(&rich), TURNS).await?);
        peer.extend(peers.round("langgraph", &rich, &["streamed"]).await?.map(|it| it.cpu_ms));
        watched.round().await?;
    }
    call.report("CPU per call, 1.3 KB", "ms");
    small_turn.report("CPU per turn, a plan of 1.3 KB", "ms");
    rich_turn.report("CPU per turn, a plan of 2.6 KB", "ms");
    peer.report("CPU per turn, a plan of 2.6 KB, LangGraph", "ms");
    rich_turn.report_ratio("share of LangGraph's", &peer);
    watched.cpu.report("CPU per turn, a plan of 2.6 KB, with a watcher", "ms");
    watched.wake_ups.report("threads woken in such a turn", "times");
    watched.delays.report("from the provider's first component to the watcher", "ms");
    Ok(())
}

/// Turns with a watcher on the session's events, as the web app and the terminal have.
#[derive(Default)]
struct Watched {
    cpu: Samples,
    wake_ups: Samples,
    delays: Samples,
}

impl Watched {
    async fn round(&mut self) -> Result<()> {
        let provider = StandIn::start().await?;
        let suite = on_sqlite().provider(&provider).up().await;
        let process = suite.process.id();
        let mut chats = Vec::new();
        for _ in 0..TURNS + TURNS / 6 {
            chats.push(suite.api().chat_in_new_room().await);
        }
        let turn = async || {
            let chat = chats.pop().context("a session")?;
            let before = wake_ups(process)?;
            self.delays.push(first_component_ms(&provider, &chat, chats.len()).await?);
            self.wake_ups.push(wake_ups(process)? - before);
            Ok(())
        };
        let cpu = cpu_each(&[process], TURNS, turn).await?;
        self.cpu.push(cpu);
        Ok(())
    }
}

/// Runs a turn, and times its first component from its last character to the watcher. The summary
/// is `extra_words` longer, so that the component falls at another point in the gateway's batches.
async fn first_component_ms(provider: &StandIn, chat: &Chat, extra_words: usize) -> Result<f64> {
    let mut plan = rich_plan()?;
    plan["summary"] =
        (text(&plan["summary"]).to_owned() + &" Etcetera.".repeat(extra_words)).into();
    let end = plan.to_string().chars().position(|it| it == '}').context("a component")?;
    let sent_at = Arc::new(OnceLock::new());
    provider.push(script::analysis("plan"));
    provider.push(Reply::json(plan.clone()).token_by_token(TOKEN_PAUSE).timing(end, &sent_at));

    let mut events = chat.api.events(&chat.path("/events")).await;
    let seen = async {
        loop {
            let partial = events.next_named("partial").await.data;
            let shown = &partial["plan"]["components"][0];
            if shown["responsibility"] == plan["components"][0]["responsibility"] {
                return Instant::now();
            }
        }
    };
    let (turn, seen_at) = tokio::join!(plan_turn(chat), seen);
    turn?;
    let sent_at = *sent_at.get().context("the component was sent")?;
    Ok(seen_at.saturating_duration_since(sent_at).as_secs_f64() * 1000.0)
}
