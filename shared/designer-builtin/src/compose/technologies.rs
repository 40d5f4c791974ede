//! Puts each named technology on the component that fills its slot: "Order DB (PostgreSQL)".

use charrette_catalogue::Technology;
use charrette_designer::draft::{Decision, Role};
use itertools::Itertools;

use super::Composer;
use crate::{
    lexicon::{Concept, mentions},
    library::{PartType, Trait},
    reading::{Choice, Reading},
    sketch::Id,
    words::{listed, phrase, stems, words},
};

impl Composer {
    pub(super) fn choose_technologies(&mut self, reading: &Reading) {
        let (platforms, choices): (Vec<_>, Vec<_>) =
            reading.technologies.iter().partition(|choice| choice.part_type.is(Trait::Boundary));
        // Those with a stated purpose choose first.
        let choices: Vec<_> =
            choices.into_iter().sorted_by_key(|it| it.purpose.is_empty()).collect();
        let mut claimed = Vec::new();
        for (index, choice) in choices.iter().enumerate() {
            let is_last =
                choices[index + 1..].iter().all(|later| later.part_type != choice.part_type);
            self.if_it_fits(&choice.technology.name, |this| {
                let mut slots = this.slots(choice, reading.substitutes, &claimed);
                let applies_to_all = choice.part_type.is(Trait::Uniform)
                    && (is_last || choice.part_type.is(Trait::Stacked));
                if !applies_to_all {
                    slots.truncate(1);
                }
                if slots.is_empty() {
                    slots.push(this.new_slot(choice));
                }
                for id in slots {
                    let replaces = reading.substitutes && !claimed.contains(&id);
                    this.tag(id, choice.technology, replaces);
                    claimed.push(id);
                }
                this.record_choice(choice.part_type, reading);
            });
        }
        if !platforms.is_empty() {
            self.host_on(&platforms, reading);
        }
    }

    /// A component for a technology that has no slot. Where the usual name is taken, the
    /// technology's own reads better than a number.
    fn new_slot(&mut self, choice: &Choice) -> Id {
        let (usual, own) = (&choice.part_type.name, &choice.technology.name);
        let is_taken = self.sketch.named(usual).is_some() && self.sketch.named(own).is_none();
        let id = self.introduce(choice.part_type, &choice.purpose);
        if is_taken && self.sketch.name(id).starts_with(usual) {
            self.sketch.rename(id, own);
        }
        id
    }

    /// The components that could be built with the technology.
    fn slots(&self, choice: &Choice, substitutes: bool, claimed: &[Id]) -> Vec<Id> {
        let sketch = &self.sketch;
        let has_it = |id: &Id| technologies_in(sketch.name(*id)).contains(&choice.technology);
        let is_free = |id: &Id| {
            let is_taken = claimed.contains(id)
                || (!substitutes && !technologies_in(sketch.name(*id)).is_empty());
            // A provider on the canvas that is not yet named is the one meant, if it may be renamed.
            let is_placeholder =
                sketch.allow_edits && choice.part_type.role() == Role::Output && !is_taken;
            let may_rename = substitutes || is_placeholder || !sketch.nodes[*id].on_canvas;
            let takes_another = choice.part_type.is(Trait::Stacked) || !is_taken;
            has_it(id) || (may_rename && takes_another)
        };
        let alike = choice
            .part_type
            .and_alike()
            .filter(|part_type| part_type.role() == choice.part_type.role());
        let mut by_type: Vec<Vec<_>> =
            alike.map(|it| sketch.of_type(it).filter(is_free).collect()).collect();
        let filled = choice.part_type.fills.iter().filter_map(|name| sketch.named(name));
        by_type.push(filled.filter(is_free).collect());
        let serves =
            |id: &Id| stems(sketch.subject(*id)).iter().any(|it| choice.purpose.contains(it));
        if let Some(id) = by_type.iter().flatten().copied().find(serves) {
            return vec![id];
        }
        let slots = by_type.into_iter().find(|ids| !ids.is_empty()).unwrap_or_default();
        // Planned components are preferred, so that the canvas is edited only if it must be.
        let planned: Vec<_> =
            slots.iter().copied().filter(|&id| !sketch.nodes[id].on_canvas).collect();
        if planned.is_empty() { slots } else { planned }
    }

    /// Names the technology after the component, beside the others or in their place.
    pub(super) fn tag(&mut self, id: Id, technology: &'static Technology, replaces: bool) {
        let name = self.sketch.name(id);
        let present = technologies_in(name);
        if present.contains(&technology) {
            return;
        }
        let kept = present.into_iter().filter(|_| !replaces);
        let tags = kept.chain([technology]).map(|it| &it.name).join(", ");
        let name = format!("{} ({tags})", self.name_without_technologies(id));
        self.sketch.rename(id, &name);
    }

    fn name_without_technologies(&self, id: Id) -> String {
        let bare = self.sketch.bare_name(id);
        let mut words = words(bare);
        let mentions = mentions(&words).into_iter().rev();
        let named: Vec<_> =
            mentions.filter(|it| matches!(it.concept, Concept::Technology(..))).collect();
        for mention in &named {
            words.drain(mention.span.clone());
        }
        match (named.is_empty(), words.is_empty()) {
            (true, _) => bare.to_owned(),
            (false, true) => self.sketch.nodes[id].part_type.name.clone(),
            (false, false) => phrase(&words),
        }
    }

    /// Takes a technology's name off the design. Returns whether it was there.
    pub(super) fn drop_technology(&mut self, concept: Concept, technology: &Technology) -> bool {
        let mut users = self.sketch.mentioning(concept);
        for &id in &users {
            let others = technologies_in(self.sketch.name(id)).into_iter();
            let others = others.filter(|it| *it != technology).map(|it| &it.name).join(", ");
            let bare = self.name_without_technologies(id);
            let name = if others.is_empty() { bare } else { format!("{bare} ({others})") };
            self.sketch.rename(id, &name);
        }
        for id in self.sketch.planned().collect::<Vec<_>>() {
            let group = &mut self.sketch.nodes[id].component.group;
            if technologies_in(group).contains(&technology) {
                *group = technologies_in(group)
                    .iter()
                    .filter(|it| **it != technology)
                    .map(|it| &it.name)
                    .join(" · ");
                users.push(id);
            }
        }
        self.sketch.decisions.retain(|decision| !decision.choice.contains(&technology.name));
        !users.is_empty()
    }

    /// Draws the platforms as the boundary around everything that runs on them.
    fn host_on(&mut self, platforms: &[&Choice], reading: &Reading) {
        let label = platforms.iter().take(4).map(|choice| &choice.technology.name).join(" · ");
        let hosted = |id: &Id| {
            let node = &self.sketch.nodes[*id];
            let group = &node.component.group;
            !node.part_type.is(Trait::Outside)
                && (group.is_empty() || !technologies_in(group).is_empty())
        };
        let mut hosted: Vec<_> = self.sketch.ids().filter(hosted).collect();
        if hosted.iter().any(|&id| !self.sketch.nodes[id].on_canvas) {
            hosted.retain(|&id| !self.sketch.nodes[id].on_canvas);
        }
        hosted.into_iter().for_each(|id| self.sketch.move_into(id, &label));
        self.record_choice(platforms[0].part_type, reading);
    }

    fn record_choice(&mut self, part_type: &'static PartType, reading: &Reading) {
        let named = reading.technologies.iter().filter(|choice| choice.part_type == part_type);
        let named: Vec<_> = named.map(|choice| choice.technology).collect();
        let is_open = |it: &&'static Technology| {
            !named.contains(it) && !reading.unwanted.contains(&Concept::Technology(part_type, it))
        };
        let alternatives: Vec<_> = part_type
            .category
            .technologies
            .iter()
            .filter(is_open)
            .take(2)
            .map(|it| it.name.clone())
            .collect();
        if !alternatives.is_empty() {
            self.sketch.decide(Decision {
                title: format!("{} technology", part_type.kicker()),
                choice: listed(named.iter().map(|technology| &technology.name)),
                rationale: "Named in the request; the design does not depend on it".into(),
                alternatives,
                ..Decision::default()
            });
        }
    }
}

pub(super) fn technologies_in(name: &str) -> Vec<&'static Technology> {
    let technology = |concept| match concept {
        Concept::Technology(_, technology) => Some(technology),
        _ => None,
    };
    mentions(&words(name)).into_iter().filter_map(|it| technology(it.concept)).collect()
}
