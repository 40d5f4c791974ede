//! Finds the components that no link joins to the rest of the design.

use std::collections::{HashMap, HashSet};

use charrette_diagram::graph::is_component;
use itertools::Itertools;

use super::{Problem, validation::Validation};

impl Validation<'_> {
    /// The rest is whatever was on the canvas, or else the plan's largest connected part.
    pub fn flag_islands(&mut self) {
        let links = self.links();
        let kept =
            self.room.graph.components().iter().filter(|it| self.drawing.node(&it.id).is_some());
        let mut seen = HashSet::new();
        let joins_canvas = !reach(kept.map(|node| node.id.as_str()), &links, &mut seen).is_empty();

        let mut islands: Vec<Vec<String>> = Vec::new();
        for id in &self.node_ids {
            let reached = reach([id.as_str()], &links, &mut seen);
            let members = self.node_ids.iter().zip(&self.plan.components);
            let names = members.filter(|(id, _)| reached.contains(id.as_str()));
            islands.push(names.map(|(_, component)| component.name.clone()).collect());
        }
        islands.retain(|names| !names.is_empty());
        let largest = islands.iter().position_min_by_key(|names| std::cmp::Reverse(names.len()));
        if let Some(largest) = largest
            && !joins_canvas
            && (islands.len() == 1 || islands[largest].len() > 1)
        {
            islands.remove(largest);
        }
        self.problems.extend(islands.into_iter().map(|names| match &names[..] {
            [name] => Problem::Unconnected { name: name.clone() },
            _ => Problem::Island { names },
        }));
    }

    /// Names the components whose last link the edits take. That may be meant, so it needs no repair.
    pub fn note_stranded(&mut self) {
        let remaining = self.drawing.nodes().filter(|node| is_component(node)).count();
        if self.edits.is_empty() || remaining < 2 {
            return;
        }
        let (graph, links) = (&self.room.graph, self.links());
        let components = graph.components().iter().enumerate();
        let were_linked = components.filter(|(index, _)| graph.links_of(*index).next().is_some());
        let stranded = were_linked
            .filter_map(|(_, old)| self.drawing.node(&old.id))
            .filter(|node| !links.contains_key(node.id.as_str()))
            .map(|node| &node.label)
            .join(", ");
        if !stranded.is_empty() {
            self.notes.push(format!("The edits leave {stranded} with no connection."));
        }
    }

    /// Each element's neighbours. A link to a group reaches the components in it.
    fn links(&self) -> HashMap<&str, Vec<&str>> {
        let edges = self.drawing.edges().map(|edge| (edge.source.as_str(), edge.target.as_str()));
        let mut pairs: Vec<_> = edges.collect();
        let ends: HashSet<&str> = pairs.iter().flat_map(|&(from, to)| [from, to]).collect();
        let members =
            self.drawing.nodes().filter(|it| is_component(it) && ends.contains(&*it.group));
        pairs.extend(members.map(|node| (node.id.as_str(), node.group.as_str())));
        pairs.into_iter().flat_map(|(from, to)| [(from, to), (to, from)]).into_group_map()
    }
}

/// Whether a path of `links` goes from one element to another.
pub fn leads_to<'a>(links: &HashMap<&'a str, Vec<&'a str>>, from: &'a str, to: &str) -> bool {
    reach([from], links, &mut HashSet::new()).contains(to)
}

/// What `links` lead to from `starts`, themselves included, leaving out what has been `seen`.
fn reach<'a>(
    starts: impl IntoIterator<Item = &'a str>,
    links: &HashMap<&'a str, Vec<&'a str>>,
    seen: &mut HashSet<&'a str>,
) -> HashSet<&'a str> {
    let (mut reached, mut waiting) = (HashSet::new(), Vec::from_iter(starts));
    while let Some(id) = waiting.pop() {
        if seen.insert(id) {
            reached.insert(id);
            waiting.extend(links.get(id).into_iter().flatten());
        }
    }
    reached
}
