//! Turns a request into a sketch: a new design, a revision of the plan, or a change to the room.

mod additions;
mod changes;
mod choices;
mod events;
mod existing;
mod fixes;
mod links;
mod patterns;
mod summary;
mod technologies;
mod unused;

use std::ops::Range;

use charrette_designer::{Caps, Context, text::clip};
use charrette_diagram::count;
use itertools::Itertools;

pub(super) use self::fixes::fix;
use super::{
    instruction::{Change, Instruction, Request, has_arrow},
    lexicon::{Concept, technologies_in},
    library::{Pattern, Trait},
    message::{asks_for_advice, thread_subject},
    reading::Reading,
    sketch::{Found, Id, Link, Sketch, take_back},
    words::{listed, words},
};

/// A plan has no space for the results of more.
const MOST_INSTRUCTIONS: usize = 64;
const MOST_NOTES: usize = 6;
const IT: [&str; 2] = ["it", "that"];
const THIS: [&str; 3] = ["this", "this one", "this component"];

const NO_ADVICE: &str = "Without a model, I cannot advise on a problem or on what to change.";

/// What the designer made of a request.
pub(super) struct Proposal {
    pub sketch: Sketch,
    /// The description in the request, apart from its instructions.
    pub reading: Reading,
    /// The key idea, if a whole system was designed.
    pub idea: Option<String>,
    /// The stretches of the description that had no effect.
    pub unused: Vec<String>,
    /// What was not understood or could not be done, as sentences.
    pub notes: Vec<String>,
    /// The request had instructions in it, or described a system part by part.
    pub instructed: bool,
    /// The request was to change something on the canvas, whether or not that could be done.
    pub touches_canvas: bool,
    /// The request was about fonts and the like, which no plan can set.
    pub is_cosmetic: bool,
    /// The plan differs from the undrawn one.
    pub changed: bool,
}

/// The state of one request as it is applied to a sketch.
#[derive(Clone, Default)]
struct Composer {
    sketch: Sketch,
    /// The places of the description's words that were acted on.
    used: Vec<Range<usize>>,
    notes: Vec<String>,
    /// What did not fit within the caps on a plan.
    left_out: Vec<String>,
    touches_canvas: bool,
    /// What "it" refers to.
    latest: Option<Id>,
    /// What "this" refers to in a comment thread.
    subject: Option<Id>,
    /// What the request says to keep, which it then does not remove.
    kept: Vec<Id>,
    /// The nodes removed by this request, with their links: something new may take their place.
    vacated: Vec<(Id, Vec<Link>)>,
    /// The first node that an instruction added. Only earlier ones are matched loosely.
    first_instructed: Id,
}

/// The component that a handed-over thread is on, if only one has its name.
fn subject(context: &Context, sketch: &Sketch) -> Option<Id> {
    let name = thread_subject(&context.input)?;
    sketch.ids().filter(|&id| sketch.name(id) == name).exactly_one().ok()
}

/// `picked` is the archetype that the user chose when asked.
pub(super) fn propose(context: &Context, text: &str, picked: Option<&'static Pattern>) -> Proposal {
    let before = Sketch::of(context);
    let is_blank = before.ids().next().is_none() && !before.has_canvas();
    let Request { mut instructions, prose } = request(text, is_blank);
    let mut composer = Composer::default();
    if instructions.len() > MOST_INSTRUCTIONS {
        instructions.truncate(MOST_INSTRUCTIONS);
        composer.notes.push(format!("I followed only the first {MOST_INSTRUCTIONS} instructions."));
    }
    let (instructions, described): (Vec<_>, Vec<_>) = (instructions.into_iter())
        .partition(|(_, instruction)| !additions::is_description(&before, instruction));
    let mut prose =
        [&*prose].into_iter().chain(described.iter().map(|(clause, _)| *clause)).join("\n");
    let mut reading = Reading::new(&prose, is_blank);
    reading.archetype = picked.or(reading.archetype);

    let extends = words(text).iter().take(4).any(|word| word.is_any(&["add", "also"]));
    let starts_over = reading.names_system && instructions.is_empty() && !extends;
    composer.sketch = match starts_over {
        true => Sketch::of_room(context),
        false => without_kept(context, &instructions, &mut composer.notes),
    };
    composer.subject = subject(context, &composer.sketch);
    composer.kept = (kept_phrases(context, &instructions))
        .filter_map(|phrase| composer.sketch.find(phrase).all().into_iter().exactly_one().ok())
        .collect();
    let start = composer.sketch.clone();
    let may_exist = is_blank && picked.is_none() && !has_arrow(text);
    let exists = may_exist && composer.draw_existing(text, &reading);
    let mut idea = None;
    if exists {
        (reading, prose) = (Reading::new(text, true), text.to_owned());
        reading.archetype = None;
        composer.finish_existing(&mut reading);
    } else {
        if reading.names_system || is_blank {
            idea = composer.start_design(&reading, !instructions.is_empty());
        }
        composer.follow_request(&reading, &instructions, idea.is_some());
    }

    let Composer { mut sketch, mut notes, left_out, touches_canvas, used, .. } = composer;
    choices::record(&mut sketch, &start, &reading, context);
    sketch.supersede_for_removals(&context.room.decisions);
    if idea.is_some() || start.has_defaults() {
        choose_defaults(&mut sketch, start.nodes.len(), &reading, context);
    }
    if !left_out.is_empty() {
        notes.push(what_was_left_out(left_out, &sketch));
    }
    let changed = sketch.graph() != before.graph() || sketch.rates() != before.rates();
    let unused = unused::unused(&prose, &used, &reading, &sketch);
    if exists && sketch.graph().is_empty() {
        notes.push(format!("I recognised no part of a system in that. {NO_ADVICE} Name its parts, and I will draw and review them."));
    } else if exists {
        idea = Some("Only the parts and links that I recognised in your description.".to_owned());
    }
    let is_plain = idea.is_some() && reading.archetype.is_none();
    if (is_plain && asks_for_advice(text)) || (exists && !unused.is_empty()) {
        idea = idea.map(|idea| format!("{idea} {NO_ADVICE}"));
    }
    Proposal {
        changed,
        touches_canvas: touches_canvas || (sketch.edits != start.edits && !starts_over),
        is_cosmetic: instructions
            .iter()
            .any(|(_, it)| *it == Instruction::Change(Change::Cosmetic)),
        notes: notes.into_iter().unique().take(MOST_NOTES).collect(),
        unused: unused.into_iter().map(str::to_owned).collect(),
        idea,
        instructed: exists || !instructions.is_empty(),
        sketch,
        reading,
    }
}

/// With nothing to act on, a text that only changes things is a request for a design.
fn request(text: &str, is_blank: bool) -> Request<'_> {
    let request = Request::of(text, !is_blank);
    let only_changes = request.instructions.iter().all(|it| matches!(it.1, Instruction::Change(_)));
    let has_no_target = is_blank && only_changes && !request.instructions.is_empty();
    // "Remove the cache" is no request for one.
    let is_design = |it: Reading| it.describes_product || !it.asks_for_anything();
    match has_no_target && is_design(Reading::new(text, true)) {
        true => Request { instructions: Vec::new(), prose: text.to_owned() },
        false => request,
    }
}

/// What the instructions say to keep, with a thread's subject in place of a pronoun.
fn kept_phrases<'a>(
    context: &'a Context,
    instructions: &'a [(&str, Instruction<'_>)],
) -> impl Iterator<Item = &'a str> {
    instructions.iter().filter_map(|(_, instruction)| {
        let &Instruction::Change(Change::Keep(phrase)) = instruction else { return None };
        let is_pronoun = is_any(phrase, &THIS) || is_any(phrase, &IT);
        Some(thread_subject(&context.input).filter(|_| is_pronoun).unwrap_or(phrase))
    })
}

fn is_any(phrase: &str, pronouns: &[&str]) -> bool {
    pronouns.iter().any(|it| phrase.eq_ignore_ascii_case(it))
}

/// The room and the plan, less the plan's edits of what the instructions say to keep.
fn without_kept(
    context: &Context,
    instructions: &[(&str, Instruction<'_>)],
    notes: &mut Vec<String>,
) -> Sketch {
    let phrases = kept_phrases(context, instructions);
    let (room, mut context) = (Sketch::of_room(context), context.clone());
    for phrase in phrases {
        for id in room.find(phrase).all() {
            context.undrawn_plan.iter_mut().for_each(|plan| take_back(plan, &room.reference(id)));
        }
        notes.push(match Sketch::of(&context).find(phrase).first() {
            Some(_) => format!("I leave {} as it is.", quoted(phrase)),
            None => format!("I found no component called {}; ask me to add it.", quoted(phrase)),
        });
    }
    Sketch::of(&context)
}

/// Gives defaults to the nodes from `first_new` on, but none that the user has ruled out.
fn choose_defaults(sketch: &mut Sketch, first_new: Id, reading: &Reading, context: &Context) {
    let earlier = context.brief.constraints.iter().filter_map(|it| it.strip_prefix("Without "));
    let now = reading.unwanted.iter().filter_map(|concept| match concept {
        Concept::Technology(_, technology) => Some(*technology),
        _ => None,
    });
    let ruled_out = earlier.flat_map(technologies_in).chain(now).map(|it| it.name.as_str());
    let custom = reading.archetype.map_or(&[][..], |it| &it.custom);
    let is_open = |id: &Id| {
        !custom.iter().any(|name| name == sketch.name(*id))
            && technologies_in(sketch.name(*id)).is_empty()
    };
    let new = (first_new..sketch.nodes.len()).filter(is_open).collect_vec();
    sketch.choose_defaults(&new, &ruled_out.collect_vec());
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
    short_list_and_more(names, 0)
}

fn short_list_and_more(names: Vec<String>, more: usize) -> String {
    const SHOWN: usize = 12;
    let more = more.saturating_add(names.len().saturating_sub(SHOWN));
    let shown = names.iter().take(SHOWN).map(|name| clip(name, 90));
    listed(shown.chain((more > 0).then(|| format!("{more} more"))))
}

fn quoted(text: &str) -> String {
    format!("“{}”", clip(text, 88))
}

impl Composer {
    /// Applies a description and instructions. `is_new` says that the design was just started.
    fn follow_request(
        &mut self,
        reading: &Reading,
        instructions: &[(&str, Instruction<'_>)],
        is_new: bool,
    ) {
        self.follow_description(reading, reading.archetype.filter(|_| is_new));
        self.follow(instructions);
        self.used.extend(reading.recorded.iter().cloned());
        self.used.extend(reading.scale().map(|it| it.span.clone()));
        let mut rated = Vec::new();
        for figure in &reading.figures {
            if let Some(flow) = self.sketch.set_rate(figure, &rated) {
                rated.push(flow);
                self.used.push(figure.span.clone());
            }
        }
        if is_new {
            self.used.push(reading.head_span.clone());
            self.consume_loose_events();
        }
        // On an empty canvas, separate chains of arrows are what the user asked for.
        if instructions.iter().all(|(_, it)| !matches!(it, Instruction::Link(_))) {
            self.if_it_fits("the links that join its parts", |this| this.sketch.join_islands());
        }
    }

    /// Puts a described system on its platform. If no link was stated, it guesses them and says so.
    fn finish_existing(&mut self, reading: &mut Reading) {
        reading.technologies.retain(|choice| choice.part_type.is(Trait::Boundary));
        self.choose_technologies(reading);
        if self.sketch.links.is_empty() && self.sketch.ids().count() > 1 {
            self.if_it_fits("the links that join its parts", |this| this.sketch.join_islands());
            self.notes.push("I read no links in that, so those that I drew are guesses.".into());
        }
    }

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
        let referent = match phrase {
            _ if is_any(phrase, &IT) => self.latest.or(self.subject),
            _ if is_any(phrase, &THIS) => self.subject.or(self.latest),
            _ => None,
        };
        match referent.filter(|&id| !self.sketch.nodes[id].removed) {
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
