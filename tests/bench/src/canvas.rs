//! How soon a change reaches its watchers, and how cost grows with size.

use std::time::Instant;

use anyhow::{Result, ensure};
use charrette_suite::{Chat, Suite, items};
use futures::future::join_all;
use serde_json::{Value, json};

use crate::{
    measure::{Samples, cpu_each, ms_since, report},
    workload::{Pace, full_plan, on_sqlite, plan_turn, provider, small_plan},
};

const WATCHERS: usize = 200;

pub async fn approval(rounds: usize) -> Result<()> {
    let provider = provider(full_plan(), Pace::OnePiece).await?;
    let suite = on_sqlite().provider(&provider).up().await;
    let mut times = Samples::default();
    for _ in 0..rounds * 10 {
        let chat = suite.api().chat_in_new_room().await;
        plan_turn(&chat).await?;
        let mut watcher = chat.api.events(&chat.room_path("/events")).await;
        let (calls, approved) = (provider.call_count(), Instant::now());

        let seen = async { (watcher.next_named("change").await, ms_since(approved)) };
        let (_, (change, ms)) = tokio::join!(chat.generate(), seen);
        ensure!(items(&change.data["nodes"]).len() == 24 && provider.call_count() == calls);
        times.push(ms);
    }
    times.report("approval until a watcher has 24 components", "ms");
    Ok(())
}

pub async fn fan_out(rounds: usize) -> Result<()> {
    let suite = on_sqlite().up().await;
    let chat = room_of(&suite, 20).await;
    let path = chat.room_path("/events");
    let mut watchers = join_all((0..WATCHERS).map(|_| chat.api.events(&path))).await;

    let mut times = Samples::default();
    for step in 0..rounds * 20 {
        let sent = Instant::now();
        let arrivals = watchers.iter_mut().map(async |watcher| {
            watcher.next_named("change").await;
            ms_since(sent)
        });
        times.extend(tokio::join!(nudge(&chat, step), join_all(arrivals)).1);
    }
    let figure = format!("median {:.1} ms, p99 {:.1} ms", times.median(), times.percentile(99));
    report(&format!("from sending a change until each of {WATCHERS} has it"), figure);
    Ok(())
}

pub async fn scale(rounds: usize) -> Result<()> {
    let provider = provider(small_plan(), Pace::OnePiece).await?;
    let suite = on_sqlite().provider(&provider).up().await;
    let process = [suite.process.id()];
    let moving = async |chat: &Chat| {
        let mut steps = 0..;
        cpu_each(&process, 120, async || {
            nudge(chat, steps.next().unwrap_or_default()).await;
            Ok(())
        })
        .await
    };

    let [mut by_room, mut by_log, mut by_session] = <[[Samples; 2]; 3]>::default();
    for (size, factor) in [1, 10].into_iter().enumerate() {
        let (large, aged) = (room_of(&suite, 200 * factor).await, room_of(&suite, 200).await);
        for step in 0..1000 * factor {
            nudge(&aged, step).await;
        }
        for _ in 0..rounds {
            by_room[size].push(moving(&large).await?);
            by_log[size].push(moving(&aged).await?);
            let chat = suite.api().chat_in_new_room().await;
            for _ in 0..50 * factor {
                plan_turn(&chat).await?;
            }
            by_session[size].push(cpu_each(&process, 48, async || plan_turn(&chat).await).await?);
        }
    }
    for (what, [usual, tenfold]) in [
        ("a move, 200 to 2,000 nodes", by_room),
        ("a move, 1,000 to 10,000 changes", by_log),
        ("a turn, 100 to 1,000 messages", by_session),
    ] {
        let (usual, tenfold) = (usual.median(), tenfold.median());
        let figure = format!("{usual:.2} to {tenfold:.2} ms, {:.1} times", tenfold / usual);
        report(&format!("CPU for {what}"), figure);
    }
    Ok(())
}

/// A room with a grid of linked nodes, twenty to a row.
async fn room_of(suite: &Suite, nodes: usize) -> Chat {
    let chat = suite.api().chat_in_new_room().await;
    let node = |index: usize| {
        let (id, x, y) = (format!("n{index}"), index % 20 * 280, index / 20 * 160);
        json!({"addNode": {"id": id, "label": format!("Service {index}"), "x": x, "y": y}})
    };
    let link = |from: usize, to: usize| json!({"addEdge": {"source": format!("n{from}"), "target": format!("n{to}")}});
    let along = (0..nodes - 1).filter(|index| index % 20 != 19).map(|index| link(index, index + 1));
    let down = (0..nodes - 20).step_by(3).map(|index| link(index, index + 20));
    chat.change_room((0..nodes).map(node).chain(along).chain(down).collect::<Value>()).await;
    chat
}

/// Moves a linked node back and forth.
async fn nudge(chat: &Chat, step: usize) {
    chat.change_room(json!([{"updateNode": {"id": "n9", "y": 10 + step % 2 * 30}}])).await;
}
