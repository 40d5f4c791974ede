//! Prose that a change has left naming something that is gone.

use std::collections::{HashMap, HashSet};
use std::fmt;

use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::Node;

use super::decisions::is_accepted;
use super::prose::Names;
use crate::graph::is_component;
use crate::origin::{has_scanned_label, has_scanned_responsibility};
use crate::wording::ends_of;
use crate::{names, quote, technology};

const MAX_LISTED: usize = 1_000;

/// A text that names something gone. It displays as a sentence for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stale {
    pub part: Part,
    /// The id of the part.
    pub id: String,
    /// The part's title or label. For a connection, its ends.
    pub title: String,
    pub gone: Gone,
}

/// What holds a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Section,
    Flow,
    Decision,
    /// The label of a node.
    Name,
    /// The responsibility of a node.
    Responsibility,
    /// The label of an edge.
    Connection,
}

/// What a text should no longer name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gone {
    Component(String),
    Technology(String),
    /// The former name of a component that is still there.
    Name(String),
    /// A component that is now part of another.
    Merged(String),
    /// A technology that is still in use, but by none of the components that a decision is about.
    Abandoned(String),
}

impl Gone {
    fn name(&self) -> &str {
        match self {
            Self::Component(name)
            | Self::Technology(name)
            | Self::Name(name)
            | Self::Merged(name)
            | Self::Abandoned(name) => name,
        }
    }
}

impl fmt::Display for Stale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = quote(&self.title);
        match self.part {
            Part::Section => write!(f, "The section {title}"),
            Part::Flow => write!(f, "The flow {title}"),
            Part::Decision => write!(f, "The decision {title}"),
            Part::Name => write!(f, "The component {title}"),
            Part::Responsibility => write!(f, "The responsibility of {title}"),
            Part::Connection => write!(f, "The connection {}", self.title),
        }?;
        let fate = match &self.gone {
            Gone::Component(_) => "was removed",
            Gone::Technology(_) => "is no longer used",
            Gone::Name(_) => "was renamed",
            Gone::Merged(_) => "was merged into another component",
            Gone::Abandoned(_) => "its components no longer use",
        };
        write!(f, " still names {}, which {fate}.", quote(self.gone.name()))
    }
}

/// The texts of `after` that name a component or a technology which only `before` has, up to a
/// thousand.
///
/// A decision's alternatives are meant to name what is not used, and so may a decision that is new
/// in `after`, since it explains the change. Neither counts.
pub fn stale_prose(before: &Room, after: &Room) -> Vec<Stale> {
    first_stale(before, after, &|_| false)
}

/// [`stale_prose`] for a caller that knows which nodes were merged away.
pub(crate) fn first_stale(
    before: &Room,
    after: &Room,
    was_merged: &dyn Fn(&str) -> bool,
) -> Vec<Stale> {
    let mut found = Vec::new();
    each_stale(before, after, was_merged, |stale| {
        if found.len() < MAX_LISTED {
            found.push(stale);
        }
    });
    found
}

/// Every stale text, one at a time, since each text may name each component that is gone.
pub(crate) fn each_stale(
    before: &Room,
    after: &Room,
    was_merged: &dyn Fn(&str) -> bool,
    mut found: impl FnMut(Stale),
) {
    let Some(search) = Search::new(before, after, was_merged) else { return };
    let mut check = |part: Part, id: &str, title: &dyn Fn() -> String, texts: &[&String]| {
        let stale = |gone| Stale { part, id: id.to_owned(), title: title(), gone };
        search.gone_in(texts).into_iter().map(stale).for_each(&mut found);
    };
    for section in &after.sections {
        check(
            Part::Section,
            &section.id,
            &|| section.title.clone(),
            &[&section.title, &section.text],
        );
    }
    for flow in &after.flows {
        let texts: Vec<_> = flow.steps.iter().map(|step| &step.text).chain([&flow.title]).collect();
        check(Part::Flow, &flow.id, &|| flow.title.clone(), &texts);
    }
    let earlier: HashSet<_> = before.decisions.iter().map(|decision| &decision.id).collect();
    for it in after.decisions.iter().filter(|it| is_accepted(it) && earlier.contains(&it.id)) {
        check(
            Part::Decision,
            &it.id,
            &|| it.title.clone(),
            &[&it.title, &it.choice, &it.rationale],
        );
    }
    for node in components(after) {
        check(Part::Name, &node.id, &|| node.label.clone(), &[&node.label]);
        if !has_scanned_responsibility(node) {
            check(Part::Responsibility, &node.id, &|| node.label.clone(), &[&node.responsibility]);
        }
    }
    for edge in after.edges.iter().filter(|edge| !has_scanned_label(edge)) {
        check(Part::Connection, &edge.id, &|| ends_of(after, edge), &[&edge.label]);
    }
    each_abandoned_choice(before, after, found);
}

/// The decisions that name a technology which their own components have all left, though others
/// still use it.
fn each_abandoned_choice(before: &Room, after: &Room, mut found: impl FnMut(Stale)) {
    let [old_nodes, new_nodes]: [HashMap<_, _>; 2] =
        [before, after].map(|room| components(room).map(|node| (&node.id, node)).collect());
    let earlier: HashMap<_, _> = before.decisions.iter().map(|it| (&it.id, &it.nodes)).collect();
    for it in after.decisions.iter().filter(|it| is_accepted(it) && !it.nodes.is_empty()) {
        let were = earlier.get(&it.id).copied().into_iter().flatten();
        let were = were.filter_map(|id| old_nodes.get(id).copied());
        let is_changed = |old: &&Node| {
            new_nodes.get(&old.id).is_none_or(|new| technology::of(new) != technology::of(old))
        };
        let mut left: Vec<_> = were.filter(is_changed).filter_map(technology::of).collect();
        if left.is_empty() {
            continue;
        }
        let own = it.nodes.iter().filter_map(|id| new_nodes.get(id).copied());
        let (kept, in_use) =
            (technology::used_by(own, &left), technology::used_by(components(after), &left));
        left.retain(|name| !kept.contains(name) && in_use.contains(name));
        let mut search = Search::default();
        for name in left {
            search.insert_technology(name, Some(Gone::Abandoned(name.to_owned())));
        }
        let (id, title) = (&it.id, &it.title);
        let stale =
            |gone| Stale { part: Part::Decision, id: id.clone(), title: title.clone(), gone };
        let gone = search.gone_in(&[title, &it.choice, &it.rationale]);
        gone.into_iter().map(stale).for_each(&mut found);
    }
}

/// The names that are gone. Those that remain have no value, and shield the names inside them.
#[derive(Default)]
struct Search {
    components: Names<Option<Gone>>,
    technologies: Names<Option<Gone>>,
}

impl Search {
    /// `None` if nothing is gone.
    fn new(before: &Room, after: &Room, was_merged: &dyn Fn(&str) -> bool) -> Option<Self> {
        let now: HashMap<_, _> = after.nodes.iter().map(|node| (&node.id, node)).collect();
        let differs = |old: &Node, new: &Node| {
            (&old.label, &old.technology, &old.kicker) != (&new.label, &new.technology, &new.kicker)
        };
        let changed: Vec<_> = components(before)
            .filter(|old| now.get(&old.id).is_none_or(|new| differs(old, new)))
            .collect();
        if changed.is_empty() {
            return None;
        }

        let mut search = Self::default();
        let labels = components(after).flat_map(|node| [&node.label, technology::bare_label(node)]);
        let mut remaining = HashSet::new();
        for name in labels.chain(after.groups.iter().map(|group| &*group.label)) {
            search.components.insert(name, None);
            remaining.insert(names::key(name));
        }
        for name in components(after).filter_map(technology::of) {
            search.components.insert(name, None);
            search.insert_technology(name, None);
        }

        let mut dropped: Vec<_> = changed.iter().copied().filter_map(technology::of).collect();
        let in_use = technology::used_by(components(after), &dropped);
        dropped.retain(|name| !in_use.contains(name));
        for name in dropped {
            search.insert_technology(name, Some(Gone::Technology(name.to_owned())));
        }
        for old in changed {
            let gone = if now.contains_key(&old.id) {
                Gone::Name
            } else if was_merged(&old.id) {
                Gone::Merged
            } else {
                Gone::Component
            };
            for name in [&old.label, technology::bare_label(old)] {
                if !remaining.contains(&names::key(name)) {
                    search.components.insert(name, Some(gone(name.to_owned())));
                }
            }
        }
        Some(search)
    }

    fn insert_technology(&mut self, name: &str, gone: Option<Gone>) {
        for (spelling, any_case) in technology::spellings(name) {
            self.technologies.insert_with_case(&unhyphenated(spelling), any_case, gone.clone());
        }
    }

    fn gone_in(&self, texts: &[&String]) -> Vec<Gone> {
        let (mut all, mut seen) = (Vec::new(), HashSet::new());
        for text in texts {
            let found = self.components.find(text).into_iter();
            let found = found.chain(self.technologies.find(&unhyphenated(text)));
            let gone = found.filter_map(|(_, gone)| gone.as_ref());
            all.extend(gone.filter(|gone| seen.insert(names::key(gone.name()))).cloned());
        }
        all
    }
}

/// "Redis-backed" names Redis.
fn unhyphenated(text: &str) -> String {
    text.replace('-', " ")
}

fn components(room: &Room) -> impl Iterator<Item = &Node> {
    room.nodes.iter().filter(|node| is_component(node))
}
