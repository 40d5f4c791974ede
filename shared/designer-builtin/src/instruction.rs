//! Plain instructions, such as "A -> B" and "rename X to Y", told apart from description.

mod clause;
mod text;
mod types;

use self::text::{starts_with, trimmed, without_reason};
pub(super) use self::{
    clause::{has_arrow, opens_with_verb},
    text::{after_any, asks_for_another, opens_with, without_article, without_preamble},
    types::{Addition, Change, Hop, Instruction, Relation},
};

/// A longer sentence is description, unless it has arrows in it.
const LONGEST_SENTENCE: usize = 600;

/// A message, as its instructions and the description around them.
#[derive(Debug, Default)]
pub(super) struct Request<'a> {
    /// Each with the clause that it was read from.
    pub instructions: Vec<(&'a str, Instruction<'a>)>,
    pub prose: String,
}

impl<'a> Request<'a> {
    /// With nothing to change yet, "users add items and remove them" is description, so only a
    /// sentence that starts with an instruction is searched for more.
    pub fn of(message: &'a str, has_design: bool) -> Self {
        let mut request = Self::default();
        for sentence in text::sentences(message) {
            let known = request.instructions.len();
            if clause::has_arrow(sentence) {
                request.take_arrows(sentence);
            } else if sentence.len() <= LONGEST_SENTENCE {
                request.take_clauses(sentence, has_design);
            }
            if request.instructions.len() == known {
                request.describe(sentence);
            }
        }
        request
    }

    fn describe(&mut self, text: &str) {
        self.prose.push_str(text);
        self.prose.push('\n');
    }

    /// Names that are listed beside a chain share its nearest link: "A, B -> C -> D, E".
    fn take_arrows(&mut self, sentence: &'a str) {
        let (mut sources, mut last_hop) = (Vec::new(), None);
        for piece in sentence.split(',').flat_map(clause::chains) {
            let hops = clause::arrows(piece);
            let shared: Vec<_> = match (hops.first(), clause::listed_name(piece), last_hop) {
                (Some(&first), ..) => sources.drain(..).map(|from| Hop { from, ..first }).collect(),
                (None, Some(to), Some(last)) => vec![Hop { to, ..last }],
                (None, Some(name), None) => {
                    sources.push(name);
                    continue;
                }
                (None, None, _) => {
                    self.take_beside_arrows(piece);
                    continue;
                }
            };
            last_hop = hops.last().copied().or(last_hop);
            let links = shared.into_iter().chain(hops).map(Instruction::Link);
            self.instructions.extend(links.map(|link| (piece, link)));
        }
    }

    fn take_beside_arrows(&mut self, piece: &'a str) {
        let known = self.instructions.len();
        if piece.len() <= LONGEST_SENTENCE {
            self.take_clauses(piece, true);
        }
        if self.instructions.len() == known {
            self.describe(piece);
        }
    }

    fn take_clauses(&mut self, sentence: &'a str, has_design: bool) {
        let mut rest = Vec::new();
        let known = self.instructions.len();
        let mut adding = false;
        for text in clauses(sentence) {
            let text = trimmed(without_preamble(text));
            let continued = || Some(vec![clause::addition(text)]).filter(|_| adding);
            let may_start = has_design || rest.is_empty();
            let indirect = || clause::indirect(text).filter(|_| has_design);
            let parsed = if has_design && clause::is_cosmetic(text) {
                Some(vec![Instruction::Change(Change::Cosmetic)])
            } else if let Some(targets) = clause::kept(text).filter(|_| has_design) {
                Some(targets.into_iter().map(|it| Instruction::Change(Change::Keep(it))).collect())
            } else {
                clause::parse(without_reason(text)).filter(|_| may_start).or_else(indirect)
            };
            match parsed.or_else(|| if opens_with_verb(text) { None } else { continued() }) {
                Some(parsed) => {
                    adding = matches!(parsed[..], [Instruction::Add(_)]);
                    self.instructions.extend(parsed.into_iter().map(|it| (text, it)));
                }
                None if text.is_empty() => {}
                None => rest.push(text),
            }
        }
        if self.instructions.len() > known {
            rest.into_iter().for_each(|text| self.describe(text));
        }
    }
}

/// Splits where a new instruction starts, or a further thing to add: "add a cache and a queue".
fn clauses(sentence: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let mut start = 0;
    for (joint, next) in text::joints(sentence) {
        if joint <= start {
            continue;
        }
        let (current, rest) = (&sentence[start..joint], without_preamble(&sentence[next..]));
        let opens = |text, any: &[&str]| any.iter().any(|it| starts_with(text, it).is_some());
        let is_adding = opens(
            without_preamble(current),
            &["add", "put", "insert", "a", "an", "i need", "we need"],
        );
        let awaits_second = text::split(current, &["between"])
            .is_some_and(|(_, _, ends)| text::split(ends, &["and"]).is_none());
        let is_further = is_adding && !awaits_second && opens(rest, &["a", "an"]);
        if (opens_with_verb(rest) && !awaits_second) || is_further {
            found.push(current);
            start = sentence.len() - rest.len();
        }
    }
    found.push(&sentence[start..]);
    found
}
