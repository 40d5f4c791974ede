//! Building the tree from the parser's events, within limits.
//!
//! No message quotes the file, since the faulty line may hold a password.

use std::{collections::HashMap, ops::AddAssign, sync::Arc};

use granit_parser::{Event, Parser, ScalarStyle};

use super::{Entries, Node, Tag, Value, cause};
use crate::{
    context::{Context, Result},
    files::File,
    system::Place,
};

const MAX_DEPTH: usize = 64;
/// In one document, and in all that the aliases of a file copy.
const MAX_NODES: usize = 250_000;
const MAX_COPIED_BYTES: usize = 16 << 20;

/// What a key that a mapping repeats means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Duplicates {
    Refused,
    LastWins,
}

/// The documents of a file that `keep` accepts. A file with a fault has none, and gets a warning.
pub fn documents(
    file: File,
    duplicates: Duplicates,
    keep: impl Fn(&Node) -> bool,
    cx: &mut Context,
) -> Result<Vec<Node>> {
    // Copying from a web page leaves no-break spaces, which YAML does not take for spaces.
    let text = cx.text(file)?.replace('\u{a0}', " ");
    let mut builder = Builder::new(file.path.into(), duplicates);
    let mut documents = Vec::new();
    for event in Parser::new_from_str(&text) {
        let built = match event {
            Ok((event, span)) => builder.take(event, span.start.line()),
            Err(error) => Err(Fault { line: error.marker().line(), cause: cause(error.kind()) }),
        };
        match built {
            Ok(Some(document)) if keep(&document) => {
                cx.spend(document.bytes())?;
                documents.push(document);
            }
            Ok(_) => {}
            Err(Fault { line, cause }) => {
                cx.reject(&Place::new(file.path, line), cause);
                return Ok(Vec::new());
            }
        }
    }
    if let Some(line) = builder.joined_at {
        let warning = "A second `apiVersion` hides the object before it. Put `---` between them.";
        cx.warn(&Place::new(file.path, line), warning);
    }
    Ok(documents)
}

struct Fault {
    line: usize,
    cause: String,
}

type Built<T> = std::result::Result<T, Fault>;

/// The size of a node with its aliases expanded.
#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    bytes: usize,
    depth: usize,
}

impl AddAssign for Size {
    fn add_assign(&mut self, child: Self) {
        self.nodes += child.nodes;
        self.bytes += child.bytes;
        self.depth = self.depth.max(child.depth + 1);
    }
}

/// A list or mapping whose end is yet to come. A mapping's children are keys and values in turn.
struct Open {
    node: Node,
    anchor: usize,
    children: Vec<Node>,
    size: Size,
}

struct Builder {
    file: Arc<str>,
    duplicates: Duplicates,
    open: Vec<Open>,
    anchors: HashMap<usize, (Node, Size)>,
    line: usize,
    nodes: usize,
    copied: Size,
    /// The first line where a Kubernetes object starts inside another's document.
    joined_at: Option<usize>,
}

impl Builder {
    fn new(file: Arc<str>, duplicates: Duplicates) -> Self {
        let (open, anchors, line, nodes, copied, joined_at) = Default::default();
        Self { file, duplicates, open, anchors, line, nodes, copied, joined_at }
    }

    /// Returns the document that the event completes.
    fn take(&mut self, event: Event, line: usize) -> Built<Option<Node>> {
        self.line = line;
        let tag = match event.tag().map(|tag| tag.suffix()) {
            Some("reset") => Tag::Reset,
            Some("override") => Tag::Override,
            _ => Tag::None,
        };
        let place = Place { file: self.file.clone(), line: line as u32 };
        let node = Node { value: Value::Null, place, tag };
        let one = Size { nodes: 1, ..Size::default() };
        self.nodes += usize::from(event.is_node());
        if self.nodes > MAX_NODES {
            return Err(self.too_large(MAX_NODES, "keys and values"));
        }
        let (node, size, anchor) = match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                let is_null = matches!(style, ScalarStyle::Plain { .. })
                    && matches!(&*value, "" | "~" | "null" | "Null");
                let node = if is_null { node } else { node.with(&*value) };
                (node, Size { bytes: value.len(), ..one }, anchor_id)
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                self.open.push(Open { node, anchor: anchor_id, children: Vec::new(), size: one });
                return self.check_depth(0).map(|()| None);
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(open) = self.open.pop() else { return Ok(None) };
                let value = match event {
                    Event::SequenceEnd { .. } => Value::from(open.children),
                    _ => self.mapping(open.children)?.into(),
                };
                (open.node.with(value), open.size, open.anchor)
            }
            Event::Alias { anchor_id, .. } => {
                let (node, size) = self.copy(anchor_id)?;
                (node, size, 0)
            }
            _ => return Ok(None),
        };
        if anchor != 0 {
            self.anchors.insert(anchor, (node.clone(), size));
        }
        let Some(parent) = self.open.last_mut() else {
            (self.anchors, self.nodes) = Default::default();
            return Ok(Some(node));
        };
        parent.children.push(node);
        parent.size += size;
        Ok(None)
    }

    fn too_large(&self, limit: usize, things: &str) -> Fault {
        let cause = format!("the YAML is too large: it is over the limit of {limit} {things}");
        Fault { line: self.line, cause }
    }

    fn check_depth(&self, below: usize) -> Built<()> {
        if self.open.len() + below > MAX_DEPTH {
            Err(self.too_large(MAX_DEPTH, "levels"))
        } else {
            Ok(())
        }
    }

    fn copy(&mut self, anchor: usize) -> Built<(Node, Size)> {
        let Some((node, size)) = self.anchors.get(&anchor).cloned() else {
            let cause = "a `*name` is inside its own `&name`, or in another document".into();
            return Err(Fault { line: self.line, cause });
        };
        self.check_depth(size.depth)?;
        self.copied += size;
        if self.copied.nodes > MAX_NODES {
            return Err(self.too_large(MAX_NODES, "keys and values"));
        }
        if self.copied.bytes > MAX_COPIED_BYTES {
            return Err(self.too_large(MAX_COPIED_BYTES >> 20, "MiB of text copied by aliases"));
        }
        Ok((node, size))
    }

    /// A mapping's own keys win over merged ones, and an earlier merge over a later one.
    fn mapping(&mut self, children: Vec<Node>) -> Built<Entries> {
        let (mut entries, mut merged) = (Entries::new(), Vec::new());
        let mut children = children.into_iter();
        while let (Some(key), Some(mut value)) = (children.next(), children.next()) {
            let Some(name) = key.as_text() else { continue };
            if &**name == "<<" {
                merged.push(value);
                continue;
            }
            value.place = key.place.clone();
            if entries.insert(name.clone(), value).is_none() {
                continue;
            }
            let line = key.place.line as usize;
            if self.duplicates == Duplicates::Refused {
                return Err(Fault { line, cause: "duplicate key".into() });
            }
            if self.open.is_empty() && &**name == "apiVersion" {
                self.joined_at.get_or_insert(line);
            }
        }
        for (key, value) in merged.iter().flat_map(Node::items).flat_map(Node::entries) {
            entries.entry(key.clone()).or_insert_with(|| value.clone());
        }
        Ok(entries)
    }
}
