//! Times a review of the largest room: `cargo bench -p charrette-review`.

use std::hint::black_box;
use std::time::Instant;

use charrette_diagram::limits::{MAX_EDGES, MAX_NODES};
use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::{Flow, FlowStep};
use charrette_proto::diagram::v1::{Delivery, Edge, Kind, Node};
use fastrand::Rng;

const RUNS: usize = 21;
const FLOWS: usize = 200;
const STEPS: usize = 12;
const PARTS: [(&str, Kind); 10] = [
    ("Mobile App", Kind::Client),
    ("Gateway", Kind::Gateway),
    ("Service", Kind::Service),
    ("API", Kind::Service),
    ("Backend", Kind::Service),
    ("Worker", Kind::Worker),
    ("Queue", Kind::Queue),
    ("DB", Kind::Database),
    ("Cache", Kind::Cache),
    ("Provider", Kind::External),
];

fn main() {
    for (name, is_typed) in [("stated kinds", true), ("inferred kinds", false)] {
        let room = room(is_typed);
        let findings = charrette_review::review(&room).findings.len();
        let time = |_| {
            let started = Instant::now();
            black_box(charrette_review::review(black_box(&room)));
            started.elapsed()
        };
        let mut times: Vec<_> = (0..RUNS).map(time).collect();
        times.sort();
        println!(
            "{MAX_NODES} nodes, {MAX_EDGES} links, {FLOWS} flows, {name}: {findings} findings, \
             median {:.1?}, worst {:.1?}",
            times[RUNS / 2],
            times[RUNS - 1]
        );
    }
}

/// Random links make a far worse design than any real one, so every rule has work to do.
fn room(is_typed: bool) -> Room {
    let mut rng = Rng::with_seed(1);
    let nodes = (0..MAX_NODES).map(|index| {
        let (noun, kind) = PARTS[index % PARTS.len()];
        let subject: String = (0..8).map(|_| rng.lowercase()).collect();
        Node {
            id: format!("n{index}"),
            label: format!("{subject} {noun}"),
            kind: if is_typed { kind } else { Kind::Unspecified }.into(),
            replicas: Some(rng.u32(1..4)),
            responsibility: format!("Looks after everything about {subject} for the other teams"),
            ..Node::default()
        }
    });
    let nodes = nodes.collect();
    let labels = ["", "reads", "saves the order", "asks for a price", "publishes changes"];
    let mut at = 0;
    // Each link starts where the last one ended, so that a run of them is a path for a flow.
    let edges = (0..MAX_EDGES).map(|index| {
        let from = std::mem::replace(&mut at, rng.usize(..MAX_NODES));
        Edge {
            id: format!("e{index}"),
            source: format!("n{from}"),
            target: format!("n{at}"),
            label: labels[index % labels.len()].into(),
            delivery: if rng.u8(..5) == 0 { Delivery::Async } else { Delivery::Sync }.into(),
            ..Edge::default()
        }
    });
    let step =
        |index| FlowStep { edge: format!("e{index}"), bytes: Some(500.0), ..FlowStep::default() };
    let flows = (0..FLOWS).map(|index| Flow {
        id: format!("f{index}"),
        title: format!("Flow {index}"),
        per_second: Some(100.0),
        steps: (index * STEPS..(index + 1) * STEPS).map(step).collect(),
        ..Flow::default()
    });
    Room { nodes, edges: edges.collect(), flows: flows.collect(), ..Room::default() }
}
