//! The values of names: variables, locals, modules and their outputs, and resources.

use std::iter::successors;

use super::{Context, Evaluator, Scope};
use crate::{
    system::Place,
    terraform::{
        limits::{BYTES_PER_STEP, MAX_MODULE_DEPTH},
        module::Module,
        syntax::{Block, Reference, Step},
        value::{Map, Value},
    },
};

/// Attributes that resources copy from one another without calling them.
const SHARED_ATTRIBUTES: [&str; 8] =
    ["location", "region", "zone", "project", "resource_group_name", "tags", "labels", "vpc_id"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    Variable,
    Local,
    Module,
    Output,
}

impl<'a> Evaluator<'a> {
    pub(super) fn reference(&mut self, reference: &'a Reference, context: &Context) -> Value {
        let Reference { name, steps, place } = reference;
        let scope = context.scope;
        let bound = context.bindings.iter().rfind(|(bound, _)| bound == name);
        let (value, steps) = match (bound, name.as_str(), &steps[..]) {
            (Some((_, value)), _, steps) => (value.clone(), steps),
            (_, "var", [Step::Attribute(name), steps @ ..]) => {
                (self.lookup(scope, Namespace::Variable, name, place), steps)
            }
            (_, "local", [Step::Attribute(name), steps @ ..]) => {
                (self.lookup(scope, Namespace::Local, name, place), steps)
            }
            (_, "module", [Step::Attribute(name), steps @ ..]) => {
                let module = self.lookup(scope, Namespace::Module, name, place);
                // The line that names a module says more than the line of its output.
                return match self.traverse(module, steps, context) {
                    Value::Text(text) => self.result.placeholders.moved(&text, place).into(),
                    other => other,
                };
            }
            (_, "data", [Step::Attribute(kind), Step::Attribute(name), steps @ ..]) => {
                return self.resource(scope, &format!("data.{kind}.{name}"), steps, place);
            }
            (_, kind, [Step::Attribute(name), steps @ ..]) => {
                return self.resource(scope, &format!("{kind}.{name}"), steps, place);
            }
            _ => return Value::unknown(),
        };
        self.traverse(value, steps, context)
    }

    fn resource(&mut self, scope: usize, name: &str, steps: &[Step], place: &Place) -> Value {
        match steps.last() {
            Some(Step::Attribute(last)) if SHARED_ATTRIBUTES.contains(&last.as_str()) => {
                self.placeholder(scope, &format!("{name}.{last}"), place)
            }
            _ => self.placeholder(scope, name, place),
        }
    }

    fn placeholder(&mut self, scope: usize, name: &str, place: &Place) -> Value {
        let address = format!("{}{name}", self.scopes[scope].prefix);
        self.budget.spend((address.len() + place.file.len()) / BYTES_PER_STEP);
        let Some(placeholder) = self.result.placeholders.insert(address, place) else {
            self.budget.spend(usize::MAX);
            return Value::unknown();
        };
        String::from(placeholder).into()
    }

    /// Evaluates a name once.
    pub(super) fn lookup(
        &mut self,
        scope: usize,
        space: Namespace,
        name: &str,
        place: &Place,
    ) -> Value {
        let key = (scope, space, name.to_owned());
        match self.cache.get(&key) {
            Some(Some(value)) => return value.clone(),
            Some(None) => {
                self.warn("A value that this block uses depends on itself, and was left unknown.");
                return Value::unknown();
            }
            None => self.cache.insert(key.clone(), None),
        };
        let (module, here) = (self.scopes[scope].module, Context::of(scope));
        let value = match space {
            Namespace::Variable => self.variable(scope, name),
            Namespace::Local => module.locals.get(name).map(|it| self.evaluate(it, &here)),
            Namespace::Output => {
                let output = module.outputs.get(name).and_then(|it| it.body.get("value"));
                Some(output.map_or(Value::Missing, |it| self.evaluate(it, &here)))
            }
            Namespace::Module => module.calls.get(name).and_then(|call| {
                Some(self.instantiate(scope, call, self.configuration.callee(module, call)?))
            }),
        };
        let value = value.unwrap_or_else(|| {
            let space = if space == Namespace::Module { "module" } else { "var" };
            self.placeholder(scope, &format!("{space}.{name}"), place)
        });
        self.cache.insert(key, Some(value.clone()));
        value
    }

    fn variable(&mut self, scope: usize, name: &str) -> Option<Value> {
        let Scope { module, call, .. } = &self.scopes[scope];
        let default = module.variables.get(name).and_then(|it| it.body.get("default"));
        let (given, context) = match call {
            Some((call, context)) => (call.body.get(name), context.clone()),
            None => {
                self.budget.spend(self.values.len());
                (self.values.iter().rev().find_map(|it| it.get(name)), Context::default())
            }
        };
        match given {
            Some(given) => Some(self.evaluate(given, &context)),
            None => default.map(|it| self.evaluate(it, &Context::of(scope))),
        }
    }

    /// Adds a scope for each instance of a call.
    fn instantiate(&mut self, scope: usize, call: &'a Block, module: &'a Module) -> Value {
        let caller = |&scope: &usize| self.scopes[scope].call.as_ref().map(|it| it.1.scope);
        let callers: Vec<_> = successors(Some(scope), caller).collect();
        if callers.iter().any(|&it| std::ptr::eq(self.scopes[it].module, module)) {
            self.warn("This module calls itself, and that call was left out.");
            return Value::unknown();
        }
        if callers.len() > MAX_MODULE_DEPTH {
            self.warn(format!("Modules nested over {MAX_MODULE_DEPTH} deep were left out."));
            return Value::unknown();
        }
        let prefix = format!("{}module.{}.", self.scopes[scope].prefix, call.labels[0]);
        let mut instances = Vec::new();
        for (key, context) in self.instances(scope, &call.body) {
            if !self.budget.spend(32 + prefix.len()) {
                break;
            }
            instances.push((key, Value::Module(self.scopes.len())));
            self.scopes.push(Scope { module, prefix: prefix.clone(), call: Some((call, context)) });
        }
        match &instances[..] {
            [(Value::Null, only)] => only.clone(),
            _ if call.body.get("count").is_some() => instances.into_iter().map(|it| it.1).collect(),
            _ => Map::from_iter(instances.into_iter().map(|(key, it)| (key.render().into(), it)))
                .into(),
        }
    }

    pub(super) fn traverse(
        &mut self,
        mut value: Value,
        steps: &'a [Step],
        context: &Context,
    ) -> Value {
        let mut is_splat = false;
        for step in steps {
            if !self.budget.spend(if is_splat { value.size() } else { 1 }) {
                return Value::unknown();
            }
            let key = match step {
                Step::Attribute(name) => Value::from(name.as_str()),
                Step::Index(index) => self.evaluate(index, context),
                Step::Splat => {
                    is_splat = matches!(value, Value::List(_));
                    continue;
                }
            };
            // An index after a splat is taken as in `a.*.b[0]`: it picks one of the results.
            is_splat &= matches!(step, Step::Attribute(_));
            value = if is_splat {
                value.elements().map(|element| self.index(element, &key)).collect()
            } else {
                self.index(value, &key)
            };
        }
        value
    }

    /// An unknown key may select any element.
    pub(super) fn index(&mut self, value: Value, key: &Value) -> Value {
        self.budget.spend(key.size());
        let found = match &value {
            Value::Module(scope) => {
                let place = self.place.clone();
                return self.lookup(*scope, Namespace::Output, &key.render(), &place);
            }
            Value::Text(_) if !value.is_known() => return value,
            Value::List(list) => key.as_number().and_then(|it| list.items.get(it as usize)),
            Value::Map(map) => map.items.get(&*key.render()),
            _ => return Value::Missing,
        };
        found.cloned().unwrap_or_else(|| {
            self.budget.spend(value.size());
            let entries = value.entries().into_iter();
            let possible = entries.filter(|(own, _)| !own.is_known() || !key.is_known());
            possible.fold(Value::Missing, |all, (_, it)| self.either(all, it))
        })
    }
}
