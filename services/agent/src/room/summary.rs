//! The room, cut down to what a designer is shown.

use std::collections::HashMap;

use charrette_diagram::graph::{Element, Link};
use charrette_proto::diagram::v1::Side;
use itertools::Itertools;

use super::RoomView;
use crate::{
    designer::{Existing, ExistingLink, LinkEnd, RoomSummary},
    limits::{chars, shown},
    text::clip,
};

impl RoomView<'_> {
    pub fn summary(&self) -> RoomSummary {
        let components = self.listed_components();
        let connections = self.listed_connections();
        let notes = self.graph.notes();
        let decisions = self.graph.room().records.iter().flat_map(|record| &record.decisions);
        RoomSummary {
            omitted_components: self.graph.components().len() - components.len(),
            omitted_connections: self.graph.links().len() - connections.len(),
            components,
            connections,
            notes: notes.take(shown::NOTES).map(|note| note.label.clone()).collect(),
            decisions: decisions.tail(shown::DECISIONS).cloned().map(Into::into).collect(),
        }
    }

    fn listed_components(&self) -> Vec<Existing> {
        let mut sides = vec![Vec::new(); self.graph.components().len()];
        for link in self.graph.links() {
            let ends = [(link.from, link.edge.source_side()), (link.to, link.edge.target_side())];
            for (index, side) in ends.into_iter().filter_map(|(end, side)| Some((end?, side))) {
                sides[index].push(side);
            }
        }
        let describe = |(index, reference): (usize, String)| {
            let (node, sides) = (self.component(index), &sides[index]);
            let used = sides.iter().copied().filter(|side| *side != Side::Unspecified);
            Existing {
                reference,
                name: node.label.clone(),
                role: node.role().into(),
                kicker: clip(&node.kicker, chars::LABEL),
                responsibility: clip(&node.responsibility, chars::SENTENCE),
                group: self.group_of(node).to_owned(),
                used_sides: used.sorted().dedup().collect(),
                connection_count: sides.len(),
            }
        };
        self.refs.listed().map(describe).collect()
    }

    fn listed_connections(&self) -> Vec<ExistingLink> {
        let refs: HashMap<_, _> = self.refs.listed().collect();
        let is_shown = |end: Option<usize>| end.is_none_or(|index| refs.contains_key(&index));
        let rank = |end: Option<usize>| end.map_or(u8::MAX, |index| self.ranks[index]);
        let end = |end: Option<usize>, id: &str| match end {
            Some(index) => Some(LinkEnd::Component(refs[&index].clone())),
            None => self.group_or_note(id),
        };
        self.graph
            .links()
            .iter()
            .filter(|link| is_shown(link.from) && is_shown(link.to))
            .sorted_by_key(|link| rank(link.from).min(rank(link.to)))
            .take(shown::CONNECTIONS)
            .filter_map(|&Link { from, to, edge }| {
                Some(ExistingLink {
                    from: end(from, &edge.source)?,
                    to: end(to, &edge.target)?,
                    label: clip(&edge.label, chars::LABEL),
                    delivery: edge.delivery().into(),
                    arrow: edge.arrow(),
                })
            })
            .collect()
    }

    fn group_or_note(&self, id: &str) -> Option<LinkEnd> {
        match self.graph.get(id)? {
            Element::Group(group) => Some(LinkEnd::Group(group.label.clone())),
            Element::Note(note) => Some(LinkEnd::Note(clip(&note.label, chars::LABEL))),
            Element::Component(_) | Element::Link(_) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use charrette_proto::{
        design::v1::{Decision, DesignRecord},
        diagram::v1::{Group, Node, Shape, Side},
    };

    use crate::{
        designer::LinkEnd,
        fixtures::room,
        room::{Focus, RoomView},
    };

    fn note(label: String) -> Node {
        Node { id: label.clone(), label, shape: Shape::Text.into(), ..Default::default() }
    }

    #[test]
    fn components_get_refs_and_notes_do_not() {
        let mut room = room("API > DB");
        room.nodes.insert(0, note("Keep it cheap".into()));
        room.groups.push(Group { id: "g".into(), label: "VPC".into(), ..Default::default() });
        room.nodes[2].group = "g".into();
        room.edges[0].set_target_side(Side::Left);

        let summary = RoomView::new(&room, &Focus::default()).summary();

        let db = &summary.components[1];
        assert_eq!((&*db.reference, &*db.name, &*db.group), ("ex-2", "DB", "VPC"));
        assert_eq!((&*db.used_sides, db.connection_count), (&[Side::Left][..], 1));
        assert_eq!(summary.connections[0].from, LinkEnd::Component("ex-1".into()));
        assert_eq!(summary.connections[0].to, LinkEnd::Component("ex-2".into()));
        assert_eq!(summary.notes, ["Keep it cheap"]);
    }

    #[test]
    fn a_capped_summary_begins_with_what_the_user_named_and_its_neighbours() {
        let links = (1..200).flat_map(|n| [1, 2].map(|step| format!("Job {n} > Job {}", n + step)));
        let mut room = room(&links.collect::<Vec<_>>().join(", "));
        room.nodes.extend((0..15).map(|n| note(format!("note {n}"))));
        let decisions = (0..25).map(|n| Decision { title: n.to_string(), ..Default::default() });
        room.records.push(DesignRecord { decisions: decisions.collect(), ..Default::default() });
        let focus = Focus {
            now: vec!["put a queue behind job 150."],
            earlier: vec!["what is Job 99?"],
            undrawn_plan: None,
        };

        let summary = RoomView::new(&room, &focus).summary();

        let first: Vec<_> = summary.components[..6].iter().map(|c| &c.name).collect();
        assert_eq!(first, ["Job 150", "Job 148", "Job 149", "Job 151", "Job 152", "Job 99"]);
        let named = LinkEnd::Component("ex-1".into());
        assert!(summary.connections[..4].iter().all(|c| c.from == named || c.to == named));
        assert_eq!((summary.components.len(), summary.omitted_components), (60, 141));
        assert_eq!((summary.connections.len(), summary.omitted_connections), (80, 318));
        assert_eq!(summary.notes.len(), 10);
        assert_eq!((summary.decisions.len(), &*summary.decisions[0].title), (20, "5"));
    }
}
