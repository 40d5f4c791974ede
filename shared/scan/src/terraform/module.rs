//! What each folder of Terraform files declares.

use std::collections::BTreeMap;

use indexmap::{IndexMap, map::Entry};

use super::{
    parse::parse,
    syntax::{Block, Body, Expr},
};
use crate::{
    files::{Files, join, parent},
    warning::Warning,
};

/// The declarations of one folder, by name.
#[derive(Debug, Default)]
pub struct Module {
    pub folder: String,
    pub variables: IndexMap<String, Block>,
    pub locals: IndexMap<String, Expr>,
    pub outputs: IndexMap<String, Block>,
    pub calls: IndexMap<String, Block>,
    /// By `TYPE.NAME` or `data.TYPE.NAME`.
    pub resources: IndexMap<String, Block>,
}

/// All the Terraform files of a scan.
#[derive(Debug, Default)]
pub struct Configuration {
    /// By folder.
    pub modules: BTreeMap<String, Module>,
    /// The `.tfvars` files, by path.
    pub values: BTreeMap<String, Body>,
}

impl Configuration {
    pub fn load(files: &Files, warnings: &mut Vec<Warning>) -> Self {
        let mut found: Vec<_> = files
            .iter()
            .map(|file| (file.path.trim_end_matches(".json"), file))
            .filter(|(path, _)| path.ends_with(".tf") || path.ends_with(".tfvars"))
            .collect();
        found.sort_by_key(|&(path, _)| (path.ends_with("override.tf"), path));

        let (mut configuration, mut terms) = (Self::default(), 0);
        for (path, file) in found {
            match parse(file, &mut terms) {
                Err(warning) => warnings.push(warning),
                Ok(body) if path.ends_with(".tfvars") => {
                    configuration.values.insert(path.to_owned(), body);
                }
                Ok(body) => {
                    let folder = parent(path);
                    let new = || Module { folder: folder.to_owned(), ..Module::default() };
                    let module = configuration.modules.entry(folder.to_owned()).or_insert_with(new);
                    body.blocks.into_iter().for_each(|block| module.declare(block));
                }
            }
        }
        configuration
    }

    /// The local module that a `module` block of `caller` names.
    pub fn callee(&self, caller: &Module, call: &Block) -> Option<&Module> {
        let source = source(call);
        source.starts_with('.').then(|| self.modules.get(&join(&caller.folder, source)))?
    }
}

/// The `source` of a `module` block.
pub fn source(call: &Block) -> &str {
    if let Some(Expr::Text(source)) = call.body.get("source") { source } else { "" }
}

impl Module {
    fn declare(&mut self, block: Block) {
        let name = block.labels.join(".");
        let (blocks, name) = match (block.kind.as_str(), block.labels.len()) {
            ("locals", 0) => {
                return self.locals.extend(block.body.attributes);
            }
            ("variable", 1) => (&mut self.variables, name),
            ("output", 1) => (&mut self.outputs, name),
            ("module", 1) => (&mut self.calls, name),
            ("resource", 2) => (&mut self.resources, name),
            ("data", 2) => (&mut self.resources, format!("data.{name}")),
            _ => return,
        };
        match blocks.entry(name) {
            Entry::Vacant(free) => _ = free.insert(block),
            Entry::Occupied(mut first) => first.get_mut().body.overlay(block.body),
        }
    }
}
