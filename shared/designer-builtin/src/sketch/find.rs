//! Which component a phrase means.

use charrette_designer::draft::Role;
use itertools::Itertools;

use super::{Id, Sketch};
use crate::{
    instruction::without_article,
    lexicon::{Concept, concepts_in, kind_named, mentions},
    library::{Pattern, VOCABULARY},
    words::{stems, words},
};

/// In words. Nobody names a component with more.
const LONGEST_PHRASE: usize = 12;

pub(crate) enum Found {
    One(Id),
    Several(Vec<Id>),
    Nothing,
}

impl Found {
    pub fn first(&self) -> Option<Id> {
        match self {
            Self::One(id) => Some(*id),
            Self::Several(ids) => ids.first().copied(),
            Self::Nothing => None,
        }
    }
}

impl Sketch {
    /// Every word of the phrase must be in the component's name or say what kind it is, so that
    /// "the users database" is the User DB. Of several, the one with least else in its name wins.
    pub fn find(&self, phrase: &str) -> Found {
        if let Some(id) = self.named(phrase) {
            return Found::One(id);
        }
        let words = words(phrase);
        if words.len() > LONGEST_PHRASE {
            return Found::Nothing;
        }
        let mentions = mentions(&words);
        let filler = |at: &usize| {
            words[*at].is_any(&["component", "node", "box", "existing", "current", "old"])
                || words[*at].lower.len() > 1 && words[*at].is_in(&VOCABULARY.grammar)
        };
        let wanted: Vec<_> = (0..words.len()).filter(|at| !filler(at)).collect();
        let fit = |id: Id| {
            let (node, name) = (&self.nodes[id], stems(self.name(id)));
            let (kicker, concepts) = (stems(&node.component.kicker), concepts_in(self.name(id)));
            let describes = |at: usize| {
                let mut here = mentions.iter().filter(|mention| mention.span.contains(&at));
                kicker.contains(&words[at].stem)
                    || here.any(|mention| match mention.concept {
                        Concept::Kind(kind) | Concept::Noun(kind) => {
                            kind == node.kind
                                || kind.role == node.kind.role
                                    && kind.and_alike().contains(node.kind)
                        }
                        concept @ Concept::Technology(..) => concepts.contains(&concept),
                        _ => false,
                    })
            };
            let is_named = |at: &&usize| {
                let word = &words[**at];
                // What does the matchmaking is the Matchmaker.
                let doer = word.lower.strip_suffix("ing").map(|root| format!("{root}er"));
                name.contains(&word.stem) || doer.is_some_and(|doer| name.contains(&doer))
            };
            let (named, others): (Vec<&usize>, Vec<_>) = wanted.iter().partition(is_named);
            let extra = stems(self.bare_name(id)).len().saturating_sub(named.len());
            let fits = !wanted.is_empty() && others.into_iter().all(|&at| describes(at));
            // A kind alone, as in "the database", is no reason to prefer a short name.
            let only_kind = wanted.iter().all(|&at| describes(at));
            fits.then_some((
                id,
                if only_kind { (0, 0) } else { (wanted.len() - named.len(), extra) },
            ))
        };
        let best = self.ids().filter_map(fit).min_set_by_key(|(_, distance)| *distance);
        match best[..] {
            [] => Found::Nothing,
            [(id, _)] => Found::One(id),
            _ => Found::Several(best.into_iter().map(|(id, _)| id).collect()),
        }
    }

    /// The components that already are what a phrase such as "a cache" asks for. Their names must
    /// say so: a rate limiter is drawn as a cache, but is not what anyone means by one. One service
    /// or client is no stand-in for another.
    pub fn instances(&self, phrase: &str) -> Vec<Id> {
        let phrase = without_article(phrase);
        let (Some(kind), wanted) = (kind_named(phrase, None), stems(phrase)) else {
            return Vec::new();
        };
        let is_term = kind.terms.iter().chain([&kind.id]).any(|term| stems(term) == wanted);
        let is_instance = |id: &Id| {
            let (name, concepts) = (stems(self.name(*id)), concepts_in(self.name(*id)));
            wanted.iter().all(|stem| name.contains(stem))
                || is_term && concepts.iter().any(|concept| concept.kind() == Some(kind))
        };
        let is_one_of_many = kind.role == Role::Compute || kind.id == "client";
        self.of_kind(kind).filter(|_| !is_one_of_many).filter(is_instance).collect()
    }

    /// The components whose names mention the concept.
    pub fn mentioning(&self, concept: Concept) -> Vec<Id> {
        self.ids().filter(|&id| concepts_in(self.name(id)).contains(&concept)).collect()
    }

    /// The components that provide a capability.
    pub fn providing(&self, capability: &'static Pattern) -> Vec<Id> {
        let main_part = capability.parts.first().and_then(|part| self.named(&part.name));
        let mentioning = self.mentioning(Concept::Capability(capability));
        main_part.into_iter().chain(mentioning).unique().collect()
    }
}
