//! What a description asks for.

use std::ops::Range;

use charrette_catalogue::Technology;

use super::{
    archetype::Evidence,
    domain::Domain,
    head::{head, is_brand, is_wish},
    lexicon::{Concept, Mention, mentions},
    library::{PartType, Pattern, VOCABULARY},
    scale::{Figure, figures},
    words::{Gap, Word, stems, stretch, words},
};

/// In words. With no design yet, a text this long is taken to describe one.
const LONG_ENOUGH: usize = 10;

#[derive(Default)]
pub(super) struct Reading {
    /// The product that the text is surely of, or a style if it names nothing else.
    pub archetype: Option<&'static Pattern>,
    /// Without an archetype, those that it may be of, the likeliest first.
    pub nearest: Vec<&'static Pattern>,
    pub style: Option<&'static Pattern>,
    /// What the text calls the product.
    pub head: String,
    /// The capabilities and types asked for, in order.
    pub wanted: Vec<Concept>,
    pub unwanted: Vec<Concept>,
    pub technologies: Vec<Choice>,
    pub figures: Vec<Figure>,
    pub domain: Domain,
    /// The text speaks of building something, whether or not the library knows it.
    pub describes_product: bool,
    /// The text asks for something in place of what is there.
    pub substitutes: bool,
    /// The text asks for a whole system, rather than referring to one.
    pub names_system: bool,
    /// The places of the head's words, and of those that name something asked for or ruled out.
    pub head_span: Range<usize>,
    pub recorded: Vec<Range<usize>>,
    /// The stems of the user's own words around each concept, which hint at where it belongs.
    surroundings: Vec<(Concept, Vec<String>)>,
}

/// A technology that the user named.
pub(super) struct Choice {
    pub technology: &'static Technology,
    pub part_type: &'static PartType,
    /// The stems of what it is for: "catalogue" in "MongoDB for the library".
    pub purpose: Vec<String>,
}

impl Reading {
    /// Reads a text that is about a design that there is.
    pub fn of(text: &str) -> Self {
        Self::new(text, false)
    }

    /// `is_first` says that there is no design yet, so that the head names a product, not a feature.
    pub fn new(text: &str, is_first: bool) -> Self {
        let words = words(text);
        let mut mentions = mentions(&words);
        let head = head(&words, &mentions);
        let product = if is_first { head.clone() } else { 0..0 };
        mentions.retain(|it| !has_other_sense(it, &words, &product));

        let domain = Domain::of(&words, &mentions, head.clone());
        let figures = figures(text, &words);
        let evidence =
            Evidence { words: &words, mentions: &mentions, figures: &figures, head: head.clone() };
        // A style's own parts are examples, which the user's nouns take the place of.
        let is_bare = domain.subject.is_none()
            && domain.entities.is_empty()
            && !words
                .get(head.end)
                .is_some_and(|word| word.is_any(&["for", "that", "where", "to"]));
        let archetype = evidence.archetype().or(evidence.style().filter(|_| is_bare));
        let nearest = if archetype.is_none() { evidence.nearest() } else { Vec::new() };
        let is_described = words.len() >= LONG_ENOUGH
            || domain.subject.is_some()
                && (words[0].is_any(&["a", "an", "something"])
                    || words
                        .get(head.end)
                        .is_some_and(|it| it.is_any(&["for", "with", "that", "where"])));
        let is_wished = |at: usize| {
            is_wish(&words, at)
                || words[at].is_in(&VOCABULARY.products)
                || words[at].lower == "idea"
        };
        let mut reading = Self {
            archetype,
            style: evidence.style(),
            head: stretch(text, &words[head.clone()]).to_owned(),
            names_system: asks_for_whole_system(&evidence, archetype, &domain),
            figures,
            describes_product: is_described
                || archetype.is_some()
                || !nearest.is_empty()
                || (0..words.len()).any(is_wished),
            substitutes: words.iter().any(|word| {
                word.is_any(&["use", "switch", "instead", "migrate", "change", "prefer", "rather"])
            }),
            nearest,
            domain,
            head_span: head,
            ..Self::default()
        };
        // A product that is a registry, is like Kafka or is "GitHub for CAD" needs none added to it.
        let technologies =
            mentions.iter().filter(|it| matches!(it.concept, Concept::Technology(..)));
        let is_compared = technologies.count() == 1 && is_brand(&words, &product);
        let is_product = |it: &Mention| match it.concept {
            Concept::Type(_) => product.contains(&it.span.start),
            Concept::Technology(..) if is_compared && it.span == product => true,
            // In "a marketplace for Terraform modules", it is the subject matter.
            Concept::Technology(..) if !product.is_empty() && it.span.start == product.end + 1 => {
                words[product.end].is_any(&["like", "for"])
            }
            _ => is_first && it.span.start == product.end + 1 && words[product.end].lower == "like",
        };
        for mention in mentions.iter().filter(|it| !is_product(it)) {
            reading.record(mention, &words, &mentions);
        }
        reading
    }

    /// The largest figure for load.
    pub fn scale(&self) -> Option<&Figure> {
        self.figures.iter().rev().max_by(|a, b| a.size().total_cmp(&b.size()))
    }

    /// Records a mention. A later one overrides an earlier, as an answer does the request.
    fn record(&mut self, mention: &Mention, words: &[Word<'_>], mentions: &[Mention]) {
        let concept = mention.concept;
        if matches!(concept, Concept::Archetype(_) | Concept::Noun(_)) {
            return;
        }
        self.recorded.push(mention.span.clone());
        if self.surroundings.iter().all(|(known, _)| *known != concept) {
            self.surroundings.push((concept, surroundings(words, mention)));
        }
        self.unwanted.retain(|other| *other != concept);
        if mention.negated {
            self.wanted.retain(|other| *other != concept);
            self.technologies
                .retain(|it| Concept::Technology(it.part_type, it.technology) != concept);
            self.unwanted.push(concept);
        } else if let Concept::Technology(part_type, technology) = concept {
            if self.technologies.iter().all(|choice| choice.technology != technology) {
                self.technologies.push(choice(part_type, technology, mention, words, mentions));
            }
        } else if !self.wanted.contains(&concept) {
            self.wanted.push(concept);
        }
    }

    pub fn near(&self, concept: Concept) -> &[String] {
        self.surroundings.iter().find(|(known, _)| *known == concept).map_or(&[], |(_, near)| near)
    }

    /// Whether the text asks for anything that could change a design.
    pub fn asks_for_anything(&self) -> bool {
        !self.wanted.is_empty()
            || !self.unwanted.is_empty()
            || !self.technologies.is_empty()
            || !self.figures.is_empty()
    }

    /// How much the text says beyond the kind of product.
    pub fn details(&self) -> usize {
        let own = |concept: &&Concept| match (concept, self.archetype) {
            (Concept::Capability(capability), Some(archetype)) => capability.id == archetype.id,
            _ => false,
        };
        let entities = if self.archetype.is_none() { self.domain.entities.len() } else { 0 };
        self.wanted.iter().filter(|concept| !own(concept)).count()
            + self.unwanted.len()
            + self.technologies.len()
            + entities
            + usize::from(self.scale().is_some())
    }
}

fn surroundings(words: &[Word<'_>], mention: &Mention) -> Vec<String> {
    let is_break = |word: &Word<'_>| word.is_any(&["and", "or", "with"]);
    let after = words[mention.span.end..].iter().take(4);
    let after = after.take_while(|word| word.gap == Gap::Space && !is_break(word));
    let before =
        words[..mention.span.start].last().filter(|_| words[mention.span.start].gap == Gap::Space);
    after.chain(before).map(|word| word.stem.clone()).collect()
}

/// Whether an ambiguous word for a capability means something else here: it is part of the user's
/// own phrase ("code review"), a verb ("review it"), or what the product is.
fn has_other_sense(mention: &Mention, words: &[Word<'_>], product: &Range<usize>) -> bool {
    let Concept::Capability(capability) = mention.concept else { return false };
    let Range { start, end } = mention.span;
    let is_foreign = |word: &Word<'_>| {
        let own = capability.hints.iter().chain(&*capability.terms).chain(&*capability.ambiguous);
        !word.is_ordinary()
            && !word.is_in(&VOCABULARY.people)
            && !own.flat_map(|it| stems(it)).any(|stem| stem == word.stem)
    };
    let before = (words[start].gap == Gap::Space).then(|| &words[start - 1]);
    let after = words.get(end).filter(|word| word.gap == Gap::Space);
    mention.is_one_of(&capability.ambiguous, words)
        && (product.contains(&start)
            || before.into_iter().chain(after).any(is_foreign)
            || after.is_some_and(|word| word.is_article() || word.is_any(&["it", "this", "them"])))
}

/// Tells "a chat app" and "design Twitter" from "the shop" and "a chat service".
fn asks_for_whole_system(
    evidence: &Evidence<'_>,
    archetype: Option<&Pattern>,
    domain: &Domain,
) -> bool {
    let Evidence { words, mentions, head, .. } = evidence;
    let opens = |any: &[&str]| words[..head.start].iter().rev().take(2).any(|it| it.is_any(any));
    let is_whole = words[head.clone()]
        .last()
        .is_some_and(|word| word.is_in(&VOCABULARY.products) && !word.is_any(&["service", "api"]));
    if archetype.is_none() {
        return is_whole && domain.subject.is_some() && opens(&["build", "design"]);
    }
    let is_feature = |it: &Mention| {
        it.span.end == head.end && matches!(it.concept, Concept::Capability(_) | Concept::Type(_))
    };
    opens(&["a", "an", "build", "design", "create", "like"])
        && (is_whole || !mentions.iter().any(is_feature))
}

fn choice(
    usual: &'static PartType,
    technology: &'static Technology,
    mention: &Mention,
    words: &[Word<'_>],
    mentions: &[Mention],
) -> Choice {
    let end = mention.span.end;
    let rest = words[end..].iter().take(4);
    let rest: Vec<_> = rest
        .take_while(|word| word.gap == Gap::Space && !word.is_any(&["and", "with", "but"]))
        .collect();
    let explained = rest.first().is_some_and(|word| word.is_any(&["for", "as"]));
    let reach = end..end + if explained { rest.len() } else { rest.len().min(1) };
    // "Redis as the queue" and "a Postgres event store" put a store to another use.
    let stated = mentions.iter().find_map(|other| match other.concept {
        Concept::Type(part_type) if reach.contains(&other.span.start) => Some(part_type),
        _ => None,
    });

    let part_type =
        stated.filter(|part_type| part_type.holds_data() && usual.holds_data()).unwrap_or(usual);
    let purpose = rest.iter().filter(|word| explained && !word.is_in(&VOCABULARY.grammar));
    Choice { technology, part_type, purpose: purpose.map(|word| word.stem.clone()).collect() }
}
