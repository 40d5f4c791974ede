//! Merging the lists that are not drawn. What they name may be gone: `revise` mends that.

use std::collections::HashSet;

use charrette_diagram::limits::{MAX_SECTION_CHARS, MAX_STEPS};
use charrette_diagram::{names, quote};
use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::{DecisionRecord, Flow, Section, View};

use super::fields::{Conflicts, Three, quoted};
use super::lists::{self, Item, Rules, by_id};

pub fn merge(rooms: Three<&Room>, merged: &mut Room, warnings: &mut Vec<String>) {
    let Room { flows, decisions, sections, views, records, omissions, .. } = merged;
    *flows = list(rooms.map(|it| &it.flows[..]), |it| named("flow", &it.title), flow, warnings);
    let name = |it: &DecisionRecord| named("decision", &it.title);
    *decisions = list(rooms.map(|it| &it.decisions[..]), name, decision, warnings);
    let name = |it: &Section| named("section", &it.title);
    *sections = list(rooms.map(|it| &it.sections[..]), name, section, warnings);
    *views = list(rooms.map(|it| &it.views[..]), |it| named("view", &it.title), view, warnings);
    *records = list(rooms.map(|it| &it.records[..]), |_| None, whole, warnings);
    *omissions = list(rooms.map(|it| &it.omissions[..]), |_| None, whole, warnings);
    keep_titles_apart(&rooms.ours.views, views, warnings);
}

fn list<T: Item>(
    lists: Three<&[T]>,
    name: fn(&T) -> Option<String>,
    merge: fn(Three<&T>, &mut Conflicts) -> T,
    warnings: &mut Vec<String>,
) -> Vec<T> {
    let rules = Rules { name: &name, differs: T::ne, merge: &merge, needed: &HashSet::new() };
    lists::merge(lists, rules, warnings)
}

fn named(noun: &str, title: &str) -> Option<String> {
    Some(format!("the {noun} {}", quote(title)))
}

fn whole<T: Clone>(it: Three<&T>, _: &mut Conflicts) -> T {
    it.ours.clone()
}

fn flow(it: Three<&Flow>, conflicts: &mut Conflicts) -> Flow {
    let title = conflicts.text("title", it.map(|it| &it.title));
    let per_second = conflicts.pick("rate per second", it.map(|it| it.per_second), |rate| {
        rate.map(|rate| rate.to_string()).unwrap_or_default()
    });
    let mut steps = conflicts.sequence("steps", it.map(|it| &it.steps[..]));
    if steps.len() > MAX_STEPS {
        conflicts.add("steps".to_owned());
        steps.clone_from(&it.ours.steps);
    }
    let plan_id = plan_id(it.map(|it| &it.plan_id));
    Flow { id: it.ours.id.clone(), title, per_second, steps, plan_id }
}

fn section(it: Three<&Section>, conflicts: &mut Conflicts) -> Section {
    let title = conflicts.text("title", it.map(|it| &it.title));
    let mut text = conflicts.prose("text", it.map(|it| &it.text));
    if text.chars().count() > MAX_SECTION_CHARS {
        conflicts.add("text".to_owned());
        text.clone_from(&it.ours.text);
    }
    Section { id: it.ours.id.clone(), title, text, plan_id: plan_id(it.map(|it| &it.plan_id)) }
}

/// What a person wrote on either side stays a person's, so that a plan may not simply replace it.
fn plan_id(ids: Three<&String>) -> String {
    if ids.theirs.is_empty() { String::new() } else { ids.ours.clone() }
}

fn decision(it: Three<&DecisionRecord>, conflicts: &mut Conflicts) -> DecisionRecord {
    let choices = it.map(|it| &it.choice);
    // Their reasons are for their choice.
    let reasoned = if choices.is_conflict() { Three { theirs: it.ours, ..it } } else { it };
    let (status, superseded_by) =
        conflicts.pick("status", it.map(|it| (it.status, &it.superseded_by)), |_| String::new());
    DecisionRecord {
        id: it.ours.id.clone(),
        title: conflicts.text("title", it.map(|it| &it.title)),
        choice: conflicts.text("choice", choices),
        rationale: conflicts.text("rationale", reasoned.map(|it| &it.rationale)),
        alternatives: conflicts
            .pick("alternatives", reasoned.map(|it| &it.alternatives), |it| quoted(&it.join("; ")))
            .clone(),
        status,
        superseded_by: superseded_by.clone(),
        decided_at: it.map(|it| it.decided_at).pick(),
        nodes: set(it.map(|it| &it.nodes[..])),
        accepts: conflicts.text("accepted rule", it.map(|it| &it.accepts)),
    }
}

fn view(it: Three<&View>, conflicts: &mut Conflicts) -> View {
    View {
        id: it.ours.id.clone(),
        title: conflicts.text("title", it.map(|it| &it.title)),
        subject: conflicts.pick("subject", it.map(|it| &it.subject), |_| String::new()).clone(),
        hidden: set(it.map(|it| &it.hidden[..])),
        collapsed: set(it.map(|it| &it.collapsed[..])),
    }
}

/// Ours, without what they removed and with what they added.
fn set<T: Clone + Eq + std::hash::Hash>(lists: Three<&[T]>) -> Vec<T> {
    let Three { base, theirs, .. } = lists.map(|list| list.iter().collect::<HashSet<_>>());
    let kept = lists.ours.iter().filter(|it| theirs.contains(it) || !base.contains(it));
    let added = lists.theirs.iter().filter(|it| !base.contains(it));
    let mut seen = HashSet::new();
    kept.chain(added).filter(|it| seen.insert(*it)).cloned().collect()
}

/// A view is asked for by its title, so theirs gives way if it took one that ours has.
fn keep_titles_apart(ours: &[View], merged: &mut Vec<View>, warnings: &mut Vec<String>) {
    let ours = by_id(ours);
    let has_our_title = |view: &View| ours.get(view.id()).is_some_and(|it| it.title == view.title);
    let taken: HashSet<_> =
        merged.iter().filter(|it| has_our_title(it)).map(|it| names::key(&it.title)).collect();
    merged.retain_mut(|view| {
        if has_our_title(view) || !taken.contains(&names::key(&view.title)) {
            return true;
        }
        let title = quote(&view.title);
        warnings.push(format!("Both rooms have a view called {title}. Kept this room's."));
        ours.get(view.id()).map(|ours| view.title.clone_from(&ours.title)).is_some()
    });
}
