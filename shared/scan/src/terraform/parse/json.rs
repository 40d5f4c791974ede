//! Terraform's JSON syntax, read as one HCL object whose strings are templates.

use super::{Fault, Parsed, Parser};
use crate::{
    system::Place,
    terraform::syntax::{Block, Body, Entry, Expr},
};

impl Parser<'_> {
    /// Whether the file holds only variables' values, in plain JSON.
    pub(super) fn is_json_values(&self) -> bool {
        self.file.ends_with(".tfvars.json")
    }

    pub(super) fn json(&mut self) -> Parsed<Body> {
        self.spans_lines = true;
        let whole = self.expression()?;
        if !self.rest().is_empty() {
            return Err(Fault::Expected("the end of the file"));
        }
        if self.is_json_values() {
            return Ok(body(whole));
        }
        let mut blocks = Vec::new();
        for (kind, value, line) in members(whole) {
            let depth = match kind.as_str() {
                "resource" | "data" => 2,
                "module" | "variable" | "output" => 1,
                _ => 0,
            };
            let mut level = vec![(Vec::new(), value, line)];
            for _ in 0..depth {
                level = level
                    .into_iter()
                    .flat_map(|(labels, value, _)| labelled(labels, value))
                    .collect();
            }
            blocks.extend(level.into_iter().map(|(labels, value, line)| Block {
                kind: kind.clone(),
                labels,
                body: body(value),
                place: Place { file: self.file.clone(), line },
            }));
        }
        Ok(Body { blocks, ..Body::default() })
    }
}

fn labelled(labels: Vec<String>, value: Expr) -> impl Iterator<Item = (Vec<String>, Expr, u32)> {
    let members = members(value).into_iter();
    members.map(move |(label, value, line)| ([&labels[..], &[label]].concat(), value, line))
}

/// Nested blocks stay objects, which are read the same way.
fn body(object: Expr) -> Body {
    let attributes = members(object).into_iter().map(|(name, value, _)| (name, value));
    Body { attributes: attributes.collect(), blocks: Vec::new() }
}

/// The members of an object, or of each object in a list, with their lines.
fn members(value: Expr) -> Vec<(String, Expr, u32)> {
    let member = |Entry { key, value, line }| match key {
        Expr::Text(key) if key.len() <= super::MAX_NAME_BYTES => Some((key, value, line)),
        _ => None,
    };
    match value {
        Expr::Object(entries) => entries.into_iter().filter_map(member).collect(),
        Expr::List(items) => items.into_iter().flat_map(members).collect(),
        _ => Vec::new(),
    }
}
