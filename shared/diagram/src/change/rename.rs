//! Carrying a component's new name into the prose that used its old one.

use std::collections::{HashMap, HashSet};
use std::iter;
use std::ops::Range;

use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::DecisionRecord;
use charrette_proto::diagram::v1::Node;

use super::mend::Losses;
use super::warnings::Warnings;
use crate::document::{Names, is_accepted, sentence_ends};
use crate::graph::is_component;
use crate::limits::{
    MAX_LABEL_CHARS, MAX_PROSE_CHARS, MAX_ROOM_BYTES, MAX_SECTION_CHARS, MAX_STEP_CHARS,
};
use crate::lists::{Entry, Item};
use crate::origin::{has_scanned_label, has_scanned_responsibility};
use crate::{names, quote, technology};

/// How many changes of name one warning spells out.
const NAMED_CHANGES: usize = 10;

/// What a name in prose stands for.
#[derive(Clone, Debug)]
struct Meaning {
    /// The id of the node that had the name.
    node: String,
    /// The id of the node that it is now, which differs after a merge.
    successor: String,
    /// `None` if the name stays, and only shields the names inside it.
    new_name: Option<String>,
}

/// Rewrites the names of the components that were renamed or merged between `before` and `room`,
/// and warns of each part of the document in which it changed a person's words.
///
/// What it cannot rewrite is left, for `stale_prose` to report. Only the decisions that held before
/// and still hold are rewritten: the others tell of their own time, or explain this change.
pub(super) fn follow_in_prose(
    before: &Room,
    room: &mut Room,
    losses: &Losses,
    warnings: &mut Warnings,
) {
    let renames = renames(before, room, losses);
    if renames.is_empty() {
        return;
    }
    // A name that has passed to another component means that one in what this change wrote.
    let labels: HashSet<_> = room.nodes.iter().map(|node| names::key(&node.label)).collect();
    let unclaimed = renames.iter().filter(|(old, _)| !labels.contains(&names::key(old)));
    let mut rewriter = Rewriter {
        for_old: table(renames.iter(), before, room),
        for_new: table(unclaimed, before, room),
        old_texts: texts(before).collect(),
        written: 0,
    };

    let mut tell = |part: String, mut changes: Vec<String>, is_by_person: bool| {
        if is_by_person && !changes.is_empty() {
            if changes.len() > NAMED_CHANGES {
                let more = changes.split_off(NAMED_CHANGES).len();
                changes.push(format!("and {more} more"));
            }
            warnings.push(format!("Reworded {part}: {}.", changes.join(", ")));
        }
    };
    for it in &mut room.sections {
        let texts = [(&mut it.title, MAX_LABEL_CHARS), (&mut it.text, MAX_SECTION_CHARS)];
        let changes = rewriter.rewrite(texts, Topic::Design);
        tell(it.name(), changes, it.plan_id.is_empty());
    }
    for it in &mut room.flows {
        let steps = it.steps.iter_mut().map(|step| (&mut step.text, MAX_STEP_CHARS));
        let changes =
            rewriter.rewrite(steps.chain([(&mut it.title, MAX_LABEL_CHARS)]), Topic::Design);
        tell(it.name(), changes, it.plan_id.is_empty());
    }
    let earlier: HashSet<_> = before.decisions.iter().map(Item::id).collect();
    let planned = planned_decisions(before);
    for it in room.decisions.iter_mut().filter(|it| is_accepted(it) && earlier.contains(it.id())) {
        let is_by_person = !planned.contains(&wording(it));
        let prose = [&mut it.choice, &mut it.rationale].map(|text| (text, MAX_PROSE_CHARS));
        let prose = prose.into_iter().chain([(&mut it.title, MAX_LABEL_CHARS)]);
        let mut changes = rewriter.rewrite(prose, Topic::Design);
        let alternatives = it.alternatives.iter_mut().map(|text| (text, MAX_PROSE_CHARS));
        let mut more = rewriter.rewrite(alternatives, Topic::Alternatives);
        more.retain(|change| !changes.contains(change));
        changes.extend(more);
        tell(it.name(), changes, is_by_person);
    }
    for node in room.nodes.iter_mut().filter(|node| !has_scanned_responsibility(node)) {
        rewriter.rewrite([(&mut node.responsibility, MAX_PROSE_CHARS)], Topic::Node(&node.id));
    }
    for edge in room.edges.iter_mut().filter(|edge| !has_scanned_label(edge)) {
        if !rewriter.rewrite([(&mut edge.label, MAX_LABEL_CHARS)], Topic::Design).is_empty() {
            edge.label_box = None;
        }
    }
}

/// What a text is about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic<'a> {
    Design,
    /// The node with this id, which every sentence speaks of without naming it.
    Node(&'a str),
    /// What was not chosen. "Keep Billing apart" is not about what Billing was merged into.
    Alternatives,
}

struct Rewriter<'a> {
    /// For the texts that the room had before the change.
    for_old: Names<Meaning>,
    for_new: Names<Meaning>,
    old_texts: HashSet<&'a str>,
    /// The bytes of the texts that have been rewritten, all of which are in the room.
    written: usize,
}

impl Rewriter<'_> {
    /// Rewrites each text that then fits its limit. Returns each change of name once, in words.
    fn rewrite<'t>(
        &mut self,
        texts: impl IntoIterator<Item = (&'t mut String, usize)>,
        topic: Topic<'_>,
    ) -> Vec<String> {
        let mut changes = indexmap::IndexSet::new();
        for (text, max_chars) in texts {
            if self.written > MAX_ROOM_BYTES {
                // The room will be refused, and the rest could make it hundreds of times larger.
                break;
            }
            let is_old = self.old_texts.contains(text.as_str());
            let found =
                replacements(if is_old { &self.for_old } else { &self.for_new }, text, topic);
            if let Some(rewritten) = replaced(text, &found, max_chars) {
                changes.extend(
                    found.into_iter().map(|(place, new)| {
                        format!("{} is now {}", quote(&text[place]), quote(new))
                    }),
                );
                self.written += rewritten.len();
                *text = rewritten;
            }
        }
        changes.into_iter().collect()
    }
}

/// `text` with its replacements, if it has any and then has at most `max_chars`.
fn replaced(text: &str, replacements: &[(Range<usize>, &str)], max_chars: usize) -> Option<String> {
    let (last, _) = replacements.last()?;
    let (mut rewritten, mut copied) = (String::new(), 0);
    for (place, new) in replacements {
        rewritten.extend([&text[copied..place.start], *new]);
        copied = place.end;
        if rewritten.len() > max_chars * char::MAX.len_utf8() {
            return None;
        }
    }
    rewritten.push_str(&text[last.end..]);
    (rewritten.chars().count() <= max_chars).then_some(rewritten)
}

/// Where `text` takes a new name. Components that have become one keep their names in a sentence
/// that tells them apart, so that "Billing never calls API" does not become "API never calls API".
fn replacements<'n>(
    names: &'n Names<Meaning>,
    text: &str,
    topic: Topic<'_>,
) -> Vec<(Range<usize>, &'n str)> {
    let found = names.find(text);
    if found.iter().all(|(_, it)| it.new_name.is_none()) {
        return Vec::new();
    }
    let ends = sentence_ends(text);
    let sentence_of = |place: &Range<usize>| ends.partition_point(|end| *end <= place.start);
    let mut replacements = Vec::new();
    for sentence in found.chunk_by(|one, next| sentence_of(&one.0) == sentence_of(&next.0)) {
        let mut sources: HashMap<&str, HashSet<&str>> = HashMap::new();
        if let Topic::Node(id) = topic {
            sources.entry(id).or_default().insert(id);
        }
        for (_, it) in sentence {
            sources.entry(&it.successor).or_default().insert(&it.node);
        }
        for &(ref place, it) in sentence {
            let is_told_apart = sources.get(&*it.successor).is_some_and(|nodes| nodes.len() > 1);
            let is_history = topic == Topic::Alternatives && it.node != it.successor;
            let new = it.new_name.as_deref().filter(|_| !is_told_apart && !is_history);
            replacements.extend(new.map(|new| (place.clone(), new)));
        }
    }
    replacements
}

/// A decision has no author, so it counts as a plan's while it has the words of a plan's record.
fn planned_decisions(room: &Room) -> HashSet<(&str, &str, &[String])> {
    let decisions = room.records.iter().flat_map(|record| &record.decisions);
    decisions.map(|it| (&*it.choice, &*it.rationale, &*it.alternatives)).collect()
}

fn wording(decision: &DecisionRecord) -> (&str, &str, &[String]) {
    (&decision.choice, &decision.rationale, &decision.alternatives)
}

/// Each old name with its new one. An old name stays where it still means something: another
/// component or a group that had it too, or a technology that is still in use.
fn renames(before: &Room, room: &Room, losses: &Losses) -> Vec<(String, Meaning)> {
    let now: HashMap<_, _> = room.nodes.iter().map(|node| (node.id(), node)).collect();
    let successor =
        |old: &Node| now.get(old.id()).or(now.get(losses.survivor_of(&old.id))).copied();
    let components = before.nodes.iter().filter(|old| is_component(old));
    let (renamed, unchanged): (Vec<_>, Vec<_>) = components
        .filter_map(|old| Some((old, successor(old)?)))
        .partition(|(old, new)| old.label != new.label);
    if renamed.is_empty() {
        return Vec::new();
    }
    let kept: HashSet<&str> = (unchanged.iter().map(|(old, _)| old.label.as_str()))
        .chain(room.groups.iter().map(|group| group.label.as_str()))
        .chain(room.nodes.iter().filter_map(technology::of))
        .collect();
    let mut renames = Vec::new();
    for (old, new) in renamed {
        let bare = (technology::bare_label(old), technology::bare_label(new));
        for (from, to) in [(&*old.label, &*new.label), bare] {
            if from != to && !kept.contains(from) {
                let (node, successor) = (old.id.clone(), new.id.clone());
                let new_name = Some(to.split_whitespace().collect::<Vec<_>>().join(" "));
                renames.push((from.to_owned(), Meaning { node, successor, new_name }));
            }
        }
    }
    renames
}

/// The renames, and the other names that the room has or had, so that no part of one of those is rewritten.
fn table<'a>(
    renames: impl Iterator<Item = &'a (String, Meaning)>,
    before: &Room,
    room: &Room,
) -> Names<Meaning> {
    let mut names = Names::default();
    renames.for_each(|(old, meaning)| names.insert(old, meaning.clone()));
    let stays =
        |id: &str| Meaning { node: id.to_owned(), successor: id.to_owned(), new_name: None };
    let components = || room.nodes.iter().chain(&before.nodes).filter(|node| is_component(node));
    for node in components() {
        names.insert(&node.label, stays(&node.id));
        names.insert(technology::bare_label(node), stays(&node.id));
    }
    let groups = room.groups.iter().map(|group| &group.label);
    for name in components().map(|node| &node.technology).chain(groups) {
        names.insert(name, stays(""));
    }
    names
}

/// The texts that describe a design as it is.
fn texts(room: &Room) -> impl Iterator<Item = &str> {
    let sections = room.sections.iter().flat_map(|it| [&it.title, &it.text]);
    let flows = (room.flows.iter())
        .flat_map(|it| iter::once(&it.title).chain(it.steps.iter().map(|step| &step.text)));
    let decisions = (room.decisions.iter().filter(|it| is_accepted(it)))
        .flat_map(|it| it.alternatives.iter().chain([&it.title, &it.choice, &it.rationale]));
    let duties = room.nodes.iter().map(|node| &node.responsibility);
    let links = room.edges.iter().map(|edge| &edge.label);
    sections.chain(flows).chain(decisions).chain(duties).chain(links).map(String::as_str)
}
