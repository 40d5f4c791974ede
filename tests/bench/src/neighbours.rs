//! How long others wait while one user sends the most costly requests that they can.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use charrette_suite::{Api, Chat};
use futures::future::join_all;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::{
    measure::{Samples, ms_since, report},
    workload::on_sqlite,
};

/// The longest that another user should wait.
const TARGET_MS: f64 = 100.0;
const PAUSE: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug)]
enum Load {
    /// Twenty 2 MiB bodies, which are refused once they are counted.
    RefusedBodies,
    /// Twenty 2 MiB bodies, which are parsed and reach the canvas.
    ParsedBodies,
    /// A flowchart of 1,000 nodes, into the room that is being edited.
    Import,
    LongMessage,
    LargeProposal,
}

pub async fn run(rounds: usize) -> Result<()> {
    use Load::*;
    let suite = on_sqlite().sign_in().env("CHARRETTE_RATE_LIMIT", 0).up().await;
    let (ana, bob) = (suite.api().as_user("ana"), suite.api().as_user("bob"));
    for load in [RefusedBodies, ParsedBodies, Import, LongMessage, LargeProposal] {
        let [mut health, mut edits] = <[Samples; 2]>::default();
        let body = load.body();
        for _ in 0..rounds {
            let chat = ana.chat_in_new_room().await;
            let role = json!({"role": "MEMBER_ROLE_EDITOR"});
            ana.put(&chat.room_path("/members/bob"), role).await.expect(200);
            chat.change_room(json!([{"addNode": {"id": "own", "label": "Bob's"}}])).await;

            let done = Cell::new(false);
            let probe = async |_| _ = bob.get("/healthz").await.expect(200);
            let edit = async |step: usize| {
                let ops = json!([{"updateNode": {"id": "own", "kicker": step.to_string()}}]);
                bob.post(&chat.room_path("/changes"), json!({"ops": ops})).await.expect(200);
            };
            let sending = async {
                let sent = load.send(&chat, &body).await;
                done.set(true);
                sent
            };
            let (sent, ..) = tokio::join!(
                sending,
                time_until(&done, &mut health, probe),
                time_until(&done, &mut edits, edit)
            );
            sent?;
        }
        for (what, times) in [("/healthz", health), ("another user's edit", edits)] {
            let (median, worst) = (times.median(), times.percentile(100));
            let verdict = if worst <= TARGET_MS { "within" } else { "OVER" };
            let figure =
                format!("median {median:.1} ms, worst {worst:.1} ms: {verdict} {TARGET_MS}");
            report(&format!("{what} beside {load:?}"), figure);
        }
    }
    Ok(())
}

async fn time_until(done: &Cell<bool>, times: &mut Samples, request: impl AsyncFn(usize)) {
    for step in (0..).take_while(|_| !done.get()) {
        let sent = Instant::now();
        request(step).await;
        times.push(ms_since(sent));
        sleep(PAUSE).await;
    }
}

impl Load {
    fn body(self) -> String {
        let ops = |op: &str, count| format!(r#"{{"ops":[{}]}}"#, vec![op; count].join(","));
        match self {
            Self::RefusedBodies => ops("{}", 699_000),
            Self::ParsedBodies => {
                let update = json!({"id": "missing", "label": "x".repeat(40), "x": 100, "y": 100});
                ops(&json!({"updateNode": update}).to_string(), 20_000)
            }
            Self::Import => {
                let link =
                    |n: usize| format!("n{} --> n{}\n", n % 1000, (n * 7 + n / 1000 + 1) % 1000);
                format!("graph LR\n{}", (0..2000).map(link).collect::<String>())
            }
            Self::LongMessage => {
                let text = "Add a cache between the shop API and the orders database. ".repeat(551);
                json!({"message": {"text": text}}).to_string()
            }
            Self::LargeProposal => {
                let name = |n: usize| format!("Service {}", n % 300);
                let link = |n: usize| json!({"from": name(n), "to": name(n + 1 + n / 300 * 7)});
                let components: Value = (0..300).map(|n| json!({"name": name(n)})).collect();
                let connections: Value = (0..1200).map(link).collect();
                json!({"proposal": {"components": components, "connections": connections}})
                    .to_string()
            }
        }
    }

    async fn send(self, chat: &Chat, body: &str) -> Result<()> {
        let (path, count, status) = match self {
            Self::RefusedBodies => (chat.room_path("/changes"), 20, 413),
            Self::ParsedBodies => (chat.room_path("/changes"), 20, 400),
            Self::Import => (chat.room_path("/import"), 1, 200),
            Self::LongMessage | Self::LargeProposal => (chat.path("/turns?wait"), 1, 200),
        };
        for answered in join_all((0..count).map(|_| post(&chat.api, &path, body))).await {
            ensure!(answered? == status, "{self:?} did not get {status}");
        }
        Ok(())
    }
}

/// Leaves the answer unparsed, which would hold up this task's own measurements.
async fn post(api: &Api, path: &str, body: &str) -> Result<u16> {
    Ok(api.request(Method::POST, path).body(body.to_owned()).send().await?.status().as_u16())
}
