//! Follows instructions that add links.

use charrette_designer::{
    draft::{Delivery, Role},
    text::clip,
};

use super::Composer;
use crate::{
    ids,
    instruction::{Hop, without_article},
    lexicon::type_named,
    sketch::Id,
    words::stems,
};

impl Composer {
    pub(super) fn connect(&mut self, Hop { from, to, label, delivery, literal }: Hop<'_>) {
        let Some((from, to)) = self.end(from, literal).zip(self.end(to, literal)) else { return };
        let (usual, usual_delivery) = self.usual_link(from, to);
        let has_own_label = !label.is_empty();
        let label = clip(if label.is_empty() { usual } else { label }, 40);
        let delivery = if delivery == Delivery::Async { delivery } else { usual_delivery };
        if has_own_label {
            self.sketch.link_as_stated(from, to, &label, delivery);
        } else {
            self.sketch.link(from, to, &label, delivery);
        }
    }

    /// The component at one end of a link. It is created if the phrase can be its name.
    fn end(&mut self, phrase: &str, literal: bool) -> Option<Id> {
        let exact =
            self.sketch.named(phrase).or_else(|| self.sketch.named(without_article(phrase)));
        let is_meant = |id: Id| !literal || self.answers_to(id, phrase);
        if exact.is_some() {
            exact
        } else if self.find(phrase).first().is_some_and(is_meant) {
            self.find_likeliest(phrase)
        } else if literal || self.first_instructed == 0 || type_named(phrase, None).is_some() {
            Some(self.create(phrase, None))
        } else {
            self.find_one(phrase)
        }
    }

    /// Beside an arrow, only a name's last word may be loose: "users database" is the User DB, but
    /// "Mobile App" is not the Web App.
    fn answers_to(&self, id: Id, phrase: &str) -> bool {
        let name = stems(self.sketch.name(id));
        let mut qualifiers = stems(without_article(phrase)).into_iter().rev().skip(1);
        id < self.first_instructed && qualifiers.all(|stem| name.contains(&stem))
    }

    fn usual_link(&self, from: Id, to: Id) -> (&'static str, Delivery) {
        let (from, to) = (self.sketch.nodes[from].part_type, self.sketch.nodes[to].part_type);
        match (from.role(), to.role()) {
            (_, Role::Messaging) => ("publishes", Delivery::Async),
            (Role::Messaging, _) => ("delivers", Delivery::Async),
            _ if from.id() == ids::CACHE => ("on a miss", Delivery::Sync),
            _ if to.id() == ids::CACHE => ("cached reads", Delivery::Sync),
            _ if to.id() == ids::REPLICA && from.role() == Role::Data => {
                ("replicates", Delivery::Async)
            }
            (Role::Data, _) => ("feeds", Delivery::Sync),
            (_, Role::Data) => ("reads, writes", Delivery::Sync),
            (Role::Entry, _) if from.id() == ids::CLIENT => ("requests", Delivery::Sync),
            (Role::Entry, _) => ("routes", Delivery::Sync),
            _ => ("calls", Delivery::Sync),
        }
    }

    pub(super) fn join(&mut self, from: Id, to: Id) {
        let (label, delivery) = self.usual_link(from, to);
        self.sketch.link(from, to, label, delivery);
    }
}
