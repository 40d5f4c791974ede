//! A plan's summary, which says what was done and admits what was not.

use charrette_designer::draft;
use itertools::Itertools;

use super::{Proposal, quoted, short_list, short_list_and_more, unused::is_still_unused};
use crate::sketch::{Id, Sketch};

// A stored plan has only its summary, so a revision finds the key idea and the unused list by these.
const ORIGIN: &str = "Composed by the built-in designer, which is not a language model.";
const UNUSED: &str = "Not used, or only in part: ";

impl Proposal {
    /// `earlier` is the undrawn plan, which this revises unless it is a whole new design.
    pub fn into_plan(self, earlier: Option<&draft::Plan>) -> draft::Plan {
        let earlier = earlier.filter(|_| self.idea.is_none());
        let (idea, notes) = earlier.and_then(|plan| plan.summary.split_once(ORIGIN)).unzip();
        let idea = idea.filter(|_| !self.sketch.has_canvas() && !self.sketch.decisions.is_empty());
        let lead = self.idea.or(idea.map(|it| it.trim().to_owned()));
        let lead = lead.unwrap_or_else(|| effects(&self.sketch));

        let (mut quotes, more) = notes.and_then(listed_as_unused).unwrap_or_default();
        quotes.retain(|quote| is_still_unused(quote, &self.sketch));
        let quotes = self.unused.iter().map(String::as_str).chain(quotes).unique();
        let list = short_list_and_more(quotes.map(quoted).collect(), more);
        let unused = (!list.is_empty()).then(|| format!("{UNUSED}{list}."));

        let summary =
            [lead, ORIGIN.to_owned()].into_iter().chain(unused).chain(self.notes).join(" ");
        self.sketch.into_plan(summary)
    }
}

/// The quotes in a summary's unused list, and how many more it only counts.
fn listed_as_unused(notes: &str) -> Option<(Vec<&str>, usize)> {
    let mut quotes = Vec::new();
    for item in notes.split_once(UNUSED)?.1.split('“').skip(1) {
        let Some((quote, after)) = item.split_once('”') else { continue };
        quotes.push(quote);
        let count = after.strip_prefix(" and ").and_then(|it| it.split_once(" more."));
        if count.is_some() || after.starts_with('.') {
            return Some((quotes, count.and_then(|it| it.0.parse().ok()).unwrap_or(0)));
        }
    }
    Some((quotes, 0))
}

/// "Adds X and Y, joined to Z."
fn effects(sketch: &Sketch) -> String {
    let names =
        |ids: Vec<Id>| short_list(ids.into_iter().map(|id| sketch.name(id).to_owned()).collect());
    let ends = sketch.links.iter().filter(|link| !link.on_canvas).flat_map(|it| [it.from, it.to]);
    let joined = names(ends.filter(|&id| sketch.nodes[id].on_canvas).unique().collect());
    let added = names(sketch.planned().collect());
    let additions = match (added.is_empty(), joined.is_empty()) {
        (false, false) => Some(format!("Adds {added}, joined to {joined}.")),
        (false, true) => Some(format!("Adds {added}.")),
        (true, false) => Some(format!("Connects {joined}.")),
        (true, true) => None,
    };
    let edits = match sketch.edits.len() {
        0 => None,
        1 => Some("Makes one change to what is on the canvas.".to_owned()),
        count => Some(format!("Makes {count} changes to what is on the canvas.")),
    };
    additions.into_iter().chain(edits).join(" ")
}
