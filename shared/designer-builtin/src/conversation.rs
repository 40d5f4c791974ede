//! Decides what a turn should do. Nothing is remembered between steps: a request that awaits
//! answers is the brief's goal, and a revision starts from the undrawn plan.

use charrette_designer::{
    Context, Input,
    draft::{Analysis, Brief, Next, Plan},
    text::clip,
};
use itertools::Itertools;

use super::{
    compose::{Proposal, propose},
    lexicon::Concept,
    library::LIBRARY,
    questions::{self, asks_for_product},
    reading::Reading,
    replies,
    sketch::Sketch,
    words::listed,
};

/// A request with this many details, or this many characters, goes straight to a plan.
const ENOUGH_DETAILS: usize = 2;
const LONGEST_VAGUE_REQUEST: usize = 200;

pub(super) fn analyze(context: &Context) -> Analysis {
    let decided = |decision, reply: String| Analysis {
        brief: context.brief.clone(),
        decision,
        reply,
        questions: Vec::new(),
    };
    let is_waiting = !context.open_questions.is_empty();
    if let Input::Message(message) = &context.input {
        match (replies::is_approval(message), &context.undrawn_plan) {
            (true, Some(_)) => return decided(Next::Generate, String::new()),
            (true, None) if is_waiting => return decided(Next::Plan, String::new()),
            (true, None) => {
                let help = replies::help(&Sketch::of(context));
                return decided(
                    Next::Reply,
                    format!("There is no plan waiting to be drawn. {help}"),
                );
            }
            _ if replies::is_question(message) => {
                return decided(Next::Reply, replies::answer(message, context));
            }
            _ => {}
        }
    }

    let request = request(context);
    let proposal = propose(context, &request);
    let is_forbidden_edit = proposal.touches_canvas && !context.allow_edits;
    let is_only_cosmetic = proposal.is_cosmetic && !proposal.changed;
    if is_forbidden_edit || is_only_cosmetic {
        return decided(Next::Unsupported, String::new());
    }
    if let Input::Message(message) = &context.input {
        let adds_nothing = is_waiting && {
            let alone = Reading::of(message);
            !alone.asks_for_anything()
                && alone.details() < ENOUGH_DETAILS
                && alone.archetype.is_none()
                && !alone.describes_product
                && !proposal.instructed
                && !asks_for_product(context)
        };
        if adds_nothing || !proposal.changed || proposal.sketch.graph().is_empty() {
            return decided(Next::Reply, nothing_to_draw(message, &proposal, context));
        }
    }

    let mut analysis = decided(Next::Plan, String::new());
    update_brief(&mut analysis.brief, &request, &proposal, context);
    if is_vague(&request, &proposal, context) {
        let open = questions::open(&proposal.reading).into_iter();
        let new = open.filter(|question| !context.asked_questions.contains(&question.question));
        analysis.questions = new.map(questions::asked).collect();
    }
    analysis.brief.open_questions =
        analysis.questions.iter().map(|it| it.question.clone()).collect();
    if !analysis.questions.is_empty() {
        analysis.decision = Next::Ask;
        let opening = "I am the built-in designer, not a language model. Your answers change the design; skip them and I will state my assumptions.";
        analysis.reply = [opening.to_owned()].into_iter().chain(proposal.notes).join(" ");
    }
    analysis
}

pub(super) fn plan(context: &Context) -> Plan {
    let mut proposal = propose(context, &request(context));
    if proposal.sketch.graph().is_empty() {
        return Plan { summary: nothing_to_draw("", &proposal, context), ..Plan::default() };
    }
    if proposal.idea.is_some() {
        let answers = if let Input::Answers(answers) = &context.input { &answers[..] } else { &[] };
        let assumed = questions::assumptions(&proposal.reading, answers, &proposal.sketch);
        proposal.sketch.assumptions.extend(assumed);
    }
    proposal.into_plan(context.undrawn_plan.as_ref())
}

/// All the text that this turn's design follows from.
fn request(context: &Context) -> String {
    let goal = &context.brief.goal;
    let is_pending = !context.open_questions.is_empty() && context.undrawn_plan.is_none();
    match &context.input {
        Input::Message(message) if is_pending && replies::is_approval(message) => goal.clone(),
        Input::Message(message) if is_pending && asks_for_product(context) => {
            format!("build {message}")
        }
        Input::Message(message) if is_pending && !replaces_goal(message) => {
            format!("{goal}\nwith {message}")
        }
        Input::Message(message) => message.clone(),
        Input::Answers(answers) if asks_for_product(context) => {
            answers.iter().map(questions::meaning).join("\n")
        }
        Input::Answers(answers) => {
            // Analysis puts no answer in the goal, so each is read once.
            std::iter::once(goal.clone()).chain(answers.iter().map(questions::meaning)).join("\n")
        }
        Input::Skip if is_pending => goal.clone(),
        Input::Skip if context.undrawn_plan.is_some() => String::new(),
        Input::Skip => {
            let last = context.recent.iter().rfind(|utterance| utterance.from_user);
            last.map_or(goal, |utterance| &utterance.text).clone()
        }
    }
}

/// Whether a message typed in place of answers is a new request.
fn replaces_goal(message: &str) -> bool {
    let reading = Reading::of(message);
    reading.archetype.is_some_and(|it| !it.style)
        && (reading.describes_product || (reading.names_archetype && reading.wanted.is_empty()))
}

fn is_vague(request: &str, proposal: &Proposal, context: &Context) -> bool {
    context.may_ask
        && (context.open_questions.is_empty() || asks_for_product(context))
        && context.undrawn_plan.is_none()
        && !proposal.sketch.has_canvas()
        && !proposal.instructed
        && proposal.idea.is_some()
        && proposal.reading.details() < ENOUGH_DETAILS
        && request.chars().count() <= LONGEST_VAGUE_REQUEST
}

fn nothing_to_draw(message: &str, proposal: &Proposal, context: &Context) -> String {
    let (reading, sketch) = (&proposal.reading, Sketch::of(context));
    let recognised = proposal.instructed || proposal.idea.is_some() || reading.asks_for_anything();
    match (&proposal.notes[..], recognised) {
        ([], true) => "That would change nothing: the design already matches it.".to_owned(),
        (notes, true) => notes.join(" "),
        (notes, false) if reading.substitutes && !notes.is_empty() => {
            format!("{} {}", notes.join(" "), replies::help(&sketch))
        }
        (_, false) => replies::not_understood(message, &sketch),
    }
}

fn update_brief(brief: &mut Brief, request: &str, proposal: &Proposal, context: &Context) {
    let reading = &proposal.reading;
    let keeps_goal = !context.open_questions.is_empty()
        && request.starts_with(&brief.goal)
        && !asks_for_product(context);
    if (proposal.idea.is_some() && !keeps_goal) || brief.goal.is_empty() {
        *brief = Brief { goal: clip(request.trim(), LONGEST_VAGUE_REQUEST), ..Brief::default() };
    }
    if let Some(scale) = &reading.scale {
        brief.scale.clone_from(&scale.text);
    }
    let name = |concept: &Concept| match *concept {
        Concept::Archetype(it) | Concept::Capability(it) => it.title.clone(),
        Concept::Type(part_type) | Concept::Noun(part_type) => part_type.name.clone(),
        Concept::Technology(_, technology) => technology.name.clone(),
    };
    let unwanted: Vec<_> = reading.unwanted.iter().map(name).collect();
    let features = reading.wanted.iter().map(name).chain(reading.domain.features.iter().cloned());
    let features = std::mem::take(&mut brief.core_features).into_iter().chain(features);
    let before = Sketch::of(context);
    let removed = LIBRARY.capabilities.iter().filter(|capability| {
        proposal.sketch.providing(capability).is_empty() && !before.providing(capability).is_empty()
    });
    let gone = removed.map(|capability| &capability.title).chain(&unwanted).collect_vec();
    brief.core_features = features.filter(|it| !gone.contains(&it)).unique().collect();

    let used = listed(reading.technologies.iter().map(|choice| &choice.technology.name));
    for (opening, names) in [("Use", used), ("Without", listed(unwanted))] {
        let constraint = format!("{opening} {names}");
        if !names.is_empty() && !brief.constraints.contains(&constraint) {
            brief.constraints.push(constraint);
        }
    }
}
