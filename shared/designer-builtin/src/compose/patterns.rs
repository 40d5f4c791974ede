//! Follows a description: an archetype or the user's own nouns, then capabilities.

use charrette_designer::draft::{Decision, Delivery};

use itertools::Itertools;

use super::Composer;
use crate::{
    ids,
    lexicon::Concept,
    library::{PartType, Pattern, capability, part_type},
    reading::Reading,
    words::{listed, stems},
};

/// The most services that are made from nouns that the library lacks, since each is a guess.
const MOST_SERVICES: usize = 4;

/// Assumed until a request gives a scale.
const NO_SCALE: &str = "Moderate load in one region, as no scale was given";
const SCALE: &str = "Sized for ";

impl Composer {
    /// Plans the system that the rest is added to, and returns its key idea.
    pub(super) fn start_design(&mut self, reading: &Reading, instructed: bool) -> Option<String> {
        let idea = match reading.archetype {
            Some(archetype) => {
                self.if_it_fits(&archetype.title, |this| this.sketch.apply(archetype, &[]));
                self.sketch.title.clone_from(&archetype.title);
                archetype.summary.clone()
            }
            None if instructed => return None,
            None if reading.describes_product || reading.details() >= 2 => {
                self.design_from_nouns(reading)
            }
            None => return None,
        };
        if reading.scale().is_none() {
            self.sketch.assumptions.push(NO_SCALE.into());
        }
        Some(idea)
    }

    /// A conventional design around the user's own nouns, for a product that has no archetype.
    fn design_from_nouns(&mut self, reading: &Reading) -> String {
        let domain = &reading.domain;
        let is_split = reading.style.is_some_and(|style| style.id == ids::MICROSERVICES);
        let nouns = domain.subject.iter().chain(&domain.entities).map(String::as_str);
        let mut nouns = nouns.unique_by(|it| stems(it).pop()).take(MOST_SERVICES).collect_vec();
        self.sketch.title =
            nouns.first().map_or("Web application".into(), |it| format!("{it} system"));
        if nouns.is_empty() {
            nouns.push("Application");
        }
        self.if_it_fits(&self.sketch.title.clone(), |this| {
            this.add_services(&nouns, (!is_split).then_some(nouns[0]));
        });
        if let Some(events) = capability(ids::EVENT_DRIVEN).filter(|_| is_split) {
            self.provide(events, &[]);
        }
        format!(
            "A plain starting point built on your own words ({}), not a design made for this product: services behind one gateway, with a database.",
            listed(nouns)
        )
    }

    /// A client, a gateway and a service for each entity. The services share a database if it has
    /// a subject to be named after.
    fn add_services(&mut self, entities: &[&str], shared: Option<&str>) {
        let sketch = &mut self.sketch;
        let client = sketch.add("Client App", part_type(ids::CLIENT), None);
        let gateway = sketch.add(&part_type(ids::GATEWAY).name, part_type(ids::GATEWAY), None);
        sketch.link(client, gateway, "HTTPS", Delivery::Sync);
        let mut databases = Vec::new();
        for entity in entities {
            let noun = entity.to_lowercase();
            let does = format!("Owns {noun} records and the rules for changing them");
            let service =
                sketch.add(&format!("{entity} Service"), part_type(ids::SERVICE), Some(&does));
            sketch.link(gateway, service, &format!("{noun} API"), Delivery::Sync);
            if shared.is_none() || databases.is_empty() {
                let name = format!("{} DB", shared.unwrap_or(entity));
                let does = (shared.is_some() && entities.len() > 1)
                    .then_some("The system of record; each service has its own schema");
                databases.push(sketch.add(&name, part_type(ids::DATABASE), does));
            }
            let database = databases[databases.len() - 1];
            sketch.link(service, database, "reads, writes", Delivery::Sync);
            let steps = vec![
                sketch.step(client, gateway, "Submits a change"),
                sketch.step(gateway, service, "Change to check"),
                sketch.step(service, database, "Saves it"),
            ];
            sketch.add_flow(&format!("Save {noun} records"), steps);
        }
        sketch.decide(data_ownership(shared.is_none()), databases);
    }

    /// Adds what the description asks for to the sketch, which may just have been started from `base`.
    pub(super) fn follow_description(&mut self, reading: &Reading, base: Option<&Pattern>) {
        let is_blank = self.sketch.ids().next().is_none();
        if is_blank && reading.wanted.is_empty() && reading.technologies.is_empty() {
            return;
        }
        let covered = base.map_or(&[][..], |archetype| &archetype.covers);
        for concept in &reading.unwanted {
            self.exclude(*concept);
        }
        for concept in &reading.wanted {
            let near = reading.near(*concept);
            match *concept {
                Concept::Capability(it) if !covered.contains(&it.id) => self.provide(it, near),
                Concept::Type(part_type) => self.include(part_type, reading, near),
                _ => {}
            }
        }
        self.choose_technologies(reading);
        if let Some(scale) = reading.scale() {
            self.sketch.assumptions.retain(|it| it != NO_SCALE && !it.starts_with(SCALE));
            let serves_requests = self.sketch.of_type(part_type(ids::SERVICE)).next().is_some();
            let has_database = self.sketch.of_type(part_type(ids::DATABASE)).next().is_some();
            let needs = [ids::CACHING, ids::READ_REPLICAS].into_iter().filter_map(capability);
            for need in needs.filter(|_| scale.is_large() && serves_requests && has_database) {
                if !reading.unwanted.contains(&Concept::Capability(need)) {
                    self.provide(need, &[]);
                }
            }
            self.sketch.assumptions.push(format!("{SCALE}{}", scale.text));
        }
        // What was added may have brought back something unwanted.
        for concept in &reading.unwanted {
            self.exclude(*concept);
        }
    }

    pub(super) fn provide(&mut self, capability: &'static Pattern, near: &[String]) {
        if self.sketch.providing(capability).is_empty() {
            self.if_it_fits(&capability.title, |this| this.sketch.apply(capability, near));
        }
    }

    /// Makes sure that there is a component of this type, or one that stands in for it.
    fn include(&mut self, part_type: &'static PartType, reading: &Reading, near: &[String]) {
        let mut alike = part_type.and_alike().filter(|it| it.role() == part_type.role());
        let is_there = alike.any(|part_type| self.sketch.of_type(part_type).next().is_some());
        if !is_there && reading.technologies.iter().all(|choice| choice.part_type != part_type) {
            self.if_it_fits(&part_type.name, |this| {
                this.introduce(part_type, near);
            });
        }
    }

    /// Adds a component of this type, with its capability if it has one.
    pub(super) fn introduce(&mut self, part_type: &'static PartType, near: &[String]) -> usize {
        if let Some(id) = self.buffer_stages(part_type) {
            return id;
        }
        let first_new = self.sketch.nodes.len();
        let capability = part_type.capability.as_deref().and_then(capability);
        if let Some(capability) = capability.filter(|it| self.sketch.providing(it).is_empty()) {
            self.sketch.apply(capability, near);
        }
        let brought = self.sketch.of_type(part_type).find(|&id| id >= first_new);
        brought.unwrap_or_else(|| {
            let id = self.sketch.add(&part_type.name, part_type, None);
            let hints =
                capability.iter().flat_map(|it| it.parts.first()).flat_map(|it| stems(&it.name));
            self.sketch.attach(id, &hints.chain(near.iter().cloned()).collect::<Vec<_>>());
            id
        })
    }

    /// Takes out what the user does not want. Returns whether there was any of it.
    pub(super) fn exclude(&mut self, concept: Concept) -> bool {
        let targets = match concept {
            Concept::Capability(capability) => {
                let own = |title: &str| capability.decisions.iter().any(|row| row.0.title == title);
                self.sketch.decisions.retain(|decision| !own(&decision.title));
                self.sketch.assumptions.retain(|it| !capability.assumptions.contains(it));
                self.sketch.providing(capability)
            }
            Concept::Type(part_type) => self.sketch.of_type(part_type).collect(),
            Concept::Technology(_, technology) => return self.drop_technology(technology),
            Concept::Archetype(_) | Concept::Noun(_) => Vec::new(),
        };
        for &id in &targets {
            if !self.sketch.nodes[id].removed {
                self.sketch.remove_and_mend(id);
            }
        }
        !targets.is_empty()
    }
}

fn data_ownership(is_split: bool) -> Decision {
    const APART: &str = "A database for each service";
    const TOGETHER: &str = "One relational database, with a schema for each service";
    let (choice, alternative, rationale) = if is_split {
        let rationale = "Services are released and scaled alone, at the cost of joins and \
            transactions between them";
        (APART, TOGETHER, rationale)
    } else {
        let rationale = "The records refer to each other, so transactions and joins are worth \
            more than independent scaling";
        (TOGETHER, APART, rationale)
    };
    Decision {
        title: "Data ownership".into(),
        choice: choice.into(),
        rationale: rationale.into(),
        alternatives: vec![alternative.into(), "One deployable with modules".into()],
        ..Decision::default()
    }
}
