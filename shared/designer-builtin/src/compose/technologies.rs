//! Puts each named technology on the component that fills its slot.

use charrette_catalogue::Technology;
use charrette_designer::draft::Role;
use itertools::Itertools;

use super::{Composer, choices};
use crate::{
    lexicon::{technologies_in, without_technologies},
    library::Trait,
    reading::{Choice, Reading},
    sketch::{Id, known_technologies},
    words::stems,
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
        let has_it =
            |id: &Id| !sketch.nodes[*id].has_default && sketch.uses(*id, choice.technology);
        let is_free = |id: &Id| {
            let node = &sketch.nodes[*id];
            let has_one = !(node.has_default || node.component.technology.is_empty())
                || !technologies_in(sketch.name(*id)).is_empty();
            let is_taken = claimed.contains(id) || (!substitutes && has_one);
            // A provider on the canvas that has no technology yet is the one meant, if it may be edited.
            let is_placeholder =
                sketch.allow_edits && choice.part_type.role() == Role::Output && !is_taken;
            let may_edit = substitutes || is_placeholder || !sketch.nodes[*id].on_canvas;
            let takes_another = choice.part_type.is(Trait::Stacked) || !is_taken;
            has_it(id) || (may_edit && takes_another)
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

    /// Gives a component the technology, beside its others or in their place.
    pub(super) fn tag(&mut self, id: Id, technology: &'static Technology, replaces: bool) {
        let node = &self.sketch.nodes[id];
        let is_said = node.on_canvas && self.sketch.uses(id, technology);
        if is_said || (!node.has_default && node.technologies().contains(&technology)) {
            return;
        }
        let kept = node.technology_items().filter(|_| !replaces && !node.has_default);
        let field = kept.chain([technology.name.as_str()]).join(", ");
        self.sketch.set_technology(id, &field);
        if replaces && technologies_in(self.sketch.name(id)).iter().any(|it| *it != technology) {
            self.rename_without_technologies(id);
        }
    }

    /// A "Redis Cache" that is no longer built with Redis is the "Cache", if that name is free.
    fn rename_without_technologies(&mut self, id: Id) {
        let sketch = &mut self.sketch;
        let names =
            [without_technologies(sketch.name(id)), sketch.nodes[id].part_type.name.clone()];
        let is_free =
            |name: &&String| !name.is_empty() && sketch.named(name).is_none_or(|it| it == id);
        let built_with = sketch.nodes[id].component.technology.clone();
        if let Some(name) = names.iter().chain([&built_with]).find(is_free) {
            sketch.rename(id, name);
        }
    }

    /// Takes a technology off the design. Returns whether it was there.
    pub(super) fn drop_technology(&mut self, technology: &'static Technology) -> bool {
        let mut users: Vec<_> =
            self.sketch.ids().filter(|&id| self.sketch.uses(id, technology)).collect();
        for &id in &users {
            let items = self.sketch.nodes[id].technology_items();
            let others =
                items.filter(|it| !known_technologies(it).contains(&technology)).join(", ");
            self.sketch.set_technology(id, &others);
            if technologies_in(self.sketch.name(id)).contains(&technology) {
                self.rename_without_technologies(id);
            }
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
        self.sketch
            .decisions
            .retain(|decision| !known_technologies(&decision.choice).contains(&technology));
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
        hosted.iter().for_each(|&id| self.sketch.move_into(id, &label));
        let named: Vec<_> = platforms.iter().map(|choice| choice.technology).collect();
        self.sketch.decide(choices::hosting(platforms[0].part_type, &named, reading), hosted);
    }
}
