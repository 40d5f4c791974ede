//! The fields in which two versions of an element differ.

use std::collections::HashSet;

use charrette_catalogue::kind_of;
use charrette_diagram::change::{fill_edge, fill_node};
use charrette_diagram::document::is_accepted;
use charrette_diagram::{count, look};
use charrette_proto::canvas::v1::FieldChange;
use charrette_proto::design::v1::{DecisionRecord, Flow, FlowStep, Section};
use charrette_proto::diagram::v1::{Edge, Group, Node, Role, Shape};

use crate::labels::Labels;
use crate::matching::Matching;

/// What it takes to compare fields that name other elements.
pub struct Comparison<'a> {
    pub matching: &'a Matching<'a>,
    pub old: &'a Labels<'a>,
    pub new: &'a Labels<'a>,
}

impl Comparison<'_> {
    pub fn nodes(&self, old: &Node, new: &Node) -> Vec<FieldChange> {
        let [mut old, mut new] = [old.clone(), new.clone()];
        [&mut old, &mut new].into_iter().for_each(fill_node);
        let Node {
            label,
            kind: _,
            technology,
            replicas: _,
            responsibility,
            group,
            kicker,
            role: _,
            shape: _,
            id: _,
            origin: _,
            x: _,
            y: _,
            width: _,
            height: _,
        } = &new;
        let mut fields = Fields::default();
        fields.text("label", &old.label, label);
        fields.shown("kind", [&old, &new], |it| kind_of(it.kind()).map(|kind| kind.id.clone()));
        fields.text("technology", &old.technology, technology);
        fields.shown("replicas", [&old, &new], |it| it.replicas.map(|it| it.to_string()));
        fields.text("responsibility", &old.responsibility, responsibility);
        self.reference(&mut fields, "group", &old.group, group);

        // A look that only followed the kind or the technology is not a second change.
        let follows = |is_default: fn(&Node) -> bool| {
            (old.kind, &old.technology) != (new.kind, technology)
                && is_default(&old)
                && is_default(&new)
        };
        if !follows(|it| it.kicker == look::default_kicker(it)) {
            fields.text("kicker", &old.kicker, kicker);
        }
        if !follows(|it| {
            it.role() == look::role_of(&Node { role: Role::Unspecified.into(), ..it.clone() })
        }) {
            fields.shown("role", [&old, &new], |it| word(it.role().as_str_name()));
        }
        if !follows(|it| {
            it.shape() == look::shape_of(&Node { shape: Shape::Unspecified.into(), ..it.clone() })
        }) {
            fields.shown("shape", [&old, &new], |it| word(it.shape().as_str_name()));
        }
        fields.0
    }

    pub fn edges(&self, old: &Edge, new: &Edge) -> Vec<FieldChange> {
        let [mut old, mut new] = [old.clone(), new.clone()];
        [&mut old, &mut new].into_iter().for_each(fill_edge);
        let Edge {
            source,
            target,
            label,
            delivery: _,
            arrow: _,
            id: _,
            origin: _,
            source_side: _,
            target_side: _,
            points: _,
            label_box: _,
        } = &new;
        let mut fields = Fields::default();
        self.reference(&mut fields, "source", &old.source, source);
        self.reference(&mut fields, "target", &old.target, target);
        fields.text("label", &old.label, label);
        fields.shown("delivery", [&old, &new], |it| word(it.delivery().as_str_name()));
        fields.shown("arrow", [&old, &new], |it| word(it.arrow().as_str_name()));
        fields.0
    }

    pub fn groups(&self, old: &Group, new: &Group) -> Vec<FieldChange> {
        let Group { label, parent, id: _, x: _, y: _, width: _, height: _ } = new;
        let mut fields = Fields::default();
        fields.text("label", &old.label, label);
        self.reference(&mut fields, "parent", &old.parent, parent);
        fields.0
    }

    pub fn flows(&self, old: &Flow, new: &Flow) -> Vec<FieldChange> {
        let Flow { title, per_second: _, steps, id: _, plan_id: _ } = new;
        let mut fields = Fields::default();
        fields.text("title", &old.title, title);
        fields.shown("perSecond", [old, new], |it| it.per_second.map(|it| it.to_string()));
        let is_same = |(old, new): (&FlowStep, &FlowStep)| {
            self.is_same(&old.edge, &new.edge)
                && *old == FlowStep { edge: old.edge.clone(), ..new.clone() }
        };
        if old.steps.len() != steps.len() || !old.steps.iter().zip(steps).all(is_same) {
            fields.push("steps", count(old.steps.len(), "step"), count(steps.len(), "step"));
        }
        fields.0
    }

    pub fn decisions(&self, old: &DecisionRecord, new: &DecisionRecord) -> Vec<FieldChange> {
        let DecisionRecord { title, choice, rationale, alternatives, nodes, .. } = new;
        let mut fields = Fields::default();
        fields.text("title", &old.title, title);
        fields.text("choice", &old.choice, choice);
        fields.text("rationale", &old.rationale, rationale);
        fields.text("alternatives", &old.alternatives.join("; "), &alternatives.join("; "));
        let status = |it| Some(if is_accepted(it) { "accepted" } else { "superseded" }.to_owned());
        fields.shown("status", [old, new], status);
        let before: HashSet<_> = old.nodes.iter().map(|id| Some(id.as_str())).collect();
        if before != nodes.iter().map(|id| self.matching.old_id(id)).collect() {
            let [before, after] = [&old.nodes, nodes].map(|ids| count(ids.len(), "component"));
            fields.push("nodes", before, after);
        }
        fields.0
    }

    fn reference(&self, fields: &mut Fields, field: &str, old_id: &str, new_id: &str) {
        if !self.is_same(old_id, new_id) {
            fields.push(field, self.old.get(old_id), self.new.get(new_id));
        }
    }

    fn is_same(&self, old_id: &str, new_id: &str) -> bool {
        if new_id.is_empty() {
            old_id.is_empty()
        } else {
            self.matching.old_id(new_id) == Some(old_id)
        }
    }
}

pub fn sections(old: &Section, new: &Section) -> Vec<FieldChange> {
    let Section { title, text, id: _, plan_id: _ } = new;
    let mut fields = Fields::default();
    fields.text("title", &old.title, title);
    fields.text("text", &old.text, text);
    fields.0
}

#[derive(Default)]
struct Fields(Vec<FieldChange>);

impl Fields {
    fn push(&mut self, field: &str, before: String, after: String) {
        self.0.push(FieldChange { field: field.to_owned(), before, after });
    }

    fn text(&mut self, field: &str, before: &str, after: &str) {
        if before != after {
            self.push(field, before.to_owned(), after.to_owned());
        }
    }

    fn shown<T>(&mut self, field: &str, versions: [T; 2], show: impl Fn(T) -> Option<String>) {
        let [before, after] = versions.map(|it| show(it).unwrap_or_default());
        self.text(field, &before, &after);
    }
}

/// `DELIVERY_ASYNC` as "async".
pub fn word(value: &str) -> Option<String> {
    value.split_once('_').map(|(_, word)| word.to_ascii_lowercase())
}
