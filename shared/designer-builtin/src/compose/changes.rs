//! Follows instructions that change what is in the plan or on the canvas.

use charrette_designer::text::clip;
use itertools::Itertools;

use super::{Composer, quoted};
use crate::{
    ids,
    instruction::{Change, without_article},
    lexicon::{Concept, mentions, type_named},
    library::{Trait, part_type},
    reading::Reading,
    sketch::{Found, Id},
    words::{title_case, words},
};

impl Composer {
    pub(super) fn change(&mut self, change: &Change<'_>) {
        // With no plan to revise, a change is to the canvas, even if its target is unclear.
        self.touches_canvas |= self.sketch.has_canvas() && self.sketch.planned().next().is_none();
        match *change {
            Change::Keep(_) => {}
            Change::Remove(phrase) => self.remove(phrase),
            Change::Rename(old, new) => self.rename(old, new),
            Change::Merge(ref sources, into) => self.merge(sources, into),
            Change::MoveInto(ref targets, group) => self.move_into(targets, group),
            Change::MoveBeside(target, other) => {
                if let Some((target, other)) = self.find_one(target).zip(self.find_one(other)) {
                    self.sketch.move_beside(target, other);
                }
            }
            Change::Restyle(target, Some(role)) => {
                if let Some(id) = self.find_one(target) {
                    self.sketch.restyle(id, role);
                }
            }
            Change::Restyle(_, None) => self.notes.push(
                "A component's look follows its role: entry (blue), compute (plain), messaging (coral), data (amber) or output (sage).".into(),
            ),
            Change::Disconnect(a, b) => {
                let Some((a, b)) = self.find_one(a).zip(self.find_one(b)) else { return };
                if !self.sketch.neighbours(a).contains(&b) {
                    let (a, b) = (self.sketch.name(a), self.sketch.name(b));
                    self.notes.push(format!("{a} and {b} are not connected."));
                }
                self.sketch.disconnect(a, b);
            }
            Change::Replace(old, new) => self.replace(old, new),
            Change::Tidy if self.sketch.has_canvas() => self.sketch.tidy(),
            Change::Tidy => self.notes.push("A plan is laid out when it is drawn.".into()),
            Change::Simplify => self.simplify(),
            Change::Unsupported => self.notes.push(
                "I can add, connect, remove, rename, merge, move, restyle and replace components; say it in those steps.".into(),
            ),
            Change::Cosmetic => self.notes.push("A plan cannot set fonts, borders or themes.".into()),
        }
    }

    fn remove(&mut self, phrase: &str) {
        let words = words(without_article(phrase));
        let whole = mentions(&words).into_iter().filter(|it| it.span.len() == words.len());
        let capability = whole.map(|it| it.concept).find(|it| matches!(it, Concept::Capability(_)));
        let is_exact = self.sketch.named(without_article(phrase)).is_some();
        if capability.is_some_and(|it| !is_exact && self.exclude(it)) {
            return;
        }
        let is_plural = words.last().is_some_and(|word| word.is_plural());
        let targets = if is_plural {
            self.find_all(phrase)
        } else {
            self.find_one(phrase).into_iter().collect()
        };
        for id in targets.into_iter().filter(|id| !self.kept.contains(id)) {
            let links = self.sketch.links_into(id).chain(self.sketch.links_from(id));
            self.vacated.push((id, links.cloned().collect()));
            self.sketch.remove_and_mend(id);
        }
    }

    fn rename(&mut self, old: &str, new: &str) {
        let Some(id) = self.find_one(old) else { return };
        // A name with capitals is taken as it was typed.
        let name = if new.contains(char::is_uppercase) { new.to_owned() } else { title_case(new) };
        match self.sketch.named(&name) {
            _ if name.is_empty() => {
                self.notes.push(format!("Say what to rename {} to.", quoted(old)));
            }
            Some(other) if other != id => self.notes.push(format!("{} is taken.", quoted(&name))),
            _ => self.sketch.rename(id, &clip(&name, 80)),
        }
        self.latest = Some(id);
    }

    fn merge(&mut self, sources: &[&str], into: Option<&str>) {
        let mut ids = Vec::new();
        for phrase in sources {
            // In "the user and order services", the last noun belongs to both.
            let noun = sources.last().and_then(|last| last.rsplit(' ').next()).unwrap_or_default();
            match (self.find(phrase), self.find(&format!("{phrase} {noun}"))) {
                (Found::Several(all), _) if sources.len() == 1 => ids.extend(all),
                (Found::One(id), _) | (_, Found::One(id)) => ids.push(id),
                _ => ids.extend(self.find_one(phrase)),
            }
        }
        let is_name =
            |it: &&str| !["one", "single"].iter().any(|word| without_article(it).starts_with(word));
        let into = into.filter(is_name);
        let named = into.and_then(|phrase| self.find(phrase).first());
        let ids: Vec<_> = named.into_iter().chain(ids).unique().collect();
        let [survivor, ref others @ ..] = ids[..] else { return };
        if others.is_empty() {
            return self.notes.push("Name two components to merge.".into());
        }
        others.iter().for_each(|&id| self.sketch.merge(id, survivor));
        if let Some(name) = into.filter(|_| named.is_none()) {
            self.sketch.rename(survivor, &clip(&title_case(without_article(name)), 80));
        }
        self.latest = Some(survivor);
    }

    fn move_into(&mut self, targets: &[&str], group: &str) {
        let group = without_article(group);
        let group = ["group called ", "group named "]
            .iter()
            .fold(group, |it, start| it.trim_start_matches(start));
        let group = [" group", " boundary"].iter().fold(group, |it, end| it.trim_end_matches(end));
        let directions = ["", "left", "right", "top", "bottom", "side", "middle"];
        if directions.contains(&group.split(' ').next().unwrap_or_default()) {
            return self
                .notes
                .push("I can move a component into a group or next to another one.".into());
        }
        let groups = self.sketch.nodes.iter().map(|node| &node.component.group);
        let known = groups.into_iter().find(|it| it.eq_ignore_ascii_case(group)).cloned();
        let group = known.unwrap_or_else(|| clip(&title_case(without_article(group)), 60));
        for phrase in targets {
            self.find_all(phrase).into_iter().for_each(|id| self.sketch.move_into(id, &group));
        }
    }

    fn replace(&mut self, old: &str, new: &str) {
        let reading = Reading::of(&format!("use {new}"));
        let new_type = type_named(new, None);
        let targets = match (self.find(old), &reading.technologies[..]) {
            (Found::Several(ids), [_]) => ids,
            // "Use Postgres instead of MySQL" stands even if there is no MySQL.
            (Found::Nothing, [_, ..]) => return self.follow_description(&reading, None),
            _ => self.find_one(old).into_iter().collect(),
        };
        for id in targets {
            let role = self.sketch.nodes[id].part_type.role();
            match &reading.technologies[..] {
                [choice] if choice.part_type.role() == role => {
                    self.tag(id, choice.technology, true);
                }
                _ if new_type
                    .is_none_or(|part_type| part_type == self.sketch.nodes[id].part_type) =>
                {
                    let name = self.sketch.name(id).to_owned();
                    self.rename(&name, without_article(new));
                }
                _ => self.substitute(id, new),
            }
        }
    }

    /// Puts a component of another type in a node's place, with its links.
    fn substitute(&mut self, id: Id, phrase: &str) {
        let new = self.create(phrase, Some(id));
        self.sketch.nodes[new].component.group = self.sketch.nodes[id].component.group.clone();
        let links = self.sketch.links_into(id).chain(self.sketch.links_from(id));
        let links: Vec<_> = links.cloned().collect();
        self.sketch.remove(id);
        self.sketch.hand_over_steps(id, new);
        let moved = |end| if end == id { new } else { end };
        for link in links {
            self.sketch.link(moved(link.from), moved(link.to), &link.label, link.delivery);
        }
        self.latest = Some(new);
    }

    /// Removes what a first version can do without, and keeps the records in one database.
    fn simplify(&mut self) {
        let (count, sketch) = (self.sketch.ids().count(), &mut self.sketch);
        let is_optional = |id: &Id| sketch.nodes[*id].part_type.is(Trait::Optional);
        for id in sketch.ids().filter(is_optional).collect::<Vec<_>>() {
            let onward: Vec<_> = sketch.links_from(id).map(|link| link.to).collect();
            // Something that lies on a path is kept, so that nothing is cut off.
            if !sketch.nodes[id].removed
                && onward.iter().all(|&to| sketch.links_into(to).count() > 1)
            {
                sketch.remove(id);
            }
        }
        let databases: Vec<_> = sketch.of_type(part_type(ids::DATABASE)).collect();
        if let [first, ref others @ ..] = databases[..] {
            for &id in others {
                let is_replica = sketch.neighbours(id).contains(&first);
                if !is_replica && sketch.degree(id) == 1 {
                    sketch.merge(id, first);
                    sketch.rename(first, "Shared DB");
                }
            }
        }
        if sketch.ids().count() == count {
            self.notes.push(
                "I found nothing that is safe to leave out; name what to remove or merge.".into(),
            );
        }
        sketch.tidy();
    }
}
