//! How long each kind of view of a large room takes, layout included.

use std::time::Instant;

use anyhow::{Result, ensure};
use charrette_suite::items;
use serde_json::{Value, json};

use crate::{
    measure::{Samples, ms_since},
    workload::on_sqlite,
};

const DOMAINS: usize = 31;
/// A domain's API calls four services. Each has a database, and hands work through a queue or a cache.
const PARTS: [&str; 16] = [
    "GATEWAY",
    "SERVICE",
    "SERVICE",
    "SERVICE",
    "SERVICE",
    "DATABASE",
    "DATABASE",
    "DATABASE",
    "DATABASE",
    "QUEUE",
    "QUEUE",
    "CACHE",
    "SEARCH",
    "WORKER",
    "WORKER",
    "OBSERVABILITY",
];
const LINKS: [(usize, usize); 18] = [
    (0, 1),
    (0, 2),
    (0, 3),
    (0, 4),
    (1, 5),
    (2, 6),
    (3, 7),
    (4, 8),
    (1, 9),
    (2, 10),
    (3, 11),
    (4, 12),
    (9, 13),
    (10, 14),
    (13, 5),
    (14, 6),
    (13, 15),
    (14, 15),
];

pub async fn run(rounds: usize) -> Result<()> {
    let suite = on_sqlite().up().await;
    let chat = suite.api().chat_in_new_room().await;
    chat.change_room(system()).await;
    ensure!(items(&chat.room().await["nodes"]).len() == 500);

    for query in [
        "view=overview",
        "view=group:d7",
        "view=around:d7-1",
        "view=around:events",
        "view=flow:Order",
        "collapse=d7",
        "hide=telemetry",
    ] {
        let (path, mut times, mut shown) =
            (chat.room_path(&format!("/view?{query}")), Samples::default(), 0);
        for _ in 0..rounds {
            let sent = Instant::now();
            let view = chat.api.get(&path).await.expect(200);
            times.push(ms_since(sent));
            shown = items(&view["room"]["nodes"]).len();
        }
        times.report(&format!("{query}, {shown} of 500 nodes"), "ms");
    }
    Ok(())
}

/// Domains of 16 components behind one edge. Each calls two others, and publishes to one stream.
fn system() -> Value {
    let node = |id: &str, kind: &str, group: &str| json!({"addNode": {"id": id, "label": format!("{kind} {id}"), "kind": format!("KIND_{kind}"), "group": group}});
    let link = |from: &str, to: &str| json!({"addEdge": {"id": format!("{from}>{to}"), "source": from, "target": to}});
    let part = |domain: usize, part: usize| format!("d{}-{part}", domain % DOMAINS);

    let shared =
        [("web", "CLIENT"), ("edge", "LOAD_BALANCER"), ("events", "STREAM"), ("lake", "WAREHOUSE")];
    let mut ops: Vec<_> = shared.iter().map(|(id, kind)| node(id, kind, "")).collect();
    let mut links = vec![link("web", "edge"), link("events", "lake")];
    for domain in 0..DOMAINS {
        let group = format!("d{domain}");
        ops.push(json!({"addGroup": {"id": group, "label": format!("Domain {domain}")}}));
        ops.extend(
            PARTS.iter().enumerate().map(|(at, kind)| node(&part(domain, at), kind, &group)),
        );
        links.extend(LINKS.map(|(from, to)| link(&part(domain, from), &part(domain, to))));
        links.extend([
            link("edge", &part(domain, 0)),
            link(&part(domain, 1), &part(domain + 1, 0)),
            link(&part(domain, 2), &part(domain + 5, 0)),
            link(&part(domain, 13), "events"),
        ]);
    }
    let chain = (0..6).flat_map(|domain| [part(domain, 0), part(domain, 1)]);
    let stops: Vec<_> = ["web", "edge"].map(String::from).into_iter().chain(chain).collect();
    let steps: Vec<_> =
        stops.windows(2).map(|ends| json!({"edge": ends.join(">"), "text": "Calls"})).collect();
    ops.into_iter()
        .chain(links)
        .chain([json!({"setFlow": {"title": "Order", "steps": steps}})])
        .collect()
}
