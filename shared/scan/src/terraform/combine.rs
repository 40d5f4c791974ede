//! Joins the systems of several roots. Those that deploy the same thing draw it once.

use std::collections::{HashMap, HashSet};

use charrette_catalogue::terraform::words;

use super::names::distinguish;
use crate::system::System;

/// What one root draws.
#[derive(Debug)]
pub struct Drawing<'a> {
    pub folder: &'a str,
    pub is_example: bool,
    pub system: System,
}

/// Roots that deploy one system. The first describes it, and the others add what it lacks.
struct Variants<'a> {
    first: Drawing<'a>,
    /// Its folder, without the environment.
    stem: String,
    /// Its components' keys, by each of their [`aliases`]. None where several share one.
    keys: HashMap<String, Option<String>>,
}

pub fn combine(drawings: Vec<Drawing>) -> System {
    let mut distinct = Vec::<Variants>::new();
    for drawing in drawings {
        let stem = without_environment(drawing.folder);
        match distinct.iter_mut().find(|it| it.stem == stem || it.resembles(&drawing)) {
            Some(variants) => variants.add(drawing.system),
            None => distinct.push(Variants { keys: keys(&drawing.system), first: drawing, stem }),
        }
    }

    let is_grouped = distinct.len() > 1;
    let (mut whole, mut taken) = (System::default(), HashSet::new());
    for Variants { first: Drawing { folder, mut system, .. }, .. } in distinct {
        let clashes = system.components.iter().filter(|it| !taken.insert(it.key.clone()));
        let renamed = clashes.map(|it| (it.key.clone(), format!("{folder}/{}", it.key))).collect();
        rekey(&mut system, &renamed);
        distinguish(&mut system.components);
        if is_grouped {
            system.components.iter_mut().for_each(|it| folder.clone_into(&mut it.group));
        }
        whole.components.append(&mut system.components);
        whole.links.append(&mut system.links);
    }
    whole
}

impl Variants<'_> {
    /// Whether most components of the smaller are in both. Two small roots may well have the same
    /// addresses by chance.
    fn resembles(&self, other: &Drawing) -> bool {
        let (own, theirs) = (&self.first.system.components, &other.system.components);
        let is_shared = |key: &str| match other.is_example {
            true => aliases(key).iter().any(|alias| self.keys.contains_key(alias)),
            false => self.keys.contains_key(key),
        };
        let shared = theirs.iter().filter(|it| is_shared(&it.key)).count();
        2 * shared > own.len().min(theirs.len()) && (shared > 2 || other.is_example)
    }

    fn add(&mut self, mut system: System) {
        let theirs = keys(&system);
        let same = |key: &String| {
            let mut unique = aliases(key)
                .into_iter()
                .filter(|it| it == key || matches!(theirs.get(it), Some(Some(_))));
            unique.find_map(|alias| self.keys.get(&alias)?.clone())
        };
        let renamed =
            system.components.iter().filter_map(|it| Some((it.key.clone(), same(&it.key)?)));
        let renamed = renamed.collect();
        rekey(&mut system, &renamed);
        system.components.retain(|it| !self.keys.contains_key(&it.key));
        for (alias, key) in keys(&system) {
            self.keys.entry(alias).or_insert(key);
        }
        self.first.system.components.append(&mut system.components);
        self.first.system.links.append(&mut system.links);
    }
}

fn keys(system: &System) -> HashMap<String, Option<String>> {
    let mut keys = HashMap::new();
    for key in system.components.iter().map(|it| &it.key) {
        for alias in aliases(key) {
            keys.entry(alias).and_modify(|it| *it = None).or_insert_with(|| Some(key.clone()));
        }
    }
    keys
}

/// A key, and what is left of it without an environment's name and without the root's own label for
/// its module. A mark keeps the three apart.
fn aliases(key: &str) -> [String; 3] {
    let inner = key.strip_prefix("module.").and_then(|rest| rest.split_once('.'));
    let inner = inner.map_or(key, |(_, inner)| inner);
    [key.to_owned(), format!("~{}", without_environment(key)), format!("*{inner}")]
}

fn without_environment(path: &str) -> String {
    let path = path.to_lowercase();
    let all = path.split(|c: char| !c.is_alphanumeric());
    let kept =
        all.filter(|word| !word.is_empty() && !words().environments.iter().any(|it| it == word));
    kept.collect::<Vec<_>>().join(" ")
}

fn rekey(system: &mut System, renamed: &HashMap<String, String>) {
    let components = system.components.iter_mut().map(|it| &mut it.key);
    for key in components.chain(system.links.iter_mut().flat_map(|it| [&mut it.from, &mut it.to])) {
        if let Some(new) = renamed.get(key) {
            key.clone_from(new);
        }
    }
}
