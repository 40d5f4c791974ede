//! Checks the components that a plan adds.

use charrette_diagram::names::key;
use charrette_proto::{design::v1::Component, diagram::v1::Role};

use super::{
    Problem,
    working::{Part, Working},
};
use crate::{designer::draft, limits::chars};

impl Working<'_> {
    pub fn add_components(&mut self, components: &[draft::Component]) {
        for component in components {
            let name = self.label(&component.name);
            if name.is_empty() {
                self.problems.push(Problem::Nameless);
                continue;
            }
            // The name as written finds a label that is too long to be a planned name.
            let part = match self.holder_of(&component.name).or_else(|| self.holder_of(&name)) {
                Some(part) => self.fold_into(part),
                None => self.add(component, name.clone()),
            };
            self.names.insert(key(&component.name), part);
            self.names.insert(key(&name), part);
            self.claim_id(component.id.trim(), part);
        }
    }

    fn fold_into(&mut self, part: Part) -> Part {
        let name = self.name(part);
        self.problems.push(match part {
            Part::Existing(_) => Problem::AlreadyOnCanvas { name },
            Part::New(_) => Problem::DuplicateName { name },
        });
        part
    }

    fn add(&mut self, component: &draft::Component, name: String) -> Part {
        self.components.push(Component {
            id: self.stored_id(component.id.trim()),
            name,
            role: Role::from(component.role).into(),
            kicker: self.label(&component.kicker),
            responsibility: self.room.refs.line(&component.responsibility, chars::SENTENCE),
            group: self.group(&component.group),
        });
        Part::New(self.components.len() - 1)
    }

    /// Lets ends name `part` by `id`, unless an earlier component or a ref has it.
    fn claim_id(&mut self, id: &str, part: Part) {
        let existing = || self.room.refs.resolve(id).map(Part::Existing);
        match self.ids.get(id).copied().or_else(existing) {
            Some(holder) if holder != part => {
                let name = self.name(part);
                self.problems.push(Problem::DuplicateId { id: id.to_owned(), name });
            }
            None if !id.is_empty() => drop(self.ids.insert(id.to_owned(), part)),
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
