//! Turns a request into a sketch: a new design, a revision of the plan, or a change to the room.

mod additions;
mod changes;
mod choices;
mod events;
mod links;
mod patterns;
mod technologies;

use charrette_designer::{Caps, Context, draft, text::clip};
use charrette_diagram::count;
use itertools::Itertools;

use super::{
    instruction::{Change, Instruction, Request},
    reading::Reading,
    sketch::{Found, Id, Link, Sketch},
    words::{listed, words},
};

/// A plan has no space for the results of more.
const MOST_INSTRUCTIONS: usize = 64;
const MOST_NOTES: usize = 6;

/// What the designer made of a request.
pub(super) struct Proposal {
    pub sketch: Sketch,
    /// The description in the request, apart from its instructions.
    pub reading: Reading,
    /// The key idea, if a whole system was designed.
    pub idea: Option<String>,
    /// What was not understood or could not be done, as sentences.
    pub notes: Vec<String>,
    /// The request had instructions in it.
    pub instructed: bool,
    /// The request was to change something on the canvas, whether or not that could be done.
    pub touches_canvas: bool,
    /// The request was about fonts and the like, which no plan can set.
    pub is_cosmetic: bool,
    /// The plan differs from the undrawn one.
    pub changed: bool,
}

/// The state of one request as it is applied to a sketch.
struct Composer {
    sketch: Sketch,
    notes: Vec<String>,
    /// What did not fit within the caps on a plan.
    left_out: Vec<String>,
    touches_canvas: bool,
    /// What "it" refers to.
    latest: Option<Id>,
    /// The nodes removed by this request, with their links: something new may take their place.
    vacated: Vec<(Id, Vec<Link>)>,
    /// The first node that an instruction added. Only earlier ones are matched loosely.
    first_instructed: Id,
}

pub(super) fn propose(context: &Context, text: &str) -> Proposal {
    let mut sketch = Sketch::of(context);
    let before = sketch.graph();
    let request = Request::of(text, sketch.ids().next().is_some());
    let mut instructions = request.instructions;
    let mut notes = Vec::new();
    if instructions.len() > MOST_INSTRUCTIONS {
        instructions.truncate(MOST_INSTRUCTIONS);
        notes.push(format!("I followed only the first {MOST_INSTRUCTIONS} instructions."));
    }
    let (instructions, described): (Vec<_>, Vec<_>) = (instructions.into_iter())
        .partition(|(_, instruction)| !additions::is_description(&sketch, instruction));
    let prose = described.iter().map(|(clause, _)| *clause).chain([&*request.prose]).join("\n");
    let (reading, instructed) = (Reading::of(&prose), !instructions.is_empty());

    let extends = words(text).iter().take(4).any(|word| word.is_any(&["add", "also"]));
    let starts_over = reading.names_system && !instructed && !extends;
    if starts_over {
        sketch = Sketch::of_room(context);
    }
    let start = sketch.clone();
    let mut composer = Composer {
        sketch,
        notes,
        left_out: Vec::new(),
        touches_canvas: false,
        latest: None,
        vacated: Vec::new(),
        first_instructed: 0,
    };
    let is_blank = composer.sketch.ids().next().is_none();
    let needs_base = reading.names_system || is_blank;
    let idea = needs_base.then(|| composer.start_design(&reading, instructed)).flatten();
    composer.follow_description(&reading, reading.archetype.filter(|_| idea.is_some()));
    composer.follow(&instructions);
    if idea.is_some() {
        composer.consume_loose_events();
    }
    // On an empty canvas, separate chains of arrows are what the user asked for.
    if instructions.iter().all(|(_, it)| !matches!(it, Instruction::Link(_))) {
        composer.if_it_fits("the links that join its parts", |this| this.sketch.join_islands());
    }

    let Composer { mut sketch, mut notes, left_out, touches_canvas, .. } = composer;
    choices::record(&mut sketch, &start, &reading, context);
    sketch.supersede_for_removals(&context.room.decisions);
    if !left_out.is_empty() {
        notes.push(what_was_left_out(left_out, &sketch));
    }
    let mut unknown = reading.domain.unknown_names.clone();
    unknown.retain(|name| start.find(name).first().is_none());
    if !unknown.is_empty() {
        notes.insert(0, format!("I did not understand {}.", short_list(unknown)));
    }
    Proposal {
        changed: sketch.graph() != before,
        touches_canvas: touches_canvas || (sketch.edits != before.edits && !starts_over),
        is_cosmetic: instructions
            .iter()
            .any(|(_, it)| *it == Instruction::Change(Change::Cosmetic)),
        notes: notes.into_iter().unique().take(MOST_NOTES).collect(),
        sketch,
        reading,
        idea,
        instructed,
    }
}

fn what_was_left_out(names: Vec<String>, sketch: &Sketch) -> String {
    let Caps { components, connections } = sketch.caps;
    let advice =
        if sketch.graph().is_empty() { "ask for less" } else { "ask again once this is drawn" };
    format!(
        "A plan holds {} and {}, so I left out {}; {advice}.",
        count(components, "component"),
        count(connections, "connection"),
        short_list(names.into_iter().unique().collect()),
    )
}

/// A list for a sentence, with a count in place of its tail when it is long.
fn short_list(names: Vec<String>) -> String {
    const SHOWN: usize = 12;
    let more = names.len().checked_sub(SHOWN).filter(|more| *more > 0);
    let shown = names.iter().take(SHOWN).map(|name| clip(name, 40));
    listed(shown.chain(more.map(|more| format!("{more} more"))))
}

fn quoted(text: &str) -> String {
    format!("“{}”", clip(text, 60))
}

impl Composer {
    fn follow(&mut self, instructions: &[(&str, Instruction<'_>)]) {
        self.first_instructed = self.sketch.nodes.len();
        for (clause, instruction) in instructions {
            self.if_it_fits(clause.trim(), |this| match instruction {
                Instruction::Add(addition) => this.add(addition),
                Instruction::Link(hop) => this.connect(*hop),
                Instruction::Change(change) => this.change(change),
            });
        }
    }

    /// Runs a step, and undoes it if the plan then exceeds its limits.
    fn if_it_fits(&mut self, name: &str, step: impl FnOnce(&mut Self)) {
        let (before, latest) = (self.sketch.clone(), self.latest);
        step(self);
        if !self.sketch.fits() {
            (self.sketch, self.latest) = (before, latest);
            self.left_out.push(name.to_owned());
        }
    }

    fn find(&self, phrase: &str) -> Found {
        let is_pronoun = ["it", "that", "this"].iter().any(|it| phrase.eq_ignore_ascii_case(it));
        match self.latest.filter(|&id| is_pronoun && !self.sketch.nodes[id].removed) {
            Some(id) => Found::One(id),
            None => self.sketch.find(phrase),
        }
    }

    /// The best match for a phrase, for additions only. A guess among several is noted.
    fn find_likeliest(&mut self, phrase: &str) -> Option<Id> {
        let found = self.find(phrase);
        if let Found::Several(ids) = &found {
            self.notes.push(format!(
                "I took {} to mean {}.",
                quoted(phrase),
                self.sketch.name(ids[0])
            ));
        }
        found.first()
    }

    /// Every component that a phrase could mean.
    fn find_all(&mut self, phrase: &str) -> Vec<Id> {
        match self.find(phrase) {
            Found::Several(ids) => ids,
            Found::One(_) | Found::Nothing => self.find_one(phrase).into_iter().collect(),
        }
    }

    /// The one component that a phrase means. Otherwise the user is told why there is none.
    fn find_one(&mut self, phrase: &str) -> Option<Id> {
        let note = match self.find(phrase) {
            Found::One(id) => return Some(id),
            Found::Several(ids) => {
                let names =
                    short_list(ids.iter().map(|&id| self.sketch.name(id).to_owned()).collect());
                format!("{} matches {names}; name one of them.", quoted(phrase))
            }
            Found::Nothing => format!("I found no component called {}.", quoted(phrase)),
        };
        self.notes.push(note);
        None
    }
}

impl Proposal {
    /// The plan, whose summary says what was done and admits what was not.
    pub fn into_plan(self, earlier: Option<&draft::Plan>) -> draft::Plan {
        const ORIGIN: &str = "Composed by the built-in designer, which is not a language model.";
        // A stored plan has only its summary, in which the key idea is what comes before `ORIGIN`.
        let kept = earlier.and_then(|plan| plan.summary.split_once(ORIGIN)).map(|it| it.0.trim());
        let kept = kept.filter(|_| !self.sketch.has_canvas() && !self.sketch.decisions.is_empty());
        let lead = self.idea.or(kept.map(str::to_owned)).unwrap_or_else(|| effects(&self.sketch));
        let summary = [lead, ORIGIN.to_owned()].into_iter().chain(self.notes).join(" ");
        self.sketch.into_plan(summary)
    }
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
