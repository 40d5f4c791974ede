//! Tests through the public functions. `fixtures/` holds files and the graphs that they describe.

mod documents;
mod drawio;
mod drawio_habits;
mod excalidraw;
mod exports;
mod fixtures;
mod liveblocks;
mod mermaid;
mod pages;
mod parts;
mod properties;
mod prose;
mod readers;
mod real;
mod refusals;
mod sources;
mod spec;
mod table;
mod views;

use std::{fs, path::PathBuf};

use charrette_proto::{canvas::v1::Room, diagram::v1::Node};

use crate::{ExportFormat, Imported, export, import};

fn fixture_folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("fixtures")
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(fixture_folder().join(name)).unwrap()
}

/// The names of the files to import.
fn fixture_names() -> Vec<String> {
    let entries = fs::read_dir(fixture_folder()).unwrap();
    let files = entries.map(Result::unwrap).filter(|entry| entry.path().is_file());
    let names = files.map(|entry| entry.file_name().into_string().unwrap());
    let mut names: Vec<_> =
        names.filter(|name| !name.starts_with('.') && !name.contains(".expected.")).collect();
    names.sort();
    assert!(!names.is_empty());
    names
}

#[track_caller]
fn read(file: impl AsRef<[u8]>) -> Imported {
    import(file.as_ref(), None).unwrap()
}

/// A design with something of everything.
fn shop() -> Room {
    read(include_str!("tests/shop.json")).room
}

#[track_caller]
fn refusal(file: impl AsRef<[u8]>) -> String {
    import(file.as_ref(), None).unwrap_err().to_string()
}

fn write(room: &Room, format: ExportFormat) -> String {
    String::from_utf8(export(room, format).unwrap()).unwrap()
}

#[track_caller]
fn node<'a>(room: &'a Room, label: &str) -> &'a Node {
    room.nodes.iter().find(|node| node.label == label).unwrap()
}

/// The label of a node or group, or nothing.
fn label_of(room: &Room, id: &str) -> String {
    let nodes = room.nodes.iter().map(|node| (&node.id, &node.label));
    let mut all = nodes.chain(room.groups.iter().map(|group| (&group.id, &group.label)));
    all.find(|(own, _)| *own == id).map(|(_, label)| label.clone()).unwrap_or_default()
}

/// A room's labels and links, as multisets.
#[derive(Debug, PartialEq, serde::Deserialize)]
struct Graph {
    nodes: Vec<String>,
    edges: Vec<[String; 2]>,
    groups: Vec<String>,
}

impl Graph {
    fn of(room: &Room) -> Self {
        let ends = room.edges.iter().map(|edge| [&edge.source, &edge.target]);
        let graph = Self {
            nodes: room.nodes.iter().map(|node| node.label.clone()).collect(),
            edges: ends.map(|ends| ends.map(|id| label_of(room, id))).collect(),
            groups: room.groups.iter().map(|group| group.label.clone()).collect(),
        };
        graph.sorted()
    }

    fn sorted(mut self) -> Self {
        self.nodes.sort();
        self.edges.sort();
        self.groups.sort();
        self
    }
}
