//! Draws a system that is described by its parts: those and no others.

use std::ops::Range;

use charrette_designer::draft::Role;
use itertools::Itertools;

use super::{Composer, MOST_INSTRUCTIONS};
use crate::{
    ids,
    lexicon::{Concept, Mention, mentions, technologies_in, type_named},
    library::{PartType, Trait, VOCABULARY, part_type},
    message::asks_for_advice,
    reading::Reading,
    sketch::{Id, technology_field},
    stated::{Phrase, Statement, Subjects, asks_for_new, is_aside, says_it_exists, statements},
    words::{Gap, Word, capitalised, stems, stretch, title_case, words},
};

/// With this many links stated, a text describes a system even if it does not say that it exists.
const ENOUGH_LINKS: usize = 3;
/// In words.
const LONGEST_NAME: usize = 4;

struct Reader<'a> {
    composer: Composer,
    text: &'a str,
    words: &'a [Word<'a>],
    mentions: &'a [Mention],
    /// What "it" refers to.
    latest: Option<Id>,
    /// Something was taken for a part only because of its place in a sentence.
    has_untyped: bool,
    /// The parts that stand only if a link is stated for them, with their words.
    doubtful: Vec<(Id, Phrase)>,
}

impl Composer {
    /// Plans the system, if the text describes one. Returns whether it does.
    pub(super) fn draw_existing(&mut self, text: &str, reading: &Reading) -> bool {
        let words = words(text);
        let exists = says_it_exists(&words);
        if !exists && (asks_for_new(&words) || reading.archetype.is_some()) {
            return false;
        }
        let mentions = mentions(&words);
        let mut reader = Reader {
            composer: self.clone(),
            text,
            words: &words,
            mentions: &mentions,
            latest: None,
            has_untyped: false,
            doubtful: Vec::new(),
        };
        let (mut subjects, mut objects) = (Vec::new(), Vec::new());
        for statement in statements(&words, &mentions).iter().take(MOST_INSTRUCTIONS) {
            let before = reader.composer.clone();
            (subjects, objects) = reader.follow(statement, subjects, &objects);
            if !reader.composer.sketch.fits() {
                reader.doubtful.retain(|(id, _)| *id < before.sketch.nodes.len());
                (reader.composer, reader.latest) = (before, None);
                let left_out = statement.objects.iter().map(|it| stretch(text, &words[it.clone()]));
                reader.composer.left_out.extend(left_out.map(str::to_owned));
                (subjects, objects) = (Vec::new(), Vec::new());
            }
        }
        for (id, piece) in &reader.doubtful {
            if reader.composer.sketch.degree(*id) == 0 {
                reader.composer.sketch.remove(*id);
                reader.composer.used.retain(|it| it != piece);
            }
        }
        let sketch = &reader.composer.sketch;
        let built =
            sketch.ids().filter(|&id| !sketch.nodes[id].component.technology.is_empty()).count();
        let names_product =
            self::words(&reading.head).iter().any(|it| it.is_in(&VOCABULARY.products));
        let is_linked = sketch.links.len() >= ENOUGH_LINKS;
        let is_system = match exists {
            true if asks_for_new(&words) => is_linked,
            // A problem gets what was recognised, however little, and no design that is made up.
            true if asks_for_advice(text) => true,
            true => is_linked || built >= 2 || sketch.ids().count() >= 3,
            false if is_linked => built >= 2 || !reader.has_untyped,
            false => built >= 4 && !sketch.links.is_empty() && !names_product,
        };
        if is_system {
            *self = reader.composer;
            self.name_existing(
                text,
                &words,
                reading.domain.subject.as_deref().filter(|_| !exists && names_product),
            );
        }
        is_system
    }

    /// "Our billing system" is the title, which uses up the clause that it ends.
    fn name_existing(&mut self, text: &str, words: &[Word<'_>], subject: Option<&str>) {
        let length = words.iter().skip(1).take_while(|word| word.gap == Gap::Space).count() + 1;
        let own = words[..length].iter().position(|word| word.is_any(&["our", "my"]));
        let name = own.map(|at| &words[at + 1..length]).filter(|it| it.len() <= LONGEST_NAME);
        self.used.extend(name.map(|_| 0..length));
        let name = name.map(|name| capitalised(stretch(text, name)));
        let subject = subject.map(|it| format!("{it} system"));
        self.sketch.title = name.or(subject).unwrap_or("Existing system".into());
    }
}

impl Reader<'_> {
    /// Draws a statement, given the subjects and objects of the one before, and returns its own.
    fn follow(
        &mut self,
        statement: &Statement,
        subjects: Vec<Id>,
        objects: &[Id],
    ) -> (Vec<Id>, Vec<Id>) {
        let verb = statement.verb.map(|at| &self.words[at]);
        let is_about_it = |phrases: &[Phrase]| {
            phrases.iter().any(|it| self.words[it.start].is_any(&["it", "they"]))
        };
        let is_all = |it: &Phrase| it.len() == 1 && self.words[it.start].is_any(&["all", "both"]);
        // "The API uses MySQL. It calls Stripe" goes on about the API. After a client, it moves on.
        let goes_on =
            matches!(subjects[..], [id] if self.composer.sketch.nodes[id].role() != Role::Entry);
        let subjects = match &statement.subjects {
            Subjects::Named(phrases) if is_about_it(phrases) && goes_on => subjects,
            Subjects::Named(phrases) if phrases.iter().any(is_all) => subjects,
            Subjects::Named(phrases) => {
                let acts = verb.is_some_and(|verb| !is_aside(verb));
                phrases.iter().filter_map(|it| self.part(it, acts)).collect()
            }
            Subjects::Same => subjects,
            // In "services talking over REST behind Kong", the last object is no part.
            Subjects::LastObject if objects.is_empty() && verb.is_some_and(is_aside) => subjects,
            Subjects::LastObject => objects.last().copied().into_iter().collect(),
        };
        // Only what is called is surely a part: what is sent or stored may be data.
        let is_call =
            verb.is_some_and(|verb| ["call", "rout", "invok"].contains(&verb.stem.as_str()));
        let (mut objects, mut owner) = (Vec::new(), None);
        for phrase in &statement.objects {
            let is_own = self.words[phrase.clone()].iter().any(|word| word.lower == "own");
            let shared = if is_own { None } else { self.part(phrase, is_call) };
            objects.extend(shared);
            owner = self.continue_with(owner, phrase, shared);
            for &subject in &subjects {
                let object = if is_own { self.own_part(subject, phrase) } else { shared };
                if let Some((object, verb)) = object.zip(statement.verb) {
                    self.link(subject, verb, object);
                }
            }
        }
        let refers_back = statement.objects.iter().any(|it| self.words[it.end - 1].lower == "it");
        // With no verb, "it" is whatever was named last.
        let named_last = self.composer.sketch.ids().next_back().filter(|_| verb.is_none());
        self.latest = named_last.or(objects.last().or(subjects.last()).copied()).or(self.latest);
        (if refers_back { objects.clone() } else { subjects }, objects)
    }

    /// Joins Sidekiq to the monolith in "a monolith with Postgres and Sidekiq", and returns the part
    /// whose list is still open.
    fn continue_with(
        &mut self,
        owner: Option<Id>,
        phrase: &Phrase,
        part: Option<Id>,
    ) -> Option<Id> {
        let (words, part) = (&self.words[phrase.clone()], part?);
        let role = self.composer.sketch.nodes[part].role();
        if words[1..].iter().any(|word| word.lower == "with") {
            return (role == Role::Compute).then_some(part);
        }
        let is_bare = charrette_catalogue::technology(stretch(self.text, words)).is_some();
        let owner = owner.filter(|_| is_bare && role != Role::Entry)?;
        self.composer.join(owner, part);
        Some(owner)
    }

    fn link(&mut self, subject: Id, verb: usize, object: Id) {
        let (stem, sketch) = (self.words[verb].stem.as_str(), &self.composer.sketch);
        let is_taken = ["consum", "subscrib", "listen", "read", "pull", "poll"].contains(&stem);
        let role = sketch.nodes[object].role();
        let is_served = stem == "serv" && role == Role::Entry;
        if stem == "behind" || is_served || (is_taken && role == Role::Messaging) {
            self.composer.join(object, subject);
        } else if role == Role::Data && ["read", "query"].contains(&stem) {
            self.composer.sketch.link(subject, object, "reads", Default::default());
        } else {
            self.composer.join(subject, object);
        }
        self.composer.used.push(verb..verb + 1);
    }

    /// "Each has its own Postgres".
    fn own_part(&mut self, owner: Id, phrase: &Phrase) -> Option<Id> {
        let piece = self.pieces(phrase).into_iter().find(|it| self.type_of(it).is_some())?;
        let (part_type, sketch) = (self.type_of(&piece)?, &self.composer.sketch);
        let name = format!("{} {}", sketch.subject(owner), part_type.kicker());
        Some(self.add(&name, part_type, &piece))
    }

    /// The part that a phrase names. One of no known type counts only if it `must_be_one`.
    fn part(&mut self, phrase: &Phrase, must_be_one: bool) -> Option<Id> {
        let pieces = self.pieces(phrase);
        if pieces.is_empty() {
            return self.latest.filter(|_| {
                self.words[phrase.clone()].iter().any(|it| it.is_any(&["it", "they"]))
            });
        }
        // In "pulls jobs from Redis", the first piece is what is moved.
        let is_moved = |it: &Phrase| {
            self.words[it.end - 1].is_plural()
                && it.len() == 1
                && pieces.len() > 1
                && self.words[it.end].is_any(&["in", "into", "to", "from", "through", "via"])
        };
        let is_part = |it: &&Phrase| {
            (self.type_of(it).is_some() || self.known(it).is_some())
                && !(it.end < phrase.end && is_moved(it))
        };
        let piece = pieces.iter().find(is_part).or_else(|| {
            let plain = pieces.first().filter(|it| self.is_plain_name(it, phrase, must_be_one));
            pieces.iter().find(|it| self.is_proper_name(it, phrase)).or(plain)
        })?;
        let id = self.known(piece).unwrap_or_else(|| {
            let external = self.is_proper_name(piece, phrase).then(|| part_type(ids::EXTERNAL));
            let stated = self.type_of(piece).or(external);
            let name = title_case(stretch(self.text, &self.words[piece.clone()]));
            self.has_untyped |= stated.is_none();
            let is_bare = stated.is_none() && piece.len() == 1;
            let name = if is_bare { format!("{name} Service") } else { name };
            let id = self.add(&name, stated.unwrap_or(part_type(ids::SERVICE)), piece);
            // "The whole app" only refers to something, where "a web app" brings it in.
            let is_introduced = piece == phrase || self.follows(piece, &["a", "an", "one"]);
            let is_built = !self.composer.sketch.nodes[id].component.technology.is_empty();
            if !(is_built || (is_introduced && self.type_of(piece).is_some())) {
                self.doubtful.push((id, piece.clone()));
            }
            id
        });
        for detail in pieces.iter().filter(|it| it.start > piece.start) {
            self.add_detail(id, detail);
        }
        Some(id)
    }

    fn follows(&self, piece: &Phrase, any: &[&str]) -> bool {
        self.words[..piece.start].last().is_some_and(|word| word.is_any(any))
    }

    /// Whether a piece is what a verb governs, and not a word further on: "calls them in a row".
    fn is_governed(&self, piece: &Phrase, phrase: &Phrase) -> bool {
        let mut before = self.words[phrase.start..piece.start].iter();
        let last =
            before.rfind(|word| !word.is_article() && !word.is_any(&["our", "then", "also"]));
        last.is_none_or(|word| word.is_any(&["to", "into", "from", "through", "via"]))
            && self.words.get(piece.end).is_none_or(|next| !next.is_any(&["is", "are", "was"]))
    }

    /// A name that the catalogue lacks is someone else's system.
    fn is_proper_name(&self, piece: &Phrase, phrase: &Phrase) -> bool {
        let (first, last) = (&self.words[piece.start], &self.words[piece.end - 1]);
        first.is_capitalised()
            && first.gap != Gap::Sentence
            && !last.is_ordinary()
            && self.is_governed(piece, phrase)
    }

    /// "Checkout" in "checkout calls cart", or "a resizer".
    fn is_plain_name(&self, piece: &Phrase, phrase: &Phrase, must_be_one: bool) -> bool {
        let last = &self.words[piece.end - 1];
        let is_doer = last.lower.ends_with("er") && self.follows(piece, &["a", "an"]);
        (must_be_one || is_doer)
            && piece.len() <= 2
            && !last.is_ordinary()
            && self.is_governed(piece, phrase)
    }

    /// Follows "(SendGrid)" in "an email worker (SendGrid)", or "Go" in "an API in Go".
    fn add_detail(&mut self, id: Id, detail: &Phrase) {
        let is_source = self.follows(detail, &["from"]);
        let named = (is_source && self.is_proper_name(detail, detail)).then_some(ids::EXTERNAL);
        let Some(part_type) = self.type_of(detail).or(named.map(part_type)) else { return };
        let node = &self.composer.sketch.nodes[id];
        let is_vendor = is_source && part_type.role() == Role::Output;
        let (text, is_alike) =
            (stretch(self.text, &self.words[detail.clone()]), part_type.role() == node.role());
        if is_vendor
            || (is_alike
                && node.component.technology.is_empty()
                && !technologies_in(text).is_empty())
        {
            let technology = charrette_catalogue::technology(text).map_or(text, |it| &it.name);
            self.composer.sketch.set_technology(id, technology);
            if is_vendor {
                self.composer.sketch.retype(id, part_type);
            }
        } else if matches!(node.role(), Role::Entry | Role::Compute)
            && let Some(other) = self.part(detail, false)
        {
            self.composer.join(id, other);
        }
    }

    fn add(&mut self, name: &str, part_type: &'static PartType, piece: &Phrase) -> Id {
        let technologies = technologies_in(stretch(self.text, &self.words[piece.clone()]));
        let id = self.composer.sketch.add(name, part_type, Some(""));
        self.composer.sketch.set_technology(id, &technology_field(&technologies));
        self.composer.used.push(piece.clone());
        id
    }

    /// The runs of words that could be names, up to any that say what the part is for.
    fn pieces(&self, phrase: &Phrase) -> Vec<Range<usize>> {
        let is_name = |at: usize| {
            let word = &self.words[at];
            !word.is_in(&VOCABULARY.grammar)
                && !word.is_number()
                && !word.is_any(&[
                    "existing", "current", "shared", "single", "written", "built", "run", "runs",
                    "running", "sits", "hosted", "consists",
                ])
        };
        let end = phrase.clone().find(|&at| at > phrase.start && self.words[at].lower == "for");
        let mut pieces: Vec<Range<usize>> = Vec::new();
        for at in (phrase.start..end.unwrap_or(phrase.end)).filter(|&at| is_name(at)) {
            match pieces.last_mut() {
                Some(last) if last.end == at && self.words[at].gap == Gap::Space => last.end += 1,
                _ => pieces.push(at..at + 1),
            }
        }
        // Protocols, units and formats are no parts, nor is what is ruled out.
        let is_means = |word: &Word<'_>| {
            word.is_in(&VOCABULARY.protocols)
                || (word.is_in(&VOCABULARY.abbreviations) && type_named(word.text, None).is_none())
        };
        pieces.retain(|piece| {
            piece.len() <= LONGEST_NAME
                && !self.words[piece.clone()].iter().all(is_means)
                && !self.mentions.iter().any(|it| it.negated && piece.contains(&it.span.start))
        });
        pieces
    }

    /// The type that a piece's words give it.
    fn type_of(&self, piece: &Phrase) -> Option<&'static PartType> {
        let (first, last) = (&self.words[piece.start], &self.words[piece.end - 1]);
        let inside = || self.mentions.iter().filter(|it| piece.contains(&it.span.start));
        let technology = inside().find_map(|it| match it.concept {
            Concept::Technology(part_type, _) => Some(part_type),
            _ => None,
        });
        let is_noun_last = type_named(last.text, None).is_some()
            || inside().any(|it| it.span.end == piece.end && it.concept.part_type().is_some());
        let named = type_named(stretch(self.text, &self.words[piece.clone()]), None);
        match technology {
            Some(part_type) if part_type.is(Trait::Boundary) => named.filter(|_| is_noun_last),
            // "A Laravel app" is a service, although an app is usually a client.
            Some(_) if !is_noun_last || last.lower == "app" => technology,
            _ if is_noun_last || first.is_any(&["web", "mobile"]) => named.or(technology),
            _ if last.is_plural() && last.is_in(&VOCABULARY.people) => Some(part_type(ids::CLIENT)),
            _ => None,
        }
    }

    /// The part that was named before with these words. "A" or "an" brings a new one.
    fn known(&self, piece: &Phrase) -> Option<Id> {
        let sketch = &self.composer.sketch;
        let is_new = self.follows(piece, &["a", "an", "another"]);
        let said = self.words[piece.clone()].iter().map(|word| &word.stem).collect_vec();
        let has_all = |id: &Id| {
            let name = stems(sketch.name(*id));
            said.iter().all(|stem| name.contains(stem)) && (!is_new || name.len() == said.len())
        };
        sketch.ids().filter(has_all).min_by_key(|&id| stems(sketch.name(id)).len())
    }
}
