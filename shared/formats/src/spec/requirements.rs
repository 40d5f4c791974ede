//! The latest brief, less what the rest of the spec says or has overtaken.

use std::collections::HashSet;

use charrette_catalogue::{Technology, technologies};
use charrette_diagram::document::is_accepted;
use charrette_proto::{canvas::v1::Room, design::v1::Brief};

use crate::markdown::{bullets, escape, join, labelled};

pub struct Requirements {
    brief: Brief,
    /// Items that name a technology which a later decision replaced.
    outdated: Vec<String>,
}

impl Requirements {
    pub fn of(room: &Room) -> Self {
        let mut briefs = room.records.iter().filter_map(|record| record.brief.as_ref());
        let mut brief = briefs.rfind(|it| **it != Brief::default()).cloned().unwrap_or_default();
        let said: HashSet<_> = room.sections.iter().flat_map(|it| statements(&it.text)).collect();
        let replaced = replaced_technologies(room);

        let mut outdated = Vec::new();
        let Brief {
            goal,
            scale,
            core_features,
            non_functional,
            constraints,
            assumptions,
            open_questions,
        } = &mut brief;
        let lists = [core_features, non_functional, constraints, assumptions, open_questions];
        for item in [goal, scale].into_iter().chain(lists.into_iter().flatten()) {
            let own = words(item);
            if said.contains(&own) {
                item.clear();
            } else if replaced.iter().any(|technology| names(&own, technology)) {
                outdated.push(std::mem::take(item));
            }
        }
        Self { brief, outdated }
    }

    /// Removes the goal, for a spec that opens with it.
    pub fn take_goal(&mut self) -> String {
        std::mem::take(&mut self.brief.goal)
    }

    pub fn current(&self) -> String {
        join([
            labelled("Goal", escape(&self.brief.goal)),
            labelled("Scale", escape(&self.brief.scale)),
            labelled("Core features", bullets(&self.brief.core_features)),
            labelled("Qualities", bullets(&self.brief.non_functional)),
            labelled("Constraints", bullets(&self.brief.constraints)),
        ])
    }

    pub fn assumptions(&self) -> String {
        bullets(&self.brief.assumptions)
    }

    pub fn open_questions(&self) -> String {
        bullets(&self.brief.open_questions)
    }

    pub fn outdated(&self) -> String {
        bullets(&self.outdated)
    }
}

/// The [`words`] of each line, table cell and sentence. Less is no repeat: "not one region".
fn statements(text: &str) -> impl Iterator<Item = String> {
    let lines = text.lines().flat_map(|line| line.split('|'));
    lines.flat_map(|line| line.split(". ").chain([line])).map(words)
}

/// What a superseded decision chose, and no component or accepted decision has now.
fn replaced_technologies(room: &Room) -> Vec<&'static Technology> {
    let (accepted, superseded): (Vec<_>, Vec<_>) =
        room.decisions.iter().partition(|decision| is_accepted(decision));
    let earlier: String = superseded.iter().map(|decision| words(&decision.choice)).collect();
    let nodes = room.nodes.iter().flat_map(|node| [&node.label, &node.kicker, &node.technology]);
    let texts: HashSet<_> = nodes.chain(accepted.iter().map(|it| &it.choice)).collect();
    let now: String = texts.into_iter().map(|text| words(text)).collect();
    technologies().filter(|it| names(&earlier, it) && !names(&now, it)).collect()
}

/// Whether the [`words`] of a text name a technology. Spellings such as "Go" do not count.
fn names(text: &str, technology: &Technology) -> bool {
    let mut spellings = technology.spellings().filter(|it| !technology.is_ambiguous(it));
    spellings.any(|spelling| text.contains(&words(spelling)))
}

/// The words in lower case, with a space on each side, so that `contains` matches whole ones.
fn words(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '+' && c != '#');
    let words = words.filter(|word| !word.is_empty());
    words.fold(" ".to_owned(), |all, word| all + &word.to_lowercase() + " ")
}
