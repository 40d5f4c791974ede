//! Follows instructions that add components and links.

use super::{Composer, quoted};
use crate::designer::{
    builtin::{
        catalogue::kind,
        instruction::{Instruction, Relation, without_article},
        lexicon::{Concept, kind_named, mentions},
        sketch::{Found, Id, Link, Sketch},
        words::{shortened, stems, title_case, words},
    },
    draft::{Delivery, Role},
};

/// A longer phrase is a description, not a name.
const LONGEST_NAME: usize = 5;

/// Whether an addition asks for a capability ("add payments") rather than one component ("add a
/// refund service"), and so is better read as description.
pub(super) fn is_description(sketch: &Sketch, instruction: &Instruction<'_>) -> bool {
    let Instruction::Add { what, relations } = instruction else { return false };
    let (name, article) = (without_article(what), without_article(what).len() < what.len());
    let words = words(name);
    let mentions = mentions(&words);
    let is_placed = |relation: &Relation<'_>| match relation {
        Relation::Near(other) => {
            sketch.find(other).first().is_some() && kind_named(name, None).is_some()
        }
        _ => true,
    };
    if relations.iter().any(is_placed) && words.len() <= LONGEST_NAME {
        return false;
    }
    let is_list = words.iter().any(|word| word.is_any(&["and", "with", "using", "via"]))
        || name.contains(',');
    let last = mentions.iter().filter(|it| it.span.end == words.len());
    let ends_in_noun =
        last.clone().any(|it| matches!(it.concept, Concept::Noun(_) | Concept::Kind(_)));
    let is_pattern = mentions.iter().any(|mention| match mention.concept {
        Concept::Capability(it) if sketch.providing(it).is_empty() => {
            mention.span.len() == words.len()
                || it.parts.iter().any(|part| stems(&part.name) == stems(name))
        }
        Concept::Technology(..) => mention.span.len() == words.len(),
        _ => false,
    });
    let is_own_name = mentions.is_empty() && (article || name.starts_with(char::is_uppercase));
    let is_system = mentions.iter().any(|it| matches!(it.concept, Concept::Archetype(_)))
        && words.last().is_some_and(|word| word.is_any(&["app", "platform", "site"]));
    is_list
        || is_pattern
        || is_system
        || words.len() > LONGEST_NAME
        || !(ends_in_noun || is_own_name)
}

impl Composer {
    /// Plans a component under the user's own name for it.
    pub(super) fn create(&mut self, phrase: &str, beside: Option<Id>) -> Id {
        let phrase = shortened(without_article(phrase), 60);
        let words = words(&phrase);
        let kind = kind_named(&phrase, None).unwrap_or(kind("service"));
        let whole = mentions(&words).into_iter().find(|it| it.span.len() == words.len());
        let name = match (whole.map(|it| it.concept), beside) {
            (Some(Concept::Technology(_, technology)), _) => technology.name.clone(),
            // A bare "cache" is named after what it serves.
            (Some(_), Some(other)) if words.len() == 1 && kind.role != Role::Entry => {
                format!("{} {}", self.sketch.subject(other), title_case(&phrase))
            }
            _ => title_case(&phrase),
        };
        let does = (kind.id == "service").then(|| {
            format!("Handles {}", name.strip_suffix(" Service").unwrap_or(&name).to_lowercase())
        });
        self.sketch.add(&name, kind, does.as_deref())
    }

    /// The best match for a phrase. Adding is harmless, so a guess will do if it is admitted.
    fn likeliest(&mut self, phrase: &str) -> Option<Id> {
        let found = self.find(phrase);
        if let Found::Several(ids) = &found {
            self.notes.push(format!(
                "I took {} to mean {}.",
                quoted(phrase),
                self.sketch.name(ids[0])
            ));
        }
        found.first()
    }

    /// The component that a relation names. On an empty canvas, naming it creates it.
    fn other(&mut self, phrase: &str) -> Option<Id> {
        match self.likeliest(phrase) {
            None if self.first_instructed == 0 => Some(self.create(phrase, None)),
            None => self.the(phrase),
            found => found,
        }
    }

    pub(super) fn connect(
        &mut self,
        ends: [&str; 2],
        label: &str,
        delivery: Delivery,
        literal: bool,
    ) {
        let [from, to] = ends.map(|phrase| {
            let exact =
                self.sketch.named(phrase).or_else(|| self.sketch.named(without_article(phrase)));
            let is_earlier = |id: &Id| !literal || *id < self.first_instructed;
            let is_loose =
                exact.is_none() && self.find(phrase).first().filter(is_earlier).is_some();
            match if is_loose { self.likeliest(phrase) } else { exact } {
                None if literal
                    || self.first_instructed == 0
                    || kind_named(phrase, None).is_some() =>
                {
                    Some(self.create(phrase, None))
                }
                None => self.the(phrase),
                found => found,
            }
        });
        let Some((from, to)) = from.zip(to) else { return };
        let (usual, usual_delivery) = self.usual_link(from, to);
        let label = shortened(if label.is_empty() { usual } else { label }, 40);
        let delivery = if delivery == Delivery::Async { delivery } else { usual_delivery };
        self.sketch.link(from, to, &label, delivery);
    }

    fn usual_link(&self, from: Id, to: Id) -> (&'static str, Delivery) {
        let (from, to) = (self.sketch.nodes[from].kind, self.sketch.nodes[to].kind);
        match (from.role, to.role) {
            (_, Role::Messaging) => ("publishes", Delivery::Async),
            (Role::Messaging, _) => ("delivers", Delivery::Async),
            _ if from.id == "cache" => ("on a miss", Delivery::Sync),
            _ if to.id == "cache" => ("cached reads", Delivery::Sync),
            _ if to.id == "replica" && from.role == Role::Data => ("replicates", Delivery::Async),
            (Role::Data, _) => ("feeds", Delivery::Sync),
            (_, Role::Data) => ("reads, writes", Delivery::Sync),
            (Role::Entry, _) if from.id == "client" => ("requests", Delivery::Sync),
            (Role::Entry, _) => ("routes", Delivery::Sync),
            _ => ("calls", Delivery::Sync),
        }
    }

    fn join(&mut self, from: Id, to: Id) {
        let (label, delivery) = self.usual_link(from, to);
        self.sketch.link(from, to, label, delivery);
    }

    pub(super) fn add(&mut self, what: &str, relations: &[Relation<'_>]) {
        let beside = relations.iter().find_map(|relation| match *relation {
            Relation::Between(_, it)
            | Relation::Before(it)
            | Relation::After(it)
            | Relation::Near(it) => self.find(it).first(),
            Relation::Consumes(_) | Relation::Calls(..) => None,
        });
        let is_definite = what.to_lowercase().starts_with("the ");
        let known = self.sketch.named(without_article(what));
        let known = known.or_else(|| self.find(what).first().filter(|_| is_definite));
        if let Some(id) = known.filter(|_| relations.is_empty()) {
            return self.notes.push(format!("{} is already there.", self.sketch.name(id)));
        }
        let id = known.unwrap_or_else(|| self.create(what, beside));
        for relation in relations {
            self.relate(id, *relation);
        }
        self.latest = Some(id);
        if self.sketch.degree(id) > 0 || self.sketch.ids().count() == 1 {
            return;
        }
        if relations.iter().any(|it| !matches!(it, Relation::Near(_))) && known.is_none() {
            // Where it belongs was not found, and anywhere else would be wrong.
            self.sketch.remove(id);
        } else if !self.take_place_of_peer(id) {
            self.sketch.attach(id, &stems(what));
        }
    }

    fn relate(&mut self, id: Id, relation: Relation<'_>) {
        match relation {
            Relation::Between(a, b) => {
                let Some((a, b)) = self.other(a).zip(self.other(b)) else { return };
                let is_backwards = self.sketch.links_from(b).any(|link| link.to == a);
                let (from, to) = if is_backwards { (b, a) } else { (a, b) };
                self.interpose(from, id);
                self.join(id, to);
                self.bypass(from, to, id);
            }
            Relation::Before(target) => {
                let Some(target) = self.other(target) else { return };
                let callers = self.sketch.links_into(target).map(|link| link.from);
                let callers: Vec<_> = callers.filter(|&it| it != id).take(3).collect();
                for caller in callers {
                    self.interpose(caller, id);
                    self.bypass(caller, target, id);
                }
                self.join(id, target);
            }
            Relation::After(source) => {
                if let Some(source) = self.other(source) {
                    self.interpose(source, id);
                }
            }
            Relation::Consumes(source) => self.subscribe(id, source),
            Relation::Calls(target, label, delivery) => {
                let name = self.sketch.name(id).to_owned();
                self.connect([&name, target], label, delivery, false);
            }
            Relation::Near(other) => {
                let Some(other) = self.likeliest(other) else { return };
                let role = |id: Id| self.sketch.nodes[id].kind.role;
                match (role(id), role(other)) {
                    _ if self.sketch.nodes[id].kind.id == "cache" && role(other) == Role::Data => {
                        let name = self.sketch.name(other).to_owned();
                        self.relate(id, Relation::Before(&name));
                    }
                    (Role::Entry, _) | (Role::Compute, Role::Data) => self.join(id, other),
                    _ => self.join(other, id),
                }
            }
        }
    }

    fn interpose(&mut self, from: Id, id: Id) {
        self.join(from, id);
        let group = self.sketch.nodes[from].component.group.clone();
        let node = &mut self.sketch.nodes[id];
        if !node.on_canvas && node.component.group.is_empty() && node.kind.role != Role::Output {
            node.component.group = group;
        }
    }

    /// Drops the direct link that now runs through `via`, where that is allowed. Writes go past a
    /// cache, so there the link stays.
    fn bypass(&mut self, from: Id, to: Id, via: Id) {
        let Some(link) = self.sketch.links_from(from).find(|link| link.to == to) else { return };
        if self.sketch.nodes[via].kind.id == "cache" {
            return;
        }
        if self.sketch.allow_edits || !link.on_canvas {
            self.sketch.disconnect(from, to);
        } else {
            let (from, to) = (self.sketch.name(from), self.sketch.name(to));
            self.notes.push(format!(
                "The direct link from {from} to {to} stays, since this conversation only adds."
            ));
        }
    }

    /// Gives a new component the links of one of its kind that this request removed. A job also
    /// runs beside a job that is named like it.
    fn take_place_of_peer(&mut self, id: Id) -> bool {
        let sketch = &self.sketch;
        let (kind, name) = (sketch.nodes[id].kind, stems(sketch.name(id)));
        let shared =
            |other: &Id| stems(sketch.name(*other)).iter().filter(|it| name.contains(it)).count();
        let sibling = sketch
            .of_kind(kind)
            .filter(|&it| it != id && kind.id == "job")
            .rev()
            .max_by_key(shared);
        let sibling = sibling.map(|it| {
            (
                it,
                sketch
                    .links_into(it)
                    .take(1)
                    .chain(sketch.links_from(it).take(1))
                    .cloned()
                    .collect(),
            )
        });
        let vacated = self.vacated.iter().find(|(other, _)| sketch.nodes[*other].kind == kind);
        let Some((peer, links)) = vacated.cloned().or(sibling) else { return false };
        self.sketch.nodes[id].component.group = self.sketch.nodes[peer].component.group.clone();
        for Link { from, to, label, delivery, .. } in links {
            let other = if from == peer { to } else { from };
            if !self.sketch.nodes[other].removed && self.sketch.has_room(other) {
                let (from, to) = if from == peer { (id, to) } else { (from, id) };
                self.sketch.link(from, to, &label, delivery);
            }
        }
        self.sketch.degree(id) > 0
    }
}
