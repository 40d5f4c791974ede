//! Follows instructions that add components.

use charrette_designer::{draft::Role, text::clip};
use itertools::Itertools;

use super::Composer;
use crate::{
    ids,
    instruction::{Addition, Hop, Instruction, Relation, asks_for_another, without_article},
    lexicon::{Concept, concepts_in, mentions, technologies_in, type_named},
    library::{VOCABULARY, part_type},
    sketch::{Id, Link, Sketch, technology_field},
    words::{capitalised, singular, stems, title_case, words},
};

/// A longer phrase is a description, not a name.
const LONGEST_NAME: usize = 5;

/// Whether an addition asks for a capability ("add payments") rather than one component ("add a
/// refund service"), and so is better read as description.
pub(super) fn is_description(sketch: &Sketch, instruction: &Instruction<'_>) -> bool {
    let Instruction::Add(Addition { what, purpose, relations }) = instruction else { return false };
    let name = without_article(what);
    let words = words(name);
    if words.len() > LONGEST_NAME {
        return true;
    }
    if relations.iter().any(|relation| gives_place(sketch, name, relation)) {
        return false;
    }

    let mentions = mentions(&words);
    let is_list = name.contains(',')
        || words.iter().any(|word| word.is_any(&["and", "with", "using", "via"]));
    let is_system = mentions.iter().any(|it| matches!(it.concept, Concept::Archetype(_)))
        && words.last().is_some_and(|word| word.is_any(&["app", "platform", "site"]));
    let is_lacking = |capability| sketch.providing(capability).is_empty();
    let is_in_library = mentions.iter().any(|mention| {
        let is_whole_name = mention.span.len() == words.len();
        match mention.concept {
            Concept::Capability(it) if is_lacking(it) => {
                is_whole_name || it.parts.iter().any(|part| stems(&part.name) == stems(name))
            }
            Concept::Technology(..) => is_whole_name,
            _ => false,
        }
    });
    // In "a worker that resizes images", only the purpose says what is wanted.
    let is_capability_by_purpose = is_generic(name)
        && concepts_in(purpose)
            .into_iter()
            .any(|concept| matches!(concept, Concept::Capability(it) if is_lacking(it)));

    is_list || is_system || is_in_library || is_capability_by_purpose || !names_component(what)
}

/// Whether a relation says where a component of this name goes.
fn gives_place(sketch: &Sketch, name: &str, relation: &Relation<'_>) -> bool {
    match relation {
        Relation::Near(other) => {
            sketch.find(other).first().is_some() && type_named(name, None).is_some()
        }
        _ => true,
    }
}

/// Whether a phrase reads as one component's name: "a refund service", or an unknown "Ledgerbot".
fn names_component(phrase: &str) -> bool {
    let name = without_article(phrase);
    let words = words(name);
    let mentions = mentions(&words);
    if mentions.is_empty() {
        let has_article = name.len() < phrase.len();
        let is_own_noun = !words.is_empty() && words.iter().all(|word| !word.is_ordinary());
        return has_article || is_own_noun || name.starts_with(char::is_uppercase);
    }
    let mut endings = mentions.iter().filter(|it| it.span.end == words.len());
    endings.any(|it| matches!(it.concept, Concept::Noun(_) | Concept::Type(_)))
}

/// Whether the name is a bare word for a compute component: "service", "worker".
fn is_generic(name: &str) -> bool {
    words(name).len() == 1 && type_named(name, None).is_some_and(|it| it.role() == Role::Compute)
}

/// "A service that computes taxes" is the tax service.
fn named_by_purpose(what: &str, purpose: &str) -> Option<String> {
    let noun = Some(without_article(what)).filter(|noun| is_generic(noun))?;
    let object = words(purpose).into_iter().skip(1).find(|it| !it.is_in(&VOCABULARY.grammar))?;
    Some(format!("{} {noun}", singular(&object.lower)))
}

impl Composer {
    /// Plans a component under the user's own name for it.
    pub(super) fn create(&mut self, phrase: &str, beside: Option<Id>) -> Id {
        let phrase = clip(without_article(phrase), 60);
        let words = words(&phrase);
        let part_type = type_named(&phrase, None).unwrap_or(part_type(ids::SERVICE));
        let whole = mentions(&words).into_iter().find(|it| it.span.len() == words.len());
        let name = match (whole.map(|it| it.concept), beside) {
            (Some(Concept::Technology(_, technology)), _) => technology.name.clone(),
            // A bare "cache" is named after what it serves.
            (Some(_), Some(other)) if words.len() == 1 && part_type.role() != Role::Entry => {
                format!("{} {}", self.sketch.subject(other), title_case(&phrase))
            }
            _ => title_case(&phrase),
        };
        let does = (part_type.id() == ids::SERVICE).then(|| {
            format!("Handles {}", name.strip_suffix(" Service").unwrap_or(&name).to_lowercase())
        });
        let id = self.sketch.add(&name, part_type, does.as_deref());
        self.sketch.set_technology(id, &technology_field(&technologies_in(&name)));
        id
    }

    /// The component that a relation names. On an empty canvas, naming it creates it.
    fn find_or_create(&mut self, phrase: &str) -> Option<Id> {
        match self.find_likeliest(phrase) {
            None if self.first_instructed == 0 => Some(self.create(phrase, None)),
            None => self.find_one(phrase),
            found => found,
        }
    }

    pub(super) fn add(&mut self, Addition { what, purpose, relations }: &Addition<'_>) {
        let name = named_by_purpose(what, purpose);
        let what = name.as_deref().unwrap_or(what);
        let beside = relations.iter().find_map(|relation| match *relation {
            Relation::Between(_, it)
            | Relation::Before(it)
            | Relation::After(it)
            | Relation::Near(it) => self.find(it).first(),
            Relation::Consumes(_) | Relation::Calls(..) | Relation::Each(_) => None,
        });
        let is_another = asks_for_another(what);
        let is_definite = what.to_lowercase().starts_with("the ");
        let known = self.sketch.named(without_article(what)).filter(|_| !is_another);
        let known = known.or_else(|| self.find(what).first().filter(|_| is_definite));
        let duplicate = match (&relations[..], beside) {
            ([Relation::Each(owners)], _) => return self.add_to_each(what, owners),
            _ if is_another => None,
            ([], _) => known.or_else(|| self.sketch.instances(what).first().copied()),
            ([_], Some(other)) => self.instance_beside(what, other),
            _ => None,
        };
        if let Some(id) = duplicate {
            let name = self.sketch.name(id);
            return self
                .notes
                .push(format!("{name} is already there; say “another” for one more."));
        }
        let id = known.unwrap_or_else(|| self.create(what, beside));
        if known.is_none() && !purpose.is_empty() {
            self.sketch.nodes[id].component.responsibility = capitalised(purpose);
        }
        for relation in relations {
            self.relate(id, *relation);
        }
        self.latest = Some(id);
        if self.sketch.degree(id) > 0 || self.sketch.ids().count() == 1 {
            return;
        }
        if relations.iter().any(|it| !matches!(it, Relation::Near(_))) && known.is_none() {
            // The place that the user gave was not found, so the component is not added.
            self.sketch.remove(id);
        } else if !self.take_place_of_peer(id) {
            self.sketch.attach(id, &stems(what));
        }
    }

    fn instance_beside(&self, what: &str, other: Id) -> Option<Id> {
        self.sketch
            .instances(what)
            .into_iter()
            .find(|id| self.sketch.neighbours(other).contains(id))
    }

    /// "Give each service its own database": those that have one to themselves get no second.
    fn add_to_each(&mut self, what: &str, owners: &str) {
        for owner in self.find_all(owners) {
            let own = self.instance_beside(what, owner).filter(|&id| {
                let part_type = self.sketch.nodes[owner].part_type;
                let mut users = self.sketch.neighbours(id);
                users.all(|user| user == owner || self.sketch.nodes[user].part_type != part_type)
            });
            if own.is_none() {
                let name = format!("{} {}", self.sketch.subject(owner), without_article(what));
                let id = self.create(&name, None);
                self.link_from(owner, id);
            }
        }
    }

    fn relate(&mut self, id: Id, relation: Relation<'_>) {
        match relation {
            Relation::Between(a, b) => {
                let Some((a, b)) = self.find_or_create(a).zip(self.find_or_create(b)) else {
                    return;
                };
                let is_backwards = self.sketch.links_from(b).any(|link| link.to == a);
                let (from, to) = if is_backwards { (b, a) } else { (a, b) };
                self.link_from(from, id);
                self.join(id, to);
                self.bypass(from, to, id);
            }
            Relation::Before(target) => {
                let Some(target) = self.find_or_create(target) else { return };
                let callers = self.sketch.links_into(target).map(|link| link.from);
                let callers: Vec<_> = callers.filter(|&it| it != id).collect();
                for caller in callers {
                    self.link_from(caller, id);
                    self.bypass(caller, target, id);
                }
                self.join(id, target);
            }
            Relation::After(source) => {
                if let Some(source) = self.find_or_create(source) {
                    self.link_from(source, id);
                }
            }
            Relation::Consumes(source) => self.subscribe(id, source),
            Relation::Calls(target, label, delivery) => {
                let name = self.sketch.name(id).to_owned();
                self.connect(Hop { from: &name, to: target, label, delivery, literal: false });
            }
            Relation::Near(other) | Relation::Each(other) => {
                let Some(other) = self.find_likeliest(other) else { return };
                let role = |id: Id| self.sketch.nodes[id].part_type.role();
                match (role(id), role(other)) {
                    _ if self.sketch.nodes[id].part_type.id() == ids::CACHE
                        && role(other) == Role::Data =>
                    {
                        let name = self.sketch.name(other).to_owned();
                        self.relate(id, Relation::Before(&name));
                    }
                    (Role::Entry, _) | (Role::Compute, Role::Data) => self.join(id, other),
                    _ => self.join(other, id),
                }
            }
        }
    }

    /// Links `from` to the node. A planned node with no group joins that of `from`.
    fn link_from(&mut self, from: Id, id: Id) {
        self.join(from, id);
        let group = self.sketch.nodes[from].component.group.clone();
        let node = &mut self.sketch.nodes[id];
        if !node.on_canvas
            && node.component.group.is_empty()
            && node.part_type.role() != Role::Output
        {
            node.component.group = group;
        }
    }

    /// Drops the direct link that now runs through `via`, where that is allowed. Writes go past a
    /// cache, so there the link stays.
    fn bypass(&mut self, from: Id, to: Id, via: Id) {
        let Some(link) = self.sketch.links_from(from).find(|link| link.to == to) else { return };
        if self.sketch.nodes[via].part_type.id() == ids::CACHE {
            return;
        }
        if self.sketch.allow_edits || !link.on_canvas {
            self.sketch.disconnect(from, to);
            self.sketch.reroute(from, via, to);
        } else {
            let (from, to) = (self.sketch.name(from), self.sketch.name(to));
            self.notes.push(format!(
                "The direct link from {from} to {to} stays, since this conversation only adds."
            ));
        }
    }

    /// For a new job, the job whose name is most like its own, with one link in and one out.
    fn sibling_job(&self, id: Id) -> Option<(Id, Vec<Link>)> {
        let sketch = &self.sketch;
        let part_type =
            Some(sketch.nodes[id].part_type).filter(|part_type| part_type.id() == ids::JOB)?;
        let name = stems(sketch.name(id));
        let shared_words =
            |other: &Id| stems(sketch.name(*other)).iter().filter(|it| name.contains(it)).count();
        let sibling =
            sketch.of_type(part_type).filter(|&it| it != id).rev().max_by_key(shared_words)?;
        let links = sketch.links_into(sibling).take(1).chain(sketch.links_from(sibling).take(1));
        Some((sibling, links.cloned().collect()))
    }

    /// Gives a new component the links of one of its type that this request removed, or else those
    /// of a sibling job. Returns whether it got any.
    fn take_place_of_peer(&mut self, id: Id) -> bool {
        let nodes = &self.sketch.nodes;
        let removed =
            self.vacated.iter().find(|(other, _)| nodes[*other].part_type == nodes[id].part_type);
        let peer = removed.cloned().or_else(|| self.sibling_job(id));
        let Some((peer, links)) = peer else { return false };
        self.sketch.nodes[id].component.group = self.sketch.nodes[peer].component.group.clone();
        for Link { from, to, label, delivery, .. } in links {
            let other = if from == peer { to } else { from };
            if !self.sketch.nodes[other].removed {
                let (from, to) = if from == peer { (id, to) } else { (from, id) };
                self.sketch.link(from, to, &label, delivery);
            }
        }
        self.sketch.degree(id) > 0
    }
}
