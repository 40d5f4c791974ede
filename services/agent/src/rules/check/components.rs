//! Checks the components that a plan adds.

use charrette_catalogue::{self as catalogue, Kind};
use charrette_diagram::{change::NotDrawn, limits::MAX_REPLICAS, names::key, quote, technology};
use charrette_proto::{design::v1::Component, diagram::v1::Role};

use super::{
    Problem,
    validation::{ComponentIndex, Validation},
};
use crate::{designer::draft, limits::chars};

/// The kind that `word` spells, in any case and with spaces, hyphens or underscores.
pub fn kind_named(word: &str) -> Option<&'static Kind> {
    let id = key(word).replace(' ', "-");
    catalogue::kind(id.strip_prefix("kind-").unwrap_or(&id))
}

impl Validation<'_> {
    pub fn add_components(&mut self, components: &[draft::Component]) {
        for component in components {
            let name = self.label(&component.name);
            if name.is_empty() {
                self.problems.push(Problem::Nameless);
                continue;
            }
            // Try the name as written first: a label on the canvas may be longer than `name` can be.
            let index = match self.holder_of(&component.name).or_else(|| self.holder_of(&name)) {
                Some(index) => self.fold_into(index, component),
                None => match self.add(component, name.clone()) {
                    Ok(index) => index,
                    Err(cause) => {
                        self.problems.push(Problem::NotDrawable { what: name, cause });
                        continue;
                    }
                },
            };
            self.names.insert(key(&component.name), index);
            self.names.insert(key(&name), index);
            self.claim_id(component.id.trim(), index);
        }
    }

    fn fold_into(&mut self, index: ComponentIndex, draft: &draft::Component) -> ComponentIndex {
        let name = self.name(index);
        self.problems.push(match index {
            ComponentIndex::Existing(_) => {
                Problem::AlreadyOnCanvas { name, ignored: self.differences(index, draft) }
            }
            ComponentIndex::New(_) => Problem::DuplicateName { name },
        });
        index
    }

    /// The fields that a draft gives, and in which the component on the canvas differs.
    fn differences(&self, index: ComponentIndex, draft: &draft::Component) -> Vec<&'static str> {
        let Some(node) = self.drawing.node(self.node_id(index)) else { return Vec::new() };
        let differs =
            |drafted: &str, own: &str| !key(drafted).is_empty() && key(drafted) != key(own);
        let own_kind = catalogue::infer_kind(node).map(Kind::to_proto);
        let own_technology = technology::of(node).unwrap_or_default();
        let fields = [
            ("kind", kind_named(&draft.kind).is_some_and(|it| Some(it.to_proto()) != own_kind)),
            (
                "technology",
                !draft.technology.trim().is_empty()
                    && !technology::same(&draft.technology, own_technology),
            ),
            ("replicas", draft.replicas > 0 && Some(draft.replicas) != node.replicas),
            ("responsibility", differs(&draft.responsibility, &node.responsibility)),
            ("group", differs(&draft.group, self.room.group_of(node))),
            ("role", draft.role.is_some_and(|role| role != node.role().into())),
            ("kicker", differs(&draft.kicker, &node.kicker)),
        ];
        fields.into_iter().filter_map(|(field, differs)| differs.then_some(field)).collect()
    }

    fn add(
        &mut self,
        component: &draft::Component,
        name: String,
    ) -> Result<ComponentIndex, NotDrawn> {
        let (technology, kicker) =
            (self.label(&component.technology), self.label(&component.kicker));
        let kind = self.kind(component, &name, &technology);
        let role = component.role.map(Role::from).or(kind.map(|kind| kind.role));
        let kicker = [&kicker, &technology]
            .into_iter()
            .chain(kind.map(|kind| &kind.kicker))
            .find(|text| !text.is_empty())
            .cloned()
            .unwrap_or_default();
        let replicas = Some(component.replicas).filter(|count| (1..=MAX_REPLICAS).contains(count));
        if component.replicas > MAX_REPLICAS {
            self.notes
                .push(format!("The replicas of {name} were left out: the most is {MAX_REPLICAS}."));
        }
        let component = Component {
            id: self.stored_id(component.id.trim()),
            name,
            kind: kind.map(Kind::to_proto).unwrap_or_default().into(),
            role: role.unwrap_or(Role::Compute).into(),
            kicker,
            technology,
            replicas,
            responsibility: self.line(&component.responsibility, chars::SENTENCE),
            group: self.group(&component.group),
        };
        self.node_ids.push(self.drawing.add_component(&component)?);
        self.plan.components.push(component);
        Ok(ComponentIndex::New(self.plan.components.len() - 1))
    }

    /// The kind that was written, or else the one that the component's other words suggest.
    fn kind(
        &mut self,
        component: &draft::Component,
        name: &str,
        technology: &str,
    ) -> Option<&'static Kind> {
        let word = self.room.refs.line(&component.kind, chars::LABEL);
        // A role or a kicker with no kind says how to draw it, and a guess must not override that.
        if word.is_empty() && (component.role.is_some() || !component.kicker.trim().is_empty()) {
            return None;
        }
        let kind = kind_named(&word)
            .or_else(|| catalogue::kind_of_technology(technology))
            .or_else(|| catalogue::kind_of_kicker(&word))
            .or_else(|| catalogue::kind_of_label(name));
        if kind.is_none() && !word.is_empty() {
            self.notes.push(format!("{name} has no kind, since {} is not one.", quote(&word)));
        }
        kind
    }

    /// Lets ends name `index` by `id`, unless an earlier component or a ref has it.
    fn claim_id(&mut self, id: &str, index: ComponentIndex) {
        let existing = || self.room.refs.resolve(id).map(ComponentIndex::Existing);
        match self.ids.get(id).copied().or_else(existing) {
            Some(holder) if holder != index => {
                let name = self.name(index);
                self.problems.push(Problem::DuplicateId { id: id.to_owned(), name });
            }
            None if !id.is_empty() => drop(self.ids.insert(id.to_owned(), index)),
            Some(_) | None => {}
        }
    }

    /// The drafted id if it is a free, plain slug, so that revisions keep it; else a new one.
    fn stored_id(&self, drafted: &str) -> String {
        let is_free = |id: &str| self.plan.components.iter().all(|component| component.id != id);
        let is_slug = (1..=chars::LABEL).contains(&drafted.len())
            && drafted.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
            && !self.room.refs.occur_in(drafted);
        if is_slug && is_free(drafted) {
            return drafted.to_owned();
        }
        let mut numbered = (self.plan.components.len() + 1..).map(|n| format!("component-{n}"));
        numbered.find(|id| is_free(id)).unwrap_or_default()
    }
}
