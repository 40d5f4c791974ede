//! Tells whether the user asked for what a finding is about.

use charrette_designer::text::mentions;
use charrette_diagram::{graph::Graph, names::key, technology};
use charrette_proto::{design::v1::Finding, diagram::v1::Node};
use itertools::Itertools;

/// The starts of words that say how parts are linked, or where one is.
#[rustfmt::skip]
const LINK_WORDS: [&str; 27] = [
    "call", "quer", "read", "writ", "connect", "link", "talk", "send", "publish", "consum", "use",
    "access", "reach", "put", "hit", "ask", "direct", "straight", "depend", "enqueu", "subscrib",
    "push", "sits", "lives", "inside", ">", "→",
];
const NEGATIONS: [&str; 7] = ["never", "not", "no", "without", "cannot", "avoid", "nothing"];
/// A negation counts for a link word that follows within this many words.
const NEGATION_REACH: usize = 3;
/// Last words of a name that say nothing of which component it is.
const GENERIC: [&str; 3] = ["service", "server", "api"];

/// Whether each of the finding's components is linked, in a sentence of the request, with another
/// of them. A finding about one component takes its neighbours and groups for the others.
pub fn is_stated(finding: &Finding, graph: &Graph<'_>, request: &str) -> bool {
    let sentences = request.split(['\n', ';', '?', '!']).flat_map(|it| it.split(". "));
    let sentences = sentences.filter_map(Sentence::new).collect_vec();
    let own = finding.ids.iter().filter_map(|id| graph.index_of(id)).collect_vec();
    let mut parts = own.iter().map(|&index| Name::of(graph.components()[index])).collect_vec();
    if let [only] = own[..] {
        parts.extend(graph.neighbours(only).map(|index| Name::of(graph.components()[index])));
        let groups = graph.groups_around(graph.components()[only]);
        parts.extend(groups.map(|group| Name { whole: key(&group.label), loose: Vec::new() }));
    }
    (0..own.len()).all(|one| {
        let mut others = (0..parts.len()).filter(|&other| other != one);
        others.any(|other| sentences.iter().any(|it| it.links(&parts[one], &parts[other])))
    })
}

/// What a user may have called a component.
struct Name {
    whole: String,
    /// Its technology, its kind, and the noun of its name.
    loose: Vec<String>,
}

impl Name {
    fn of(node: &Node) -> Self {
        let whole = key(technology::bare_label(node));
        let noun = whole.rsplit(' ').find(|word| !GENERIC.contains(word)).unwrap_or(&whole);
        let known = technology::of(node).and_then(charrette_catalogue::technology);
        let kind = charrette_catalogue::infer_kind(node).filter(|kind| kind.id != "service");
        let categories = kind.and_then(|kind| charrette_catalogue::category(&kind.id));
        let nouns = categories.into_iter().flat_map(|it| it.nouns.iter().map(String::as_str));
        let loose = [noun, noun.trim_end_matches('s'), &node.technology]
            .into_iter()
            .chain(known.into_iter().flat_map(|it| it.spellings()))
            .chain(kind.map(|kind| kind.kicker.as_str()))
            .chain(nouns);
        Self { loose: loose.map(key).collect(), whole }
    }
}

struct Sentence {
    text: String,
    has_link_word: bool,
}

impl Sentence {
    /// `None` for one that only says what is not linked.
    fn new(text: &str) -> Option<Self> {
        let text = key(text);
        let words = text.split(' ').collect_vec();
        let is_negation = |word: &&str| {
            NEGATIONS.contains(word) || word.ends_with("n't") || word.ends_with("n’t")
        };
        let links = words.iter().positions(|word| {
            LINK_WORDS.iter().any(|it| word.starts_with(it) && !word.starts_with("user"))
        });
        let mut negated =
            links.map(|at| words[at.saturating_sub(NEGATION_REACH)..at].iter().any(is_negation));
        // What follows the first is part of it, as in "must never talk to it directly".
        let first = negated.next();
        (first != Some(true)).then(|| Self { has_link_word: first.is_some(), text })
    }

    /// Whole names count in any language. Looser ones need a word that links them.
    fn links(&self, one: &Name, other: &Name) -> bool {
        let has = |term: &String| {
            !term.is_empty()
                && (mentions(&self.text, term) || mentions(&self.text, &format!("{term}s")))
        };
        let is_named =
            |name: &Name| has(&name.whole) || (self.has_link_word && name.loose.iter().any(has));
        is_named(one) && is_named(other)
    }
}
