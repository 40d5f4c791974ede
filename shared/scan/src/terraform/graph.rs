//! Which resources a value names, and which components those belong to.

use std::collections::HashMap;

use charrette_catalogue::terraform::Rule;
use indexmap::IndexSet;

use super::{
    evaluate::{Evaluated, Resource},
    limits::{BYTES_PER_STEP, Budget},
    placeholder::UNKNOWN,
    source::is_unknown,
    spelling::{Spelling, names_in},
    value::Value,
};
use crate::system::Place;

/// An index into [`Evaluated::resources`].
pub type Id = usize;

/// A resource that a value names.
#[derive(Clone, Copy, Debug)]
pub struct Mention<'a> {
    pub id: Id,
    /// Where the reference is. None if the value only spells the resource's name.
    pub place: Option<&'a Place>,
}

#[derive(Debug)]
pub struct Graph<'a> {
    evaluated: &'a Evaluated,
    pub budget: &'a Budget,
    by_name: HashMap<String, IndexSet<Id>>,
    owners: Vec<IndexSet<Id>>,
    parts: Vec<Vec<Id>>,
}

impl<'a> Graph<'a> {
    pub fn new(evaluated: &'a Evaluated, budget: &'a Budget) -> Self {
        let count = evaluated.resources.len();
        let mut graph = Self {
            evaluated,
            budget,
            by_name: HashMap::new(),
            owners: vec![IndexSet::new(); count],
            parts: vec![Vec::new(); count],
        };
        // A data source that looks up one of these resources is that resource.
        let (lookups, managed): (Vec<_>, _) =
            graph.ids().partition(|&id| graph.resource(id).is_lookup);
        for id in managed.into_iter().chain(lookups) {
            for name in graph.names(id) {
                let namesakes = graph.by_name.get(&name).into_iter().flatten().take(8);
                let same = namesakes
                    .copied()
                    .find(|&it| graph.resource(it).kind == graph.resource(id).kind);
                match same.filter(|_| graph.resource(id).is_lookup) {
                    Some(same) => graph.attach(id, same),
                    None => _ = graph.by_name.entry(name).or_default().insert(id),
                }
            }
        }
        for id in graph.ids() {
            graph.attach_by_rule(id);
        }
        graph
    }

    fn names(&self, id: Id) -> Vec<String> {
        let resource = self.resource(id);
        let values = match &resource.rule.names {
            Some(paths) => resource.select(paths),
            None => resource.select(&["name"]),
        };
        let names = values
            .iter()
            .flat_map(Value::texts)
            .filter(|it| !it.is_empty() && !it.contains(UNKNOWN));
        names.map(|it| self.evaluated.placeholders.key(it)).collect()
    }

    fn attach_by_rule(&mut self, id: Id) {
        let resource = self.resource(id);
        let rule = resource.rule;
        if resource.is_lookup {
            for found in self.mentions(&resource.select(&["name", "bucket"]), |_, _| false) {
                if self.resource(found.id).kind == resource.kind {
                    self.attach(id, found.id);
                }
            }
        }
        let can_own = |owner: &Rule, _| match rule.kind {
            Some(_) => owner.technology == rule.technology,
            None => owner.identity == rule.identity,
        };
        for owner in self.mentions(&resource.select(&rule.part_of), can_own) {
            self.attach(id, owner.id);
        }
        let is_part = |part: &Rule| part.fallback || !is_component(part);
        for part in self.mentions(&resource.select(&rule.owns), |part, _| is_part(part)) {
            if is_part(self.resource(part.id).rule) {
                self.attach(part.id, id);
            }
        }
        for document in self.mentions(&resource.select(&rule.policies), |_, _| false) {
            let part = self.resource(document.id);
            if part.is_lookup && !part.rule.policies.is_empty() {
                self.attach(document.id, id);
            }
        }
    }

    fn attach(&mut self, part: Id, owner: Id) {
        if part != owner && self.owners[part].insert(owner) {
            self.parts[owner].push(part);
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        0..self.owners.len()
    }

    pub fn resource(&self, id: Id) -> &'a Resource {
        &self.evaluated.resources[id]
    }

    pub fn address(&self, id: Id) -> &'a str {
        self.evaluated.resources.get_index(id).map_or("", |(address, _)| address)
    }

    pub fn parts(&self, id: Id) -> &[Id] {
        &self.parts[id]
    }

    pub fn is_component(&self, id: Id) -> bool {
        is_component(self.resource(id).rule) && self.owners[id].is_empty()
    }

    /// The components that a resource is, or belongs to.
    pub fn components(&self, id: Id) -> Vec<Id> {
        let mut reached = IndexSet::from([id]);
        let mut next = 0;
        while let Some(&id) = reached.get_index(next) {
            if !self.budget.spend(1 + self.owners[id].len()) {
                return Vec::new();
            }
            reached.extend(&self.owners[id]);
            next += 1;
        }
        reached.into_iter().filter(|&id| self.is_component(id)).collect()
    }

    /// The resources that values refer to. A text with no reference may spell the name of one that
    /// `accepts` lets through.
    pub fn mentions(
        &self,
        values: &[Value],
        accepts: impl Fn(&Rule, Spelling) -> bool,
    ) -> Vec<Mention<'a>> {
        let texts = values.iter().flat_map(Value::texts);
        texts.flat_map(|text| self.mentions_in(text, &accepts)).collect()
    }

    pub fn mentions_in(
        &self,
        text: &str,
        accepts: &dyn Fn(&Rule, Spelling) -> bool,
    ) -> Vec<Mention<'a>> {
        if !self.budget.spend(1 + text.len() / BYTES_PER_STEP) {
            return Vec::new();
        }
        let Evaluated { resources, placeholders } = self.evaluated;
        let references: Vec<_> = text
            .chars()
            .filter_map(|c| placeholders.get(c))
            .filter_map(|(address, place)| {
                Some(Mention { id: resources.get_index_of(address)?, place: Some(place) })
            })
            .collect();
        if !references.is_empty() {
            return references;
        }
        let key = placeholders.key(text);
        let named = names_in(&key).into_iter().filter_map(|(name, spelling)| {
            let namesakes = self.by_name.get(name).filter(|it| self.budget.spend(it.len()))?;
            let accepted =
                namesakes.iter().copied().filter(|&id| accepts(self.resource(id).rule, spelling));
            let (components, others): (Vec<_>, Vec<_>) =
                accepted.partition(|&id| is_component(self.resource(id).rule));
            match (&components[..], &others[..]) {
                (&[id], _) | ([], &[id]) => Some(Mention { id, place: None }),
                _ => None,
            }
        });
        named.collect()
    }
}

fn is_component(rule: &Rule) -> bool {
    rule.kind.is_some() || is_unknown(rule)
}
