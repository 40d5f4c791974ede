//! Decides what a turn should do. Nothing is remembered between steps: a request that awaits
//! answers is the brief's goal, and a revision starts from the undrawn plan.

use charrette_designer::{
    Context, Input,
    draft::{Analysis, Brief, Next, Plan, Question},
    text::clip,
};
use charrette_proto::design::v1::Answer;
use itertools::Itertools;

use super::{
    compose::{Proposal, fix, propose},
    lexicon::Concept,
    library::LIBRARY,
    message::Message,
    questions::{self, asks_for_product},
    reading::Reading,
    replies,
    sketch::Sketch,
    words::{listed, words},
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
    let has_plan = context.undrawn_plan.is_some();
    match message(context) {
        Some((_, Message::Approval)) if has_plan => return decided(Next::Generate, String::new()),
        Some((_, Message::Approval)) => {
            let help = replies::help(&Sketch::of(context));
            return decided(Next::Reply, format!("There is no plan waiting to be drawn. {help}"));
        }
        Some((_, Message::Refusal)) => return decided(Next::Discard, String::new()),
        Some((text, Message::Deferral)) => {
            return decided(Next::Reply, replies::not_understood(text, context));
        }
        Some((text, Message::Question)) => {
            return decided(Next::Reply, replies::answer(text, context));
        }
        Some((_, Message::Discussion)) => {
            let help = replies::help(&Sketch::of(context));
            let reply =
                format!("I found no instruction in that thread, and cannot weigh it. {help}");
            return decided(Next::Reply, reply);
        }
        Some((_, Message::Request(_) | Message::Fix(_))) | None => {}
    }

    let (request, proposal) = proposal(context);
    let is_forbidden_edit = proposal.touches_canvas && !context.allow_edits;
    let is_only_cosmetic = proposal.is_cosmetic && !proposal.changed;
    if is_forbidden_edit || is_only_cosmetic {
        return decided(Next::Unsupported, String::new());
    }
    let is_empty = proposal.sketch.graph().is_empty();
    if has_plan && is_empty && proposal.changed {
        return decided(Next::Discard, String::new());
    }
    if let Input::Message(text) = &context.input
        && (is_empty || !proposal.changed)
    {
        return decided(Next::Reply, nothing_to_draw(text, &proposal, context));
    }

    let mut analysis = decided(Next::Plan, String::new());
    update_brief(&mut analysis.brief, &request, &proposal, context);
    analysis.questions = to_ask(&request, &proposal, context);
    analysis.brief.open_questions =
        analysis.questions.iter().map(|it| it.question.clone()).collect();
    if !analysis.questions.is_empty() {
        analysis.decision = Next::Ask;
        analysis.reply = "I am the built-in designer, not a language model. Your answers change the design; skip them and I will state my assumptions.".into();
    }
    analysis
}

pub(super) fn plan(context: &Context) -> Plan {
    let (_, mut proposal) = proposal(context);
    if proposal.sketch.graph().is_empty() {
        return Plan { summary: nothing_to_draw("", &proposal, context), ..Plan::default() };
    }
    if proposal.idea.is_some() && !proposal.instructed {
        let assumed =
            questions::assumptions(&proposal.reading, &answers(context), &proposal.sketch);
        proposal.sketch.assumptions.extend(assumed);
    }
    proposal.into_plan(context.undrawn_plan.as_ref())
}

fn awaits_answers(context: &Context) -> bool {
    !context.open_questions.is_empty() && context.undrawn_plan.is_none()
}

/// The typed message, unless it is the answer to an open question.
fn message(context: &Context) -> Option<(&str, Message<'_>)> {
    let Input::Message(text) = &context.input else { return None };
    if !awaits_answers(context) {
        let has_design = context.undrawn_plan.is_some() || !context.room.components.is_empty();
        return Some((text, Message::of(text, has_design)));
    }
    // "5 million?" and "no" are answers too.
    let message = match Message::of(text.trim_end_matches(['?', ' ']), true) {
        message @ (Message::Question | Message::Fix(_) | Message::Discussion) => message,
        Message::Refusal if !words(text)[0].is_any(&["no", "nope", "nah"]) => Message::Refusal,
        _ if !asks_for_product(context) && Reading::of(text).names_system => {
            Message::Request(text.clone())
        }
        _ => return None,
    };
    Some((text, message))
}

fn answers(context: &Context) -> Vec<Answer> {
    let open = &context.open_questions;
    match &context.input {
        Input::Answers(given) => given
            .iter()
            .map(|it| questions::resolved(open, Some(&it.question), &it.answer))
            .collect(),
        Input::Message(text) if message(context).is_none() => {
            vec![questions::resolved(open, None, text)]
        }
        Input::Message(_) | Input::Skip => Vec::new(),
    }
}

/// All the text that this turn's design follows from, and what is made of it.
fn proposal(context: &Context) -> (String, Proposal) {
    let (answers, goal) = (answers(context), whole_goal(context));
    let meant = answers.iter().map(questions::meaning).join("\n");
    let request = match (message(context), &context.input) {
        (Some((_, Message::Request(text))), _) => text,
        (Some((_, Message::Fix(finding))), _) => return (String::new(), fix(context, finding)),
        (_, Input::Skip) if context.undrawn_plan.is_some() => String::new(),
        (_, Input::Skip) if !awaits_answers(context) => {
            let last = context.recent.iter().rfind(|utterance| utterance.from_user);
            last.map_or(goal, |utterance| &utterance.text).to_owned()
        }
        // The product opens the request, where its name is looked for.
        _ if asks_for_product(context) && !meant.is_empty() => meant,
        // Analysis puts no other answer in the goal, so each is read once.
        _ => format!("{goal}\n{meant}"),
    };
    let proposal = propose(context, &request, answers.iter().find_map(questions::picked));
    (request, proposal)
}

/// The brief has only the start of a long request, and the messages have the rest.
fn whole_goal(context: &Context) -> &str {
    let goal = &context.brief.goal;
    let Some(start) = goal.strip_suffix('…') else { return goal };
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let mut said = context.recent.iter().filter(|it| it.from_user).map(|it| &it.text);
    said.rfind(|text| squeezed(text).starts_with(&squeezed(start))).unwrap_or(goal)
}

/// Which design is meant, if that is unclear, or else the details of a vague request.
fn to_ask(request: &str, proposal: &Proposal, context: &Context) -> Vec<Question> {
    let is_new = context.may_ask
        && (message(context).is_some() || asks_for_product(context))
        && proposal.idea.is_some()
        && !proposal.instructed;
    let is_vague = context.undrawn_plan.is_none()
        && !proposal.sketch.has_canvas()
        && proposal.reading.details() < ENOUGH_DETAILS
        && request.chars().count() <= LONGEST_VAGUE_REQUEST;
    let which =
        questions::which(&proposal.reading, request).filter(|_| context.undrawn_plan.is_none());
    let mut questions = match which {
        _ if !is_new => Vec::new(),
        Some(which) => vec![which],
        None if is_vague => {
            questions::open(&proposal.reading).into_iter().map(questions::asked).collect()
        }
        None => Vec::new(),
    };
    questions.retain(|it| !context.asked_questions.contains(&it.question));
    questions
}

fn nothing_to_draw(message: &str, proposal: &Proposal, context: &Context) -> String {
    let recognised =
        proposal.instructed || proposal.idea.is_some() || proposal.reading.asks_for_anything();
    match (&proposal.notes[..], recognised) {
        ([], _) if proposal.sketch.ids().next().is_none() => {
            replies::not_understood(message, context)
        }
        ([], true) => {
            "I read no change in that. If you meant one, say it as “add”, “remove” or “keep”."
                .to_owned()
        }
        (notes, true) => notes.join(" "),
        (_, false) => replies::not_understood(message, context),
    }
}

fn update_brief(brief: &mut Brief, request: &str, proposal: &Proposal, context: &Context) {
    let reading = &proposal.reading;
    let keeps_goal = message(context).is_none() && !asks_for_product(context);
    // A change to what is drawn is not the system's goal.
    let is_first = brief.goal.is_empty() && !request.is_empty() && !proposal.sketch.has_canvas();
    if (proposal.idea.is_some() && !keeps_goal) || is_first {
        *brief = Brief { goal: clip(request.trim(), LONGEST_VAGUE_REQUEST), ..Brief::default() };
    }
    if let Some(scale) = reading.scale() {
        brief.scale.clone_from(&scale.text);
    }
    let name = |concept: &Concept| match *concept {
        Concept::Archetype(it) | Concept::Capability(it) => it.title.clone(),
        Concept::Type(part_type) | Concept::Noun(part_type) => part_type.name.clone(),
        Concept::Technology(_, technology) => technology.name.clone(),
    };
    let unwanted: Vec<_> = reading.unwanted.iter().map(name).collect();
    let before = Sketch::of(context);
    // "Use Kafka for Event Bus" names a component, and asks for no event bus.
    let is_new =
        |it: &String| before.ids().all(|id| !before.bare_name(id).eq_ignore_ascii_case(it));
    let features = reading.wanted.iter().map(name).filter(is_new);
    let features = std::mem::take(&mut brief.core_features).into_iter().chain(features);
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
