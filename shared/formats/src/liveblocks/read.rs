//! From a storage document, typed or plain, to a room.

use charrette_diagram::quote;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    ImportError,
    builder::RoomBuilder,
    deadline::Deadline,
    json,
    loose::{Fields, Loose},
    reactflow::{self, Flow},
    sniff::{Match, is_json},
};

const TYPE: &str = "liveblocksType";
/// How deep in a node, an edge or the document anything is read. A flow's step is the deepest.
const READ_DEPTH: usize = 5;

pub fn sniff(text: &str) -> Result<Match, ImportError> {
    if !is_json(text) {
        return Ok(Match::No);
    }
    let root: Fields = serde_json::from_str(text).map_err(ImportError::json)?;
    let is_map = |value: Loose| value.json().is_some_and(|json| json.starts_with('{'));
    let has_diagram = || {
        let is_diagram = |name| !root.get(name).fields().get("nodes").is_null();
        is_map(root.get("nodes")) || (root.get("nodes").is_null() && root.names().any(is_diagram))
    };
    Ok(if root.get(TYPE).is_null() { Match::Likely.when(has_diagram()) } else { Match::Certain })
}

pub fn read(text: &str, deadline: Deadline) -> Result<RoomBuilder, ImportError> {
    json::check_size(text)?;
    let root = contents(serde_json::from_str(text).map_err(ImportError::json)?).fields();
    let mut left_out = Vec::new();
    let diagram = find_diagram(root, &mut left_out)?;

    let nodes = plain_entries(diagram.get("nodes"), deadline)?;
    let edges = plain_entries(diagram.get("edges"), deadline)?;
    let mut document = String::new();
    write_plain(diagram.get("document"), READ_DEPTH, &mut document);
    let mut flow = Flow {
        title: diagram.get("title").text(),
        nodes: parse_entries(&nodes, "node")?,
        edges: Some(parse_entries(&edges, "edge")?),
        document: serde_json::from_str(&document).map_err(ImportError::json)?,
    };
    let node_ids = flow.nodes.iter_mut().map(|node| &mut node.id);
    let edge_ids = flow.edges.iter_mut().flatten().map(|edge| &mut edge.id);
    for (id, (key, _)) in node_ids.chain(edge_ids).zip(nodes.iter().chain(&edges)) {
        if id.is_empty() {
            id.clone_from(key);
        }
    }

    let mut builder = reactflow::build(flow);
    let is_read = |name: &&str| ["nodes", "edges", "title", "document"].contains(name);
    for name in left_out.iter().map(String::as_str).chain(diagram.names().filter(|it| !is_read(it)))
    {
        builder.warn(format!("The storage key {} was left out.", quote(name)));
    }
    Ok(builder)
}

/// What has `nodes`: the root's `flow`, else the root itself, else the first of its keys that does.
fn find_diagram<'a>(
    root: Fields<'a>,
    left_out: &mut Vec<String>,
) -> Result<Fields<'a>, ImportError> {
    let with_nodes = |name| {
        let fields = contents(root.get(name)).fields();
        fields.get("nodes").is_container().then_some((name, fields))
    };
    let found = with_nodes("flow");
    if found.is_none() && root.get("nodes").is_container() {
        return Ok(root);
    }
    let (key, diagram) = found.or_else(|| root.names().find_map(with_nodes)).ok_or_else(|| {
        ImportError::new("this Liveblocks storage has no React Flow diagram: no key has `nodes`")
    })?;
    left_out.extend(root.names().filter(|name| *name != key).map(str::to_owned));
    Ok(diagram)
}

/// What a live value wraps, or a plain value itself.
fn contents(value: Loose) -> Loose {
    let fields = value.fields();
    if fields.get(TYPE).is_null() { value } else { fields.get("data") }
}

/// The key and the plain JSON of each entry of a map or a list.
fn plain_entries(value: Loose, deadline: Deadline) -> Result<Vec<(String, String)>, ImportError> {
    let value = contents(value);
    let fields = value.fields();
    let keyed = fields.names().map(|key| (key, fields.get(key)));
    let entries = keyed.chain(value.items().into_iter().map(|item| ("", item)));
    let plain = |(key, entry): (&str, Loose)| {
        deadline.check()?;
        let mut json = String::new();
        write_plain(entry, READ_DEPTH, &mut json);
        Ok((key.to_owned(), json))
    };
    entries.map(plain).collect()
}

fn parse_entries<'a, T: Deserialize<'a>>(
    entries: &'a [(String, String)],
    noun: &str,
) -> Result<Vec<T>, ImportError> {
    let parse = |((key, json), number): (&'a (String, String), usize)| {
        serde_json::from_str(json).map_err(|error| {
            let name = if key.is_empty() { number.to_string() } else { quote(key) };
            // Its line is one of the plain copy, so only the cause is of use.
            let cause = charrette_proto::json::Error::from(error).cause;
            ImportError::new(format!("{noun} {name}: {cause}"))
        })
    };
    entries.iter().zip(1..).map(parse).collect()
}

/// Writes a value without its wrappers, down to `depth` levels.
fn write_plain(value: Loose, depth: usize, out: &mut String) {
    let is_typed = depth > 0 && value.json().is_some_and(|json| json.contains(TYPE));
    let value = if is_typed { contents(value) } else { value };
    let json = value.json().unwrap_or("null");
    if is_typed && json.starts_with('{') {
        let fields = value.fields();
        out.push('{');
        for (at, name) in fields.names().enumerate() {
            out.extend([if at > 0 { "," } else { "" }, &Value::from(name).to_string(), ":"]);
            write_plain(fields.get(name), depth - 1, out);
        }
        out.push('}');
    } else if is_typed && json.starts_with('[') {
        out.push('[');
        for (at, item) in value.items().into_iter().enumerate() {
            out.push_str(if at > 0 { "," } else { "" });
            write_plain(item, depth - 1, out);
        }
        out.push(']');
    } else {
        out.push_str(json);
    }
}
