//! The edits that change one field of a component or a link, and move nothing.

use charrette_catalogue as catalogue;
use charrette_diagram::{
    graph::{is_async, joins, leads},
    names::key,
    quote,
};
use charrette_proto::{
    design::v1::edit::{self, Action},
    diagram::v1::{Node, Role},
};
use itertools::Itertools;

use super::{ComponentIndex, EditFault, TypedEdit, Validation};
use crate::{designer::draft, limits::chars, rules::check::components::kind_named};

const ARROWS: [&str; 2] = ["->", "→"];

impl Validation<'_> {
    /// A target's name on the canvas, and its node as earlier edits have left it.
    fn current(&self, target: usize) -> Result<(String, Node), EditFault> {
        let before = self.room.component(target);
        let node = self.drawing.node(&before.id).ok_or(EditFault::Conflict)?;
        Ok((before.label.clone(), node.clone()))
    }

    pub(super) fn restyle(&self, target: usize, value: &str) -> TypedEdit {
        let (name, node) = self.current(target)?;
        let role = draft::Role::from_word(value).ok_or(EditFault::UnknownRole)?;
        let restyle = Action::Restyle(edit::Restyle { role: Role::from(role).into() });
        let description = format!("Change the role of {name} to {}", role.word());
        Ok((role != node.role().into()).then_some((restyle, description)))
    }

    pub(super) fn set_kind(&self, target: usize, value: &str) -> TypedEdit {
        let (name, node) = self.current(target)?;
        let kind = kind_named(value).or_else(|| catalogue::kind_of_kicker(value));
        let kind = kind.ok_or(EditFault::UnknownKind)?;
        let action = Action::Kind(edit::SetKind { kind: kind.to_proto().into() });
        let description = format!("Change the kind of {name} to {}", kind.id.replace('-', " "));
        Ok((kind.to_proto() != node.kind()).then_some((action, description)))
    }

    pub(super) fn set_technology(&mut self, target: usize, value: &str) -> TypedEdit {
        let (name, node) = self.current(target)?;
        let technology = self.label(value);
        let description = match (node.technology.as_str(), technology.as_str()) {
            (old, new) if old == new || old == value => return Ok(None),
            (_, "") => format!("Clear the technology of {name}"),
            ("", new) => format!("Set the technology of {name} to {new}"),
            (old, new) => format!("Change the technology of {name} from {old} to {new}"),
        };
        Ok(Some((Action::Technology(edit::SetTechnology { technology }), description)))
    }

    pub(super) fn set_responsibility(&mut self, target: usize, value: &str) -> TypedEdit {
        let (name, node) = self.current(target)?;
        let responsibility = self.line(value, chars::SENTENCE);
        if responsibility == node.responsibility {
            return Ok(None);
        } else if responsibility.is_empty() {
            return Err(EditFault::NoValue);
        }
        let description = format!("Describe {name} as “{responsibility}”");
        Ok(Some((Action::Describe(edit::Describe { responsibility }), description)))
    }

    pub(super) fn set_replicas(&self, target: usize, value: &str) -> TypedEdit {
        let (name, node) = self.current(target)?;
        let count: u32 = match key(value).as_str() {
            "" | "unknown" => 0,
            _ => value.trim().trim_matches(['x', '×']).parse().or(Err(EditFault::NotACount))?,
        };
        let description = match count {
            0 => format!("Clear the number of replicas of {name}"),
            1 => format!("Run 1 replica of {name}"),
            _ => format!("Run {count} replicas of {name}"),
        };
        let replicas = (count > 0).then_some(count);
        let action = Action::Replicas(edit::SetReplicas { replicas });
        Ok((replicas != node.replicas).then_some((action, description)))
    }

    pub(super) fn relabel(&mut self, place: usize, edit: &draft::Edit) -> Result<(), EditFault> {
        let (one, other) = self.link_ends(&edit.target)?;
        self.present(one).and(self.present(other))?;
        let id = |index: usize| &self.room.component(index).id;
        let label_of = |from: usize, to: usize| {
            let mut edges = self.drawing.edges().filter(|edge| edge.source == *id(from));
            let edge = edges.find(|edge| leads(edge, id(from), id(to)))?;
            Some((from, to, edge.label.clone()))
        };
        let link = label_of(one, other).or_else(|| label_of(other, one));
        let (from, to, old) = link.ok_or_else(|| {
            let mut earlier = self.room.graph.links_of(one);
            match earlier.any(|link| joins(link.edge, id(one), id(other))) {
                true => EditFault::Disconnected,
                false => EditFault::NotConnected,
            }
        })?;

        let label = self.label(&edit.value);
        if label == old {
            return Ok(());
        }
        let parallel = self.drawing.edges().filter(|edge| leads(edge, id(from), id(to)));
        let which = match parallel.map(is_async).dedup().collect_vec()[..] {
            [true, _, ..] => "async ",
            [false, _, ..] => "sync ",
            _ => "",
        };
        let link = format!("the {which}link from {} to {}", self.present(from)?, self.present(to)?);
        let description = match label.as_str() {
            "" => format!("Clear the label of {link}"),
            label => format!("Label {link} {}", quote(label)),
        };
        let to = Some(self.end(ComponentIndex::Existing(to)));
        self.accept(place, from, Action::Relabel(edit::Relabel { to, label }), description)
    }

    /// The two components of "A -> B". A name may itself hold an arrow, so each one is tried.
    fn link_ends(&self, text: &str) -> Result<(usize, usize), EditFault> {
        let arrows = ARROWS.iter().flat_map(|arrow| text.match_indices(arrow).take(4));
        let mut splits =
            arrows.map(|(at, arrow)| (&text[..at], &text[at + arrow.len()..])).peekable();
        splits.peek().ok_or(EditFault::NotALink)?;
        let ends = splits.find_map(|(from, to)| self.target(from).zip(self.target(to)));
        ends.ok_or(EditFault::UnknownTarget)
    }
}
