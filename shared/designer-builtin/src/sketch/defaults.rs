//! Gives a new design's stores and brokers a technology, until the user names another.

use itertools::Itertools;

use super::{Id, Sketch};
use crate::{
    lexicon::technologies_in,
    library::{LIBRARY, Stack, part_type},
};

/// Marks a stored plan as having defaults. It names none, so that it stays true as they change.
const ASSUMED: &str = "Technologies that were not asked for are common defaults";

impl Sketch {
    /// Marks the planned technologies that no decision chose.
    pub(super) fn recall_defaults(&mut self) {
        if !self.assumptions.iter().any(|it| it == ASSUMED) {
            return;
        }
        for node in self.nodes.iter_mut().filter(|node| !node.on_canvas) {
            let (id, technology) = (&node.component.id, &node.component.technology);
            let is_chosen = self
                .decisions
                .iter()
                .any(|it| it.nodes.contains(id) && it.choice.contains(technology));
            node.has_default = !technology.is_empty() && !is_chosen;
        }
    }

    pub fn has_defaults(&self) -> bool {
        self.nodes.iter().any(|node| node.has_default)
    }

    /// Chooses for the `new` nodes that have no technology, and again for those with a default.
    pub fn choose_defaults(&mut self, new: &[Id], ruled_out: &[&str]) {
        let stacks = self.cloud().into_iter().chain(LIBRARY.stacks.first()).collect_vec();
        let is_open = |id: &Id| {
            let node = &self.nodes[*id];
            node.has_default || (new.contains(id) && node.component.technology.is_empty())
        };
        for id in self.planned().filter(is_open).collect_vec() {
            let own = self.nodes[id].part_type;
            let leader = own.follows.as_deref().map_or(own, part_type);
            // A design with no queue parks its dead letters on its bus.
            let leader =
                leader.and_alike().find(|it| self.of_type(it).next().is_some()).unwrap_or(leader);
            let named = self.of_type(leader).map(|id| &self.nodes[id]).filter(|it| !it.has_default);
            let named = named.map(|it| &it.component.technology).filter(|_| leader != own);
            let usual = stacks.iter().filter_map(|stack| stack.defaults.get(leader.id()));
            let current = &self.nodes[id].component.technology;
            let is_allowed = |it: &&String| !it.is_empty() && !ruled_out.contains(&it.as_str());
            let chosen = named.chain(usual).chain([current]).find(is_allowed);
            let chosen = chosen.cloned().unwrap_or_default();
            self.nodes[id].has_default = !chosen.is_empty();
            self.nodes[id].component.technology = chosen;
        }
        self.assumptions.retain(|it| it != ASSUMED);
        if self.has_defaults() {
            self.assumptions.push(ASSUMED.into());
        }
    }

    /// The cloud that the user's platform is on, or else the technologies that they named.
    fn cloud(&self) -> Option<&'static Stack> {
        let nodes = || self.ids().map(|id| &self.nodes[id]);
        let platforms = nodes().flat_map(|node| technologies_in(&node.component.group));
        let named = nodes().filter(|node| !node.has_default).flat_map(|node| node.technologies());
        platforms.chain(named).find_map(|technology| {
            let mut clouds = LIBRARY.stacks.iter().skip(1);
            clouds.find(|it| it.signs.iter().chain(it.defaults.values()).contains(&technology.name))
        })
    }
}
