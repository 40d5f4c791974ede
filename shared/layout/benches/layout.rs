//! Times layout on generated rooms and, if given one, on a folder of rooms in JSON.
//!
//! `cargo bench -p charrette-layout --bench layout -- [CORPUS [OUT]]`
//!
//! `OUT/fresh`, `OUT/grown` and `OUT/generated` receive the drawings, to be scored.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use charrette_layout::{Hints, settle};
use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::{Edge, Node};
use serde_json::Value;

const RUNS: usize = 5;
const MOVES: usize = 15;

fn main() -> Result<()> {
    let arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let folders: Vec<PathBuf> = arguments.map(PathBuf::from).collect();
    let out = folders.get(1).map(PathBuf::as_path);
    if let Some(folder) = folders.first() {
        corpus(folder, out)?;
    }
    generated(out)
}

fn corpus(folder: &Path, out: Option<&Path>) -> Result<()> {
    let (mut fresh_times, mut grown_times) = (Vec::new(), Vec::new());
    let (mut fresh_length, mut grown_length, mut worst) = (0.0, 0.0, 0.0_f64);
    for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
        let path = entry?.path();
        let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".json"))
        else {
            continue;
        };
        let room = read(&path).with_context(|| path.display().to_string())?;
        let (fresh, fresh_time) = timed(&room);
        let (grown, grown_time) = timed(&with_last_unplaced(&room, room.nodes.len() / 4));
        fresh_times.push(fresh_time);
        grown_times.push(grown_time);
        fresh_length += edge_length(&fresh);
        grown_length += edge_length(&grown);
        worst = worst.max(edge_length(&grown) / edge_length(&fresh));
        save(out, "fresh", name, &fresh)?;
        save(out, "grown", name, &grown)?;
    }
    ensure!(!fresh_times.is_empty(), "no JSON files in {}", folder.display());
    report("corpus, median", median(&mut fresh_times));
    report("corpus, slowest", fresh_times[fresh_times.len() - 1]);
    report("corpus, last quarter inserted, median", median(&mut grown_times));
    let ratio = grown_length / fresh_length;
    println!("edge length, inserted over fresh: {ratio:.2} in all, {worst:.2} at worst");
    Ok(())
}

fn generated(out: Option<&Path>) -> Result<()> {
    let mut plan = layered(24);
    plan.edges.iter_mut().for_each(|edge| edge.label = "reads and writes".into());
    report("24 nodes with labels", timed(&plan).1);
    report("500 nodes", timed(&layered(500)).1);
    report("24 nodes inserted among 200", timed(&with_last_unplaced(&layered(224), 24)).1);
    for (name, room) in [("200", layered(200)), ("2000", layered(2_000)), ("2000-dense", dense())] {
        let (drawn, time) = timed(&room);
        report(&format!("{name}: first layout"), time);
        report(&format!("{name}: nothing changed"), timed(&drawn).1);
        report(&format!("{name}: moving one node"), move_time(&drawn));
        save(out, "generated", name, &drawn)?;
    }
    let mut scattered = dense();
    let mut random = Lehmer(2);
    for node in &mut scattered.nodes {
        (node.x, node.y) = (Some(random.below(30_000) as f64), Some(random.below(20_000) as f64));
    }
    report("2000-dense: routing a random scatter", timed_once(&scattered).1);
    Ok(())
}

fn read(path: &Path) -> Result<Room> {
    let mut json: Value = serde_json::from_slice(&fs::read(path)?)?;
    let fields = json.as_object_mut().context("not a JSON object")?;
    fields.retain(|field, _| ["nodes", "edges", "groups", "direction"].contains(&field.as_str()));
    Ok(serde_json::from_value(json)?)
}

fn save(out: Option<&Path>, kind: &str, name: &str, room: &Room) -> Result<()> {
    if let Some(folder) = out.map(|out| out.join(kind)) {
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(format!("{name}.json")), serde_json::to_vec(room)?)?;
    }
    Ok(())
}

fn report(what: &str, time: Duration) {
    println!("{what:<42}{:>10.2} ms", time.as_secs_f64() * 1e3);
}

fn median(times: &mut [Duration]) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn timed_once(room: &Room) -> (Room, Duration) {
    let mut room = room.clone();
    let start = Instant::now();
    settle(&mut room, &Hints::default());
    (room, start.elapsed())
}

/// The settled room, and the fastest warm run. Every run does the same work, so the rest is noise.
fn timed(room: &Room) -> (Room, Duration) {
    let (settled, _) = timed_once(room);
    (settled, (0..RUNS).map(|_| timed_once(room).1).min().unwrap_or_default())
}

/// The median time to settle after one node is dragged, over nodes from all through the room.
fn move_time(drawn: &Room) -> Duration {
    let drag = |nth: usize| {
        let mut room = drawn.clone();
        let node = &mut room.nodes[nth * drawn.nodes.len() / MOVES];
        (node.x, node.y) = (Some(node.x() + 16.0), Some(node.y() + 12.0));
        timed(&room).1
    };
    median(&mut std::array::from_fn::<_, MOVES, _>(drag))
}

/// Lays out all but the last `count` nodes, and adds those back without positions.
fn with_last_unplaced(room: &Room, count: usize) -> Room {
    let (kept, added) = room.nodes.split_at(room.nodes.len() - count);
    let is_added = |id: &String| added.iter().any(|node| node.id == *id);
    let (new_edges, edges): (Vec<Edge>, Vec<Edge>) = room
        .edges
        .iter()
        .cloned()
        .partition(|edge| is_added(&edge.source) || is_added(&edge.target));
    let (mut grown, _) = timed_once(&Room { nodes: kept.to_vec(), edges, ..room.clone() });
    grown.nodes.extend_from_slice(added);
    grown.edges.extend(new_edges);
    grown
}

fn edge_length(room: &Room) -> f64 {
    let pairs = room.edges.iter().flat_map(|edge| edge.points.array_windows());
    pairs.map(|[a, b]| (a.x - b.x).abs() + (a.y - b.y).abs()).sum()
}

/// A generator that is easy to repeat in another language, to give other engines the same graphs.
struct Lehmer(usize);

impl Lehmer {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0 * 48_271 % 2_147_483_647;
        self.0 % limit
    }
}

/// As many layers as nodes in a layer, and one and a half edges for each node.
fn layered(size: usize) -> Room {
    let (mut random, per_layer) = (Lehmer(1), (size as f64).sqrt().round() as usize);
    let mut pairs = Vec::new();
    for target in per_layer..size {
        let layer_start = |back| (target / per_layer).saturating_sub(back) * per_layer;
        pairs.push((layer_start(1) + random.below(per_layer), target));
        if random.below(2) == 1 {
            pairs.push((layer_start(1 + random.below(2)) + random.below(per_layer), target));
        }
    }
    pairs.dedup();
    room(size, pairs)
}

/// The most nodes and edges that a room may have, joined at random.
fn dense() -> Room {
    let (mut random, mut seen) = (Lehmer(1), HashSet::new());
    let pairs = std::iter::repeat_with(|| (random.below(2_000), random.below(2_000)));
    room(2_000, pairs.filter(|&(a, b)| a != b && seen.insert((a, b))).take(8_000).collect())
}

fn room(size: usize, pairs: Vec<(usize, usize)>) -> Room {
    let id = |index: usize| format!("n{index}");
    let (width, height) = (Some(160.0), Some(64.0));
    let node = |index| Node { id: id(index), label: id(index), width, height, ..Node::default() };
    let edge = |(from, to)| Edge { source: id(from), target: id(to), ..Edge::default() };
    Room {
        nodes: (0..size).map(node).collect(),
        edges: pairs.into_iter().map(edge).collect(),
        ..Room::default()
    }
}
