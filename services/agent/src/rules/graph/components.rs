//! Checks the components that a plan adds.

use charrette_diagram::{change::NotDrawn, names::key};
use charrette_proto::{design::v1::Component, diagram::v1::Role};

use super::{
    Problem,
    validation::{ComponentIndex, Validation},
};
use crate::{designer::draft, limits::chars};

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
                Some(index) => self.fold_into(index),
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

    fn fold_into(&mut self, index: ComponentIndex) -> ComponentIndex {
        let name = self.name(index);
        self.problems.push(match index {
            ComponentIndex::Existing(_) => Problem::AlreadyOnCanvas { name },
            ComponentIndex::New(_) => Problem::DuplicateName { name },
        });
        index
    }

    fn add(
        &mut self,
        component: &draft::Component,
        name: String,
    ) -> Result<ComponentIndex, NotDrawn> {
        let component = Component {
            id: self.stored_id(component.id.trim()),
            name,
            role: Role::from(component.role).into(),
            kicker: self.label(&component.kicker),
            responsibility: self.room.refs.line(&component.responsibility, chars::SENTENCE),
            group: self.group(&component.group),
        };
        self.node_ids.push(self.drawing.add_component(&component)?);
        self.components.push(component);
        Ok(ComponentIndex::New(self.components.len() - 1))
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
        let is_free = |id: &str| self.components.iter().all(|component| component.id != id);
        let is_slug = (1..=chars::LABEL).contains(&drafted.len())
            && drafted.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
            && !self.room.refs.occur_in(drafted);
        if is_slug && is_free(drafted) {
            return drafted.to_owned();
        }
        let mut numbered = (self.components.len() + 1..).map(|n| format!("component-{n}"));
        numbered.find(|id| is_free(id)).unwrap_or_default()
    }
}
