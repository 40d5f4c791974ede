//! The forms that one instruction can take.

use charrette_designer::draft::{
    Delivery,
    Delivery::{Async, Sync},
    Role,
};

use super::{
    text::{
        after_any, items, opens_with, sides, split, trimmed, without_article, without_preamble,
    },
    types::{Addition, Change, Hop, Instruction, Relation},
};
use crate::{lexicon::type_named, library::VOCABULARY, words::words};

/// Longest first. Each has its delivery and whether it points backwards.
const ARROWS: &[(&str, Delivery, bool)] = &[
    ("-.->", Async, false),
    ("<->", Sync, false),
    ("-->", Sync, false),
    ("==>", Sync, false),
    ("..>", Async, false),
    ("<--", Sync, true),
    ("->", Sync, false),
    ("=>", Sync, false),
    ("~>", Async, false),
    ("<-", Sync, true),
    ("→", Sync, false),
];

/// Verbs that join two components, with the link's label and delivery.
const CALLS: &[(&str, &str, Delivery)] = &[
    ("calls", "calls", Sync),
    ("talks to", "calls", Sync),
    ("uses", "uses", Sync),
    ("depends on", "depends on", Sync),
    ("queries", "queries", Sync),
    ("reads from", "reads", Sync),
    ("writes to", "writes", Sync),
    ("routes to", "routes", Sync),
    ("sends to", "sends", Sync),
    ("backed by", "reads, writes", Sync),
    ("publishes to", "publishes", Async),
    ("publishes events to", "publishes", Async),
    ("sends events to", "events", Async),
    ("notifies", "notifies", Async),
];

const CONSUMES: &[&str] = &[
    "consumes from",
    "consumes",
    "consuming",
    "subscribes to",
    "subscribed to",
    "listens to",
    "listens for",
    "listening to",
    "reacts to",
    "triggered by",
    "fed by",
];

const EACH: &[&str] = &["each", "every"];

/// Whether the text opens as an instruction does.
pub(crate) fn opens_with_verb(text: &str) -> bool {
    opens_with(text, &VOCABULARY.commands)
}

pub(crate) fn has_arrow(text: &str) -> bool {
    ARROWS.iter().any(|(arrow, ..)| text.contains(arrow))
}

/// Splits "A -> B and C -> D", but not "Search and Browse -> D".
pub(super) fn chains(text: &str) -> Vec<&str> {
    let several = text.split(" and ").all(has_arrow);
    if several { text.split(" and ").collect() } else { vec![text] }
}

/// "A -> B ~> C: label". The label is the last link's.
pub(super) fn arrows(text: &str) -> Vec<Hop<'_>> {
    let text = without_preamble(text);
    let mut rest = after_any(text, &["add", "connect", "draw", "link"]).unwrap_or(text);
    let mut hops = Vec::new();
    let mut previous: Option<(&str, Delivery, bool)> = None;
    loop {
        let next = rest.char_indices().find_map(|(at, _)| {
            ARROWS.iter().find(|(arrow, ..)| rest[at..].starts_with(arrow)).map(|it| (at, it))
        });
        let piece = next.map_or(rest, |(at, _)| &rest[..at]);
        let (name, label) = match (piece.rsplit_once(':'), previous) {
            (Some((_, name)), None) => (name, ""),
            (Some(labelled), Some(_)) => labelled,
            (None, _) => (piece, ""),
        };
        let (name, label) = (trimmed(name), trimmed(label));
        if let Some((other, delivery, backwards)) = previous {
            let (from, to) = if backwards { (name, other) } else { (other, name) };
            if !from.is_empty() && !to.is_empty() {
                hops.push(Hop { from, to, label, delivery, literal: true });
            }
        }
        let Some((at, &(arrow, delivery, backwards))) = next else { return hops };
        previous = Some((name, delivery, backwards));
        rest = &rest[at + arrow.len()..];
    }
}

/// The text, if it is no more than the name of a component, as an item of a list would be.
pub(super) fn listed_name(text: &str) -> Option<&str> {
    let name = trimmed(after_any(text.trim_start(), &["and"]).unwrap_or(text));
    let words = words(name);
    let is_plain = words.len() <= 4
        && !words.iter().any(|word| word.is_in(&VOCABULARY.grammar))
        && !opens_with_verb(name);
    (is_plain && type_named(name, None).is_some()).then_some(name)
}

pub(super) fn parse(clause: &str) -> Option<Vec<Instruction<'_>>> {
    if let Some(changes) = changes(clause) {
        return Some(changes.into_iter().map(Instruction::Change).collect());
    }
    let link = |from, to, label, delivery| {
        Instruction::Link(Hop { from, to, label, delivery, literal: false })
    };
    let linking = [
        "connect",
        "link",
        "wire up",
        "wire",
        "hook up",
        "add a link from",
        "add a connection from",
        "add a link between",
        "add a connection between",
        "add an arrow from",
        "draw an arrow from",
    ];
    if let Some(rest) = after_any(clause, &linking) {
        let manner = ["asynchronously", "async", "with a dashed"];
        let (rest, delivery) = split(rest, &manner).map_or((rest, Sync), |it| (it.0, Async));
        let (rest, label) =
            sides(rest, &["labelled", "labeled", "via", "over"]).unwrap_or((rest, ""));
        let (from, targets) = sides(rest, &["to", "with"]).or_else(|| sides(rest, &["and"]))?;
        return Some(
            items(targets).into_iter().map(|to| link(from, to, label, delivery)).collect(),
        );
    }
    if let Some(rest) = after_any(clause, &["add", "put", "insert", "place", "introduce"]) {
        return Some(vec![addition(rest)]).filter(|_| !rest.is_empty());
    }
    if let Some((owners, what)) = after_any(clause, &["give"])
        .and_then(|rest| sides(after_any(rest, EACH)?, &["its own", "a", "an"]))
    {
        let relations = vec![Relation::Each(owners)];
        return Some(vec![Instruction::Add(Addition { what, purpose: "", relations })]);
    }
    // A statement is an instruction only when it is short, and plainly about two components.
    let is_component = |text: &str| {
        text.split(' ').count() <= 4
            && type_named(text, None).is_some()
            && split(text, &["that", "which", "with", "a", "an"]).is_none()
    };
    if let Some((to, from)) = sides(clause, CONSUMES).filter(|(to, _)| is_component(to)) {
        return Some(vec![Instruction::Add(Addition {
            what: to,
            purpose: "",
            relations: vec![Relation::Consumes(from)],
        })]);
    }
    let verbs: Vec<_> = CALLS.iter().map(|(verb, ..)| *verb).collect();
    let (from, verb, targets) = split(clause, &verbs)?;
    let ((_, label, delivery), targets) = (CALLS[verb], items(targets));
    (is_component(from) && !targets.is_empty() && targets.iter().all(|to| is_component(to)))
        .then(|| targets.into_iter().map(|to| link(from, to, label, delivery)).collect())
}

/// "Change the font", but not "change the Font Service" or "make a font shop".
pub(super) fn is_cosmetic(clause: &str) -> bool {
    let looks = [
        "font",
        "fonts",
        "typeface",
        "text size",
        "text colour",
        "text color",
        "theme",
        "background colour",
        "background color",
        "border",
        "borders",
        "corners",
        "thickness",
        "shadows",
    ];
    let verbs = ["change", "set", "make", "switch", "increase", "decrease", "reduce"];
    after_any(clause, &verbs).is_some_and(|rest| {
        let target = sides(rest, &["of", "on", "in", "to"]).map_or(rest, |(target, _)| target);
        after_any(target, &["a", "an"]).is_none()
            && split(target, &looks).is_some_and(|(_, _, after)| after.split(' ').count() <= 2)
            && type_named(target, None).is_none()
    })
}

/// Forms that are instructions only when there is a design for them to be about.
pub(super) fn indirect(clause: &str) -> Option<Vec<Instruction<'_>>> {
    let unwanted =
        ["we don't need", "i don't need", "we don't want", "i don't want", "we no longer need"];
    if let Some(rest) = after_any(clause, &unwanted).filter(|it| after_any(it, &["the"]).is_some())
    {
        return Some(
            items(rest).into_iter().map(|it| Instruction::Change(Change::Remove(it))).collect(),
        );
    }
    if let Some((old, new)) = sides(clause, &["should be called", "should be named"]) {
        return Some(vec![Instruction::Change(Change::Rename(old, new))]);
    }
    let wanted = [
        "i need",
        "we need",
        "we also need",
        "i want",
        "we want",
        "i'd like",
        "have",
        "create",
        "include",
    ];
    let rest = after_any(clause, &wanted).filter(|it| after_any(it, &["a", "an"]).is_some())?;
    Some(vec![addition(rest)])
}

/// What "keep X", "X should stay", "put X back", or "don't" before any change, asks to leave as it is.
pub(super) fn kept(clause: &str) -> Option<Vec<&str>> {
    let stays = ["should stay", "must stay", "can stay", "has to stay", "stays", "should remain"];
    let before = |text, endings| split(text, endings).filter(|it| it.2.is_empty()).map(|it| it.0);
    let back = after_any(clause, &["put", "bring"])
        .and_then(|rest| after_any(rest, &["back"]).or_else(|| before(rest, &["back in", "back"])));
    if let Some(targets) = back.or_else(|| before(clause, &stays)) {
        return Some(items(targets));
    }
    if let Some(rest) = after_any(clause, &["keep", "leave", "restore"]) {
        let rest = sides(rest, &["as", "alone"]).map_or(rest, |it| it.0).trim_end_matches(" alone");
        return split(rest, &["in", "on", "it"]).is_none().then(|| items(rest));
    }
    let rest = after_any(clause, &["don't", "don’t", "dont", "do not", "never"])?;
    let verbs = [
        "remove",
        "delete",
        "drop",
        "rename",
        "merge",
        "move",
        "replace",
        "swap",
        "change",
        "touch",
        "disconnect",
        "connect",
    ];
    let rest = after_any(rest, &verbs)?;
    Some(items(sides(rest, &["to", "into", "with", "for", "from"]).map_or(rest, |it| it.0)))
}

/// "a cache in front of X", "a worker that consumes X and writes to Y".
pub(super) fn addition(text: &str) -> Instruction<'_> {
    const BEFORE: &[&str] = &["in front of", "before", "ahead of"];
    const AFTER: &[&str] = &["behind", "after", "called by", "used by"];
    const NEAR: &[&str] = &["connected to", "attached to", "next to", "for", "to", "on"];
    let calls: Vec<_> = CALLS.iter().map(|(verb, ..)| *verb).collect();
    let firm = [&["between"], BEFORE, AFTER, CONSUMES, &calls].concat();
    let without_link =
        |text| split(text, &["that", "which"]).map_or(text, |it| it.0).trim_end_matches(" and");

    let Some((what, mut index, mut rest)) = split(text, &firm).filter(|it| !it.0.is_empty()) else {
        let (what, near) = sides(text, NEAR).map_or((text, None), |(what, it)| (what, Some(it)));
        let near = near.map(|it| after_any(it, EACH).map_or(Relation::Near(it), Relation::Each));
        let purpose = sides(text, &["that", "which"]).map_or("", |(_, purpose)| purpose);
        let relations = near.into_iter().collect();
        return Instruction::Add(Addition { what: without_link(what), purpose, relations });
    };
    let mut relations = Vec::new();
    loop {
        let next = split(rest, &firm).filter(|it| !it.0.is_empty());
        let (phrase, other) = (firm[index], without_link(next.map_or(rest, |it| it.0)));
        match CALLS.iter().find(|(verb, ..)| *verb == phrase) {
            Some(&(_, label, delivery)) => {
                relations.extend(
                    items(other).into_iter().map(|it| Relation::Calls(it, label, delivery)),
                );
            }
            None if BEFORE.contains(&phrase) => relations.push(Relation::Before(other)),
            None if AFTER.contains(&phrase) => relations.push(Relation::After(other)),
            None if CONSUMES.contains(&phrase) => relations.push(Relation::Consumes(other)),
            None => relations.extend(sides(other, &["and"]).map(|(a, b)| Relation::Between(a, b))),
        }
        match next {
            Some(next) => (_, index, rest) = next,
            None => {
                let what = without_link(what);
                return Instruction::Add(Addition { what, purpose: "", relations });
            }
        }
    }
}

fn changes(clause: &str) -> Option<Vec<Change<'_>>> {
    let after = |verbs: &[&str]| after_any(clause, verbs);
    let contains = |phrases: &[&str]| split(clause, phrases).is_some();
    let one = |change| Some(vec![change]);
    let is_short = clause.split(' ').count() <= 10;

    let simpler = ["simpler", "less complex", "too complex", "too complicated", "fewer components"];
    if after(&["simplify"]).is_some() || (is_short && contains(&simpler)) {
        return one(Change::Simplify);
    }
    if after(&["tidy", "clean up", "clean it up", "rearrange", "fix the layout", "lay it out"])
        .is_some()
    {
        return one(Change::Tidy);
    }
    if is_short
        && after(&["make"]).is_some()
        && contains(&["prettier", "neater", "tidier", "readable"])
    {
        return one(Change::Tidy);
    }
    if after(&["split the", "break up", "resize", "refactor", "redesign", "reverse the"]).is_some()
    {
        return one(Change::Unsupported);
    }
    if let Some(rest) = after(&["disconnect", "unlink"]) {
        return sides(rest, &["from", "and"]).and_then(|(a, b)| one(Change::Disconnect(a, b)));
    }
    if let Some(rest) = after(&["remove", "delete", "drop", "get rid of", "take out"]) {
        let link = split(rest, &["link", "connection", "arrow", "edge"]);
        if let Some(ends) = link.and_then(|(_, _, ends)| after_any(ends, &["between", "from"])) {
            return sides(ends, &["and", "to"]).and_then(|(a, b)| one(Change::Disconnect(a, b)));
        }
        let rest = sides(rest, &["from", "because", "since"]).map_or(rest, |(what, _)| what);
        return Some(items(rest).into_iter().map(Change::Remove).collect());
    }
    if let Some(rest) = after(&["rename", "change the name of"]) {
        let (old, new) = sides(rest, &["to", "as"]).unwrap_or((rest, ""));
        return one(Change::Rename(old, new));
    }
    if let Some(rest) = after(&["merge", "combine", "fold"]) {
        let (sources, into) =
            sides(rest, &["into", "with"]).map_or((rest, None), |it| (it.0, Some(it.1)));
        return one(Change::Merge(items(sources), into));
    }
    if let Some(rest) = after(&["move", "group"]) {
        if let Some((target, other)) = sides(rest, &["next to", "beside", "near", "closer to"]) {
            return one(Change::MoveBeside(target, other));
        }
        let (targets, group) =
            sides(rest, &["into", "inside", "in", "under", "as", "to"]).unwrap_or((rest, ""));
        return one(Change::MoveInto(items(targets), group));
    }
    if let Some(rest) = after(&["replace", "swap out", "swap", "switch from", "switch", "change"])
        && let Some((old, new)) = sides(rest, &["with", "by", "for", "to"])
    {
        return one(
            role_named(new).map_or(Change::Replace(old, new), |it| Change::Restyle(old, Some(it)))
        );
    }
    if let Some((new, old)) =
        after(&["use"]).and_then(|it| sides(it, &["instead of", "rather than", "in place of"]))
    {
        return one(Change::Replace(old, new));
    }
    let rest = after(&["restyle", "colour", "color", "mark", "make"])?;
    let (target, style) =
        sides(rest, &["as", "to", "a", "an"]).or_else(|| rest.rsplit_once(' '))?;
    let role = role_named(style);
    let is_colour =
        ["red", "purple", "pink", "black", "grey", "gray", "bigger", "smaller"].contains(&style);
    let is_certain = is_colour || after(&["restyle", "colour", "color"]).is_some();
    (role.is_some() || is_certain).then(|| vec![Change::Restyle(target, role)])
}

/// A role, by its name or its colour.
fn role_named(text: &str) -> Option<Role> {
    let text = without_article(text).to_lowercase();
    let noun = [" role", " component", " node", " point", " store"];
    match noun.iter().find_map(|noun| text.strip_suffix(noun)).unwrap_or(&text) {
        "entry" | "blue" => Some(Role::Entry),
        "compute" | "plain" | "white" => Some(Role::Compute),
        "messaging" | "coral" | "orange" => Some(Role::Messaging),
        "data" | "amber" | "yellow" => Some(Role::Data),
        "output" | "external" | "sage" | "green" => Some(Role::Output),
        _ => None,
    }
}
