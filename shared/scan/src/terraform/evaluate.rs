//! Expands a root module into the resources that it deploys, with their arguments.

mod expression;
mod functions;
mod references;

use std::collections::HashMap;

use charrette_catalogue::terraform::{self as catalogue, Rule};
use indexmap::{IndexMap, IndexSet};

use self::references::Namespace;
use super::{
    limits::{Budget, MAX_COUNT},
    module::{Configuration, Module, source},
    placeholder::Placeholders,
    roots::Deployment,
    source::identify,
    syntax::{Block, Body, Expr},
    value::{Map, Value},
};
use crate::{system::Place, warning::Warning};

/// Arguments and blocks that never say who calls whom.
const IGNORED: [&str; 10] = [
    "depends_on",
    "for_each",
    "provider",
    "providers",
    "lifecycle",
    "provisioner",
    "connection",
    "tags",
    "labels",
    "description",
];

/// A resource, data source or remote module that the catalogue has a rule for.
#[derive(Debug)]
pub struct Resource {
    /// Its type, or a module's name.
    pub kind: String,
    pub rule: &'static Rule,
    /// A data source: something that exists already.
    pub is_lookup: bool,
    pub place: Place,
    /// The arguments of each instance.
    pub instances: Vec<Value>,
}

impl Resource {
    /// What any instance has at the end of these paths.
    pub fn select(&self, paths: &[impl AsRef<str>]) -> Vec<Value> {
        self.instances.iter().flat_map(|instance| instance.select(paths)).collect()
    }
}

/// What a root deploys.
#[derive(Debug, Default)]
pub struct Evaluated {
    /// By address, without indexes.
    pub resources: IndexMap<String, Resource>,
    pub placeholders: Placeholders,
}

pub fn evaluate<'a>(
    configuration: &'a Configuration,
    deployment: &'a Deployment,
    budget: &'a Budget,
    warnings: &'a mut IndexSet<Warning>,
) -> Evaluated {
    let mut evaluator = Evaluator {
        configuration,
        values: &deployment.values,
        budget,
        warnings,
        scopes: vec![Scope { module: deployment.module, prefix: String::new(), call: None }],
        cache: HashMap::new(),
        depth: 0,
        place: Place::default(),
        result: Evaluated::default(),
    };
    // Expanding a scope adds those of the modules that it calls.
    let mut scope = 0;
    while scope < evaluator.scopes.len() {
        evaluator.expand(scope);
        scope += 1;
    }
    evaluator.result
}

struct Evaluator<'a> {
    configuration: &'a Configuration,
    values: &'a [&'a Body],
    budget: &'a Budget,
    warnings: &'a mut IndexSet<Warning>,
    scopes: Vec<Scope<'a>>,
    /// By scope, namespace and name. None while the value is being evaluated.
    cache: HashMap<(usize, Namespace, String), Option<Value>>,
    depth: usize,
    /// The block that is being expanded, for warnings.
    place: Place,
    result: Evaluated,
}

/// An instance of a module.
struct Scope<'a> {
    module: &'a Module,
    /// What its addresses start with, such as `module.api.`.
    prefix: String,
    /// None for the root.
    call: Option<(&'a Block, Context)>,
}

/// Where an expression is evaluated.
#[derive(Clone, Default)]
struct Context {
    scope: usize,
    /// `each`, `count` and the variables of loops. Later ones hide earlier ones.
    bindings: Vec<(String, Value)>,
}

impl Context {
    fn of(scope: usize) -> Self {
        Self { scope, bindings: Vec::new() }
    }

    fn with(&self, name: &str, value: Value) -> Self {
        let mut inner = self.clone();
        inner.bindings.push((name.to_owned(), value));
        inner
    }

    /// With `name.key` and `name.value`.
    fn with_entry(&self, name: &str, key: Value, value: Value) -> Self {
        self.with(name, Map::from([("key".into(), key), ("value".into(), value)]).into())
    }
}

impl<'a> Evaluator<'a> {
    fn expand(&mut self, scope: usize) {
        let module = self.scopes[scope].module;
        if !self.budget.spend(module.resources.len() + module.calls.len()) {
            return;
        }
        for (name, block) in &module.resources {
            if let Some(rule) = catalogue::resource(&block.labels[0]) {
                self.add(scope, name, block, &block.labels[0], rule);
            }
        }
        for (name, call) in &module.calls {
            self.place = call.place.clone();
            if !self.budget.spend(16 + source(call).len()) {
                return;
            }
            if self.configuration.callee(module, call).is_some() {
                self.lookup(scope, Namespace::Module, name, &call.place);
                continue;
            }
            if source(call).starts_with('.') {
                self.warn(
                    "This module's folder is not in the scan, so it is known only by its name.",
                );
            }
            let (kind, rule) = identify(source(call));
            self.add(scope, &format!("module.{name}"), call, &kind, rule);
        }
    }

    fn add(&mut self, scope: usize, name: &str, block: &'a Block, kind: &str, rule: &'static Rule) {
        self.place = block.place.clone();
        for (_, context) in self.instances(scope, &block.body) {
            let arguments = self.arguments(&block.body, &context);
            let address = format!("{}{name}", self.scopes[scope].prefix);
            if !self.budget.spend(arguments.size() + address.len()) {
                return;
            }
            let is_off = |name| arguments.get(name).and_then(Value::as_bool) == Some(false);
            let is_other = |(name, wanted): (&String, &String)| {
                arguments.get(name).is_some_and(|it| {
                    it.is_known() && *it != Value::Null && it.render() != **wanted
                })
            };
            if block.kind == "module" && (is_off("create") || is_off("enabled"))
                || rule.when.iter().any(is_other)
            {
                continue;
            }
            let resource = self.result.resources.entry(address).or_insert_with(|| Resource {
                kind: kind.to_owned(),
                rule,
                is_lookup: block.kind == "data",
                place: block.place.clone(),
                instances: Vec::new(),
            });
            resource.instances.push(arguments);
        }
    }

    /// The key and context of each instance of a block. An unknown number of them is one.
    fn instances(&mut self, scope: usize, body: &'a Body) -> Vec<(Value, Context)> {
        let outer = Context::of(scope);
        let instances: Vec<_> = if let Some(count) = body.get("count") {
            let indexes = match self.evaluate(count, &outer).as_number() {
                Some(count) => {
                    (0..MAX_COUNT.min(count as usize)).map(|it| Value::Number(it as f64)).collect()
                }
                None => vec![Value::unknown()],
            };
            let count = |index| Value::from(Map::from([("index".into(), index)]));
            indexes.into_iter().map(|it| (it.clone(), outer.with("count", count(it)))).collect()
        } else if let Some(collection) = body.get("for_each") {
            let collection = self.evaluate(collection, &outer);
            let is_set = matches!(collection, Value::List(_));
            let entries = collection.entries().into_iter();
            entries
                .map(|(key, value)| (if is_set { value.clone() } else { key }, value))
                .map(|(key, value)| (key.clone(), outer.with_entry("each", key, value)))
                .collect()
        } else {
            vec![(Value::Null, outer)]
        };
        let steps = instances.iter().map(|(key, _)| 8 + key.size()).sum();
        if self.budget.spend(steps) { instances } else { Vec::new() }
    }

    /// A body as a map, in which each kind of block is a list.
    fn arguments(&mut self, body: &'a Body, context: &Context) -> Value {
        if !self.budget.spend(1 + body.attributes.len() + body.blocks.len()) {
            return Value::Missing;
        }
        let mut arguments = Map::new();
        for (name, value) in body.attributes.iter().filter(|it| !IGNORED.contains(&it.0.as_str())) {
            arguments.insert(name.as_str().into(), self.evaluate(value, context));
        }
        let mut blocks = IndexMap::<&str, Vec<Value>>::new();
        for block in body.blocks.iter().filter(|it| !IGNORED.contains(&it.kind.as_str())) {
            match &block.labels[..] {
                [kind] if block.kind == "dynamic" => {
                    blocks.entry(kind).or_default().extend(self.dynamic(
                        kind,
                        &block.body,
                        context,
                    ));
                }
                _ => blocks
                    .entry(&block.kind)
                    .or_default()
                    .push(self.arguments(&block.body, context)),
            }
        }
        arguments
            .extend(blocks.into_iter().map(|(kind, all)| (kind.into(), Value::from_iter(all))));
        arguments.into()
    }

    fn dynamic(&mut self, kind: &str, body: &'a Body, context: &Context) -> Vec<Value> {
        let content = body.blocks.iter().find(|block| block.kind == "content");
        let (Some(collection), Some(content)) = (body.get("for_each"), content) else {
            return Vec::new();
        };
        let iterator = match body.get("iterator") {
            Some(Expr::Reference(iterator)) => &iterator.name,
            _ => kind,
        };
        let entries = self.entries(collection, context).into_iter();
        entries
            .map(|(key, value)| {
                self.arguments(&content.body, &context.with_entry(iterator, key, value))
            })
            .collect()
    }

    fn warn(&mut self, message: impl Into<String>) {
        self.warnings.insert(Warning::at(self.place.clone(), message));
    }
}
