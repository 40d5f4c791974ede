//! Which component a phrase means.

use charrette_catalogue::Technology;
use charrette_designer::draft::Role;
use itertools::Itertools;

use super::{Found, Id, Sketch};
use crate::{
    ids,
    instruction::without_article,
    lexicon::{Concept, concepts_in, mentions, technologies_in, type_named},
    library::{Pattern, VOCABULARY},
    words::{stems, words},
};

/// In words. A longer phrase is not taken for a name.
const LONGEST_PHRASE: usize = 12;

impl Sketch {
    /// Every word of the phrase must be in the component's name or say what type it is, so that
    /// "the users database" is the User DB. Of several, the one with least else in its name wins.
    pub fn find(&self, phrase: &str) -> Found {
        if let Some(id) = self.named(phrase).or_else(|| self.named(without_article(phrase))) {
            return Found::One(id);
        }
        let words = words(phrase);
        if words.len() > LONGEST_PHRASE {
            return Found::Nothing;
        }
        let mentions = mentions(&words);
        let filler = |at: &usize| {
            words[*at].is_any(&["component", "node", "box", "existing", "current", "old"])
                || (words[*at].lower.len() > 1 && words[*at].is_in(&VOCABULARY.grammar))
        };
        let wanted: Vec<_> = (0..words.len()).filter(|at| !filler(at)).collect();
        let fit = |id: Id| {
            let (node, name) = (&self.nodes[id], self.name_stems(id));
            let kicker = stems(&format!("{} {}", node.component.kicker, node.part_type.kicker()));
            let describes = |at: usize| {
                let mut here = mentions.iter().filter(|mention| mention.span.contains(&at));
                kicker.contains(&words[at].stem)
                    || here.any(|mention| match mention.concept {
                        Concept::Type(part_type) | Concept::Noun(part_type) => {
                            part_type == node.part_type
                                || (part_type.role() == node.part_type.role()
                                    && part_type.and_alike().contains(node.part_type))
                        }
                        Concept::Technology(_, technology) => self.uses(id, technology),
                        _ => false,
                    })
            };
            let is_named = |at: &&usize| {
                let word = &words[**at];
                // "Matchmaking" matches "Matchmaker".
                let doer = word.lower.strip_suffix("ing").map(|root| format!("{root}er"));
                name.contains(&word.stem) || doer.is_some_and(|doer| name.contains(&doer))
            };
            let (named, others): (Vec<&usize>, Vec<_>) = wanted.iter().partition(is_named);
            let extra = stems(self.bare_name(id)).len().saturating_sub(named.len());
            let fits = !wanted.is_empty() && others.into_iter().all(|&at| describes(at));
            // A type alone, as in "the database", is no reason to prefer a short name.
            let only_type = wanted.iter().all(|&at| describes(at));
            fits.then_some((
                id,
                if only_type { (0, 0) } else { (wanted.len() - named.len(), extra) },
            ))
        };
        let best = self.ids().filter_map(fit).min_set_by_key(|(_, distance)| *distance);
        match best[..] {
            [] => Found::Nothing,
            [(id, _)] => Found::One(id),
            _ => Found::Several(best.into_iter().map(|(id, _)| id).collect()),
        }
    }

    /// The components that already are what a phrase such as "a cache" asks for. The name must
    /// match too, since a rate limiter is also drawn as a cache. Compute components and clients
    /// never match: a design may need many.
    pub fn instances(&self, phrase: &str) -> Vec<Id> {
        let phrase = without_article(phrase);
        let (Some(part_type), wanted) = (type_named(phrase, None), stems(phrase)) else {
            return Vec::new();
        };
        let is_term = part_type
            .category
            .terms
            .iter()
            .chain([&part_type.category.id])
            .any(|term| stems(term) == wanted);
        let is_instance = |id: &Id| {
            let (name, concepts) = (self.name_stems(*id), concepts_in(self.name(*id)));
            wanted.iter().all(|stem| name.contains(stem))
                || (is_term
                    && concepts.iter().any(|concept| concept.part_type() == Some(part_type)))
        };
        let is_one_of_many = part_type.role() == Role::Compute || part_type.id() == ids::CLIENT;
        self.of_type(part_type).filter(|_| !is_one_of_many).filter(is_instance).collect()
    }

    /// The stems of the words that a component is known by: those of its name and its technology.
    fn name_stems(&self, id: Id) -> Vec<String> {
        stems(&format!("{} {}", self.name(id), self.nodes[id].component.technology))
    }

    /// Whether a component is built with the technology, or named after it.
    pub fn uses(&self, id: Id, technology: &'static Technology) -> bool {
        self.nodes[id].technologies().contains(&technology)
            || technologies_in(self.name(id)).contains(&technology)
    }

    /// The components whose names mention the concept.
    fn mentioning(&self, concept: Concept) -> Vec<Id> {
        self.ids().filter(|&id| concepts_in(self.name(id)).contains(&concept)).collect()
    }

    /// The components that provide a capability.
    pub fn providing(&self, capability: &'static Pattern) -> Vec<Id> {
        let main_part = capability.parts.first().and_then(|part| self.named(&part.name));
        let mentioning = self.mentioning(Concept::Capability(capability));
        main_part.into_iter().chain(mentioning).unique().collect()
    }
}
