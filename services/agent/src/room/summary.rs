//! The room, cut down to what a designer is shown.

use std::collections::HashMap;

use charrette_catalogue::kind_of;
use charrette_designer::{
    Existing, ExistingLink, LinkEnd, RoomSummary, Written, draft,
    limits::{chars, shown},
    text::clip,
};
use charrette_diagram::graph::{Element, Link};
use charrette_proto::design::v1::{DecisionRecord, DecisionStatus, Flow, FlowStep};
use itertools::Itertools;

use super::RoomView;

const TOO_LONG: &str = "(Not shown, so do not replace it.)";

/// The ref of each listed component, by its index in the graph.
type Listed = HashMap<usize, String>;

impl RoomView<'_> {
    pub fn summary(&self) -> RoomSummary {
        let (room, refs) = (self.graph.room(), self.refs.listed().collect());
        let components = self.listed_components();
        let connections = self.listed_connections(&refs);
        let notes = self.graph.notes();
        let standing = room.decisions.iter().filter(|it| it.status() != DecisionStatus::Superseded);
        RoomSummary {
            omitted_components: self.graph.components().len() - components.len(),
            omitted_connections: self.graph.links().len() - connections.len(),
            components,
            connections,
            notes: notes.take(shown::NOTES).map(|note| note.label.clone()).collect(),
            groups: self.nested_groups(),
            flows: room.flows.iter().take(shown::FLOWS).map(|it| self.flow(it, &refs)).collect(),
            decisions: standing.tail(shown::DECISIONS).map(|it| self.decision(it, &refs)).collect(),
            sections: self.sections(),
        }
    }

    fn listed_components(&self) -> Vec<Existing> {
        let describe = |(place, (index, reference)): (usize, (usize, String))| {
            let node = self.component(index);
            let is_described = place < shown::DESCRIBED_COMPONENTS;
            let responsibility = if is_described { node.responsibility.as_str() } else { "" };
            Existing {
                reference,
                name: node.label.clone(),
                kind: kind_of(node.kind()).map(|kind| kind.id.clone()).unwrap_or_default(),
                technology: clip(&node.technology, chars::LABEL),
                replicas: node.replicas,
                role: node.role().into(),
                kicker: clip(&node.kicker, chars::LABEL),
                responsibility: clip(responsibility, chars::SENTENCE),
                group: self.group_of(node).to_owned(),
                connection_count: self.graph.links_of(index).count(),
            }
        };
        self.refs.listed().enumerate().map(describe).collect()
    }

    fn listed_connections(&self, refs: &Listed) -> Vec<ExistingLink> {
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

    fn nested_groups(&self) -> Vec<draft::Group> {
        let nested = self.graph.room().groups.iter().filter_map(|group| {
            let parent = self.graph.group(&group.parent)?.label.clone();
            Some(draft::Group { name: group.label.clone(), parent })
        });
        nested.take(shown::COMPONENTS).collect()
    }

    fn flow(&self, flow: &Flow, refs: &Listed) -> Written<draft::Flow> {
        let part = draft::Flow {
            title: flow.title.clone(),
            per_second: flow.per_second.unwrap_or_default(),
            steps: flow.steps.iter().filter_map(|step| self.step(step, refs)).collect(),
        };
        Written { part, by_person: flow.plan_id.is_empty() }
    }

    fn step(&self, step: &FlowStep, refs: &Listed) -> Option<draft::Step> {
        let Element::Link(link) = self.graph.get(&step.edge)? else { return None };
        let edge = self.graph.links()[link].edge;
        let (source, target) = (self.name(&edge.source, refs)?, self.name(&edge.target, refs)?);
        let (from, to) = if step.reply { (target, source) } else { (source, target) };
        Some(draft::Step {
            from,
            to,
            text: clip(&step.text, chars::SENTENCE),
            times: step.times.unwrap_or_default(),
            bytes: step.bytes.unwrap_or_default(),
            reply: step.reply,
        })
    }

    fn decision(&self, decision: &DecisionRecord, refs: &Listed) -> draft::Decision {
        draft::Decision {
            title: decision.title.clone(),
            choice: decision.choice.clone(),
            rationale: decision.rationale.clone(),
            alternatives: decision.alternatives.clone(),
            nodes: decision.nodes.iter().filter_map(|id| self.name(id, refs)).collect(),
            supersedes: String::new(),
        }
    }

    /// Each section whole or not at all, since a designer may rewrite what it is shown.
    fn sections(&self) -> Vec<Written<draft::Section>> {
        let mut left = shown::SECTION_CHARS;
        let sections = self.graph.room().sections.iter().map(|section| {
            let rest = left.checked_sub(section.text.chars().count());
            left = rest.unwrap_or(left);
            let text = if rest.is_some() { section.text.as_str() } else { TOO_LONG };
            let part = draft::Section { title: section.title.clone(), text: text.to_owned() };
            Written { part, by_person: section.plan_id.is_empty() }
        });
        sections.collect()
    }

    /// A listed component's ref, or else the label of whatever has this id.
    fn name(&self, id: &str, refs: &Listed) -> Option<String> {
        let label = match self.graph.get(id)? {
            Element::Component(index) => refs.get(&index).unwrap_or(&self.component(index).label),
            Element::Group(group) => &group.label,
            Element::Note(note) => &note.label,
            Element::Link(_) => return None,
        };
        Some(clip(label, chars::LABEL))
    }
}

#[cfg(test)]
mod tests {
    use charrette_proto::{
        design::v1::Section,
        diagram::v1::{Group, Node, Shape},
    };

    use super::*;
    use crate::{fixtures::room, room::Focus};

    fn note(label: String) -> Node {
        Node { id: label.clone(), label, shape: Shape::Text.into(), ..Default::default() }
    }

    #[test]
    fn components_get_refs_and_notes_do_not() {
        let mut room = room("API > DB");
        room.nodes.insert(0, note("Keep it cheap".into()));
        room.groups.push(Group { id: "g".into(), label: "VPC".into(), ..Default::default() });
        room.nodes[2].group = "g".into();

        let summary = RoomView::new(&room, &Focus::default()).summary();

        let db = &summary.components[1];
        assert_eq!((&*db.reference, &*db.name, &*db.group), ("ex-2", "DB", "VPC"));
        assert_eq!(db.connection_count, 1);
        assert_eq!(summary.connections[0].from, LinkEnd::Component("ex-1".into()));
        assert_eq!(summary.connections[0].to, LinkEnd::Component("ex-2".into()));
        assert_eq!(summary.notes, ["Keep it cheap"]);
    }

    #[test]
    fn a_capped_summary_begins_with_what_the_user_named_and_its_neighbours() {
        let links = (1..600).flat_map(|n| [1, 2].map(|step| format!("Job {n} > Job {}", n + step)));
        let mut room = room(&links.collect::<Vec<_>>().join(", "));
        room.nodes.extend((0..15).map(|n| note(format!("note {n}"))));
        let decisions =
            (0..45).map(|n| DecisionRecord { title: n.to_string(), ..Default::default() });
        room.decisions.extend(decisions);
        room.nodes.iter_mut().for_each(|node| node.responsibility = "Works".into());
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
        assert_eq!((summary.components.len(), summary.omitted_components), (300, 301));
        assert_eq!(summary.components.iter().filter(|c| c.responsibility == "Works").count(), 60);
        assert_eq!((summary.connections.len(), summary.omitted_connections), (597, 601));
        assert_eq!(summary.notes.len(), 10);
        assert_eq!((summary.decisions.len(), &*summary.decisions[0].title), (40, "5"));
    }

    #[test]
    fn the_document_is_shown_as_it_stands() {
        let mut room = room("API > DB");
        let step = |reply| FlowStep { edge: "e1".into(), reply, ..Default::default() };
        room.flows.push(Flow { steps: vec![step(false), step(true)], ..Default::default() });
        for status in [DecisionStatus::Superseded, DecisionStatus::Accepted] {
            let (status, nodes) = (status.into(), vec!["n2".into()]);
            room.decisions.push(DecisionRecord { status, nodes, ..Default::default() });
        }
        for length in [shown::SECTION_CHARS - 5, 6, 5] {
            let (text, plan_id) = ("x".repeat(length), "plan".into());
            room.sections.push(Section { text, plan_id, ..Default::default() });
        }

        let summary = RoomView::new(&room, &Focus::default()).summary();

        let steps = summary.flows[0].part.steps.iter().map(|step| (&*step.from, &*step.to));
        assert_eq!(steps.collect_vec(), [("ex-1", "ex-2"), ("ex-2", "ex-1")]);
        assert_eq!((summary.flows[0].by_person, summary.sections[0].by_person), (true, false));
        assert_eq!(summary.decisions.iter().map(|it| &it.nodes).collect_vec(), [&["ex-2"]]);
        let texts = summary.sections[1..].iter().map(|section| &*section.part.text);
        assert_eq!(texts.collect_vec(), [TOO_LONG, "xxxxx"]);
    }
}
