//! Messages that ask for no design: greetings and questions.

use charrette_designer::{Context, draft::Decision};
use itertools::Itertools;

use super::{
    advice, ids,
    lexicon::{Concept, mentions},
    library::{VOCABULARY, part_type},
    sketch::{Found, Id, Sketch},
    words::{Word, listed, phrase, stems, words},
};

const MOST_PEERS: usize = 4;

const IDENTITY: &str = "I am the built-in designer, not a language model: I compose designs from a catalogue and follow plain instructions in English.";

/// What the designer can do, for a message that it can make nothing of.
pub(super) fn help(sketch: &Sketch) -> String {
    let database = sketch.of_type(part_type(ids::DATABASE)).next();
    let example = match database.or(sketch.ids().next()) {
        Some(id) => format!(
            "Ask for a capability (“add search”), a technology (“use PostgreSQL”) or a component (“add a cache in front of {}”).",
            sketch.bare_name(id)
        ),
        None => "Describe a system, such as “a food delivery app with live tracking, on PostgreSQL”, or type links such as “Web App -> API -> Orders DB”.".to_owned(),
    };
    format!("{IDENTITY} {example}")
}

pub(super) fn not_understood(message: &str, context: &Context) -> String {
    let words = words(message);
    let says = |any: &[&str]| words.iter().take(3).any(|word| word.is_any(any));
    let opening = if says(&["hi", "hello", "hey", "morning", "greetings"]) {
        "Hello!"
    } else if says(&["thanks", "thank", "cheers"]) && context.undrawn_plan.is_none() {
        return "You're welcome.".to_owned();
    } else if context.undrawn_plan.is_some() {
        return format!(
            "The plan is unchanged, and nothing is drawn. Say “draw it”, “discard it”, or what to change. {}",
            help(&Sketch::of(context))
        );
    } else {
        "I found nothing to design in that."
    };
    format!("{opening} {}", help(&Sketch::of(context)))
}

/// Answers from what the plan, the room and their review say, and admits it when they say nothing.
pub(super) fn answer(message: &str, context: &Context) -> String {
    let (sketch, words) = (Sketch::of(context), words(message));
    let says = |any: &[&str]| words.iter().any(|word| word.is_any(any));
    if !context.open_questions.is_empty() && sketch.ids().next().is_none() {
        return context
            .open_questions
            .iter()
            .map(|it| format!("{} {}", it.question, it.why))
            .join("\n");
    }
    let asked: Vec<_> =
        words.iter().filter(|it| !it.is_in(&VOCABULARY.grammar)).map(|it| &it.stem).collect();
    let overlap =
        |text: &str| stems(text).iter().unique().filter(|stem| asked.contains(stem)).count();

    let decisions: Vec<_> =
        sketch.decisions.iter().chain(context.room.decisions.iter().rev()).collect();
    let relevance = |it: &&&Decision| {
        overlap(&format!("{} {} {}", it.title, it.choice, it.alternatives.join(" ")))
    };
    let decision = decisions.iter().rev().filter(|it| relevance(it) > 0).max_by_key(relevance);
    let found = components_in(&words, &sketch);
    let component = found.first();
    let is_about_design = says(&[
        "diagram",
        "design",
        "plan",
        "this",
        "it",
        "architecture",
        "system",
        "canvas",
        "components",
        "graph",
    ]);

    if let Some(decision) = decision.filter(|_| says(&["why", "alternative", "alternatives"])) {
        return explain(decision);
    }
    let asks_whether =
        words.first().is_some_and(|it| it.is_any(&["is", "are", "has", "have", "does", "do"]))
            && says(&["got", "have", "there", "missing", "include"]);
    let concepts = mentions(&words).into_iter().filter(|_| sketch.ids().next().is_some());
    let presence =
        concepts.filter_map(|it| presence(it.concept, &phrase(&words[it.span]), &sketch));
    let mut presence =
        presence.filter(|_| asks_whether || !matches!(component, Some(Found::One(_))));
    let presence = presence.next();
    let parts = found.iter().flat_map(Found::all).unique().map(|id| sketch.name(id)).collect_vec();
    let advice = advice::answer(&words, &parts, &context.design)
        .filter(|_| !asks_whether || presence.is_none());
    match (advice.or(presence), component) {
        (Some(answer), _) => answer,
        (_, Some(Found::Several(ids))) => {
            let names = listed(ids.iter().map(|&id| sketch.name(id)));
            format!("The design has {names}. Ask about one of them by name.")
        }
        (_, Some(&Found::One(id))) if says(&["if", "why", "should", "will", "how", "enough"]) => {
            format!(
                "I am not a language model, so I can only say what the design records. {}",
                describe(&sketch, id)
            )
        }
        (_, Some(&Found::One(id))) => describe(&sketch, id),
        _ if says(&["assumptions", "assume", "assumed"]) && !sketch.assumptions.is_empty() => {
            format!("The plan assumes: {}.", sketch.assumptions.join("; "))
        }
        _ if says(&["decisions", "alternatives", "why"])
            && is_about_design
            && !decisions.is_empty() =>
        {
            decisions.iter().take(3).map(|decision| explain(decision)).join("\n")
        }
        _ if says(&["you", "help"]) => help(&sketch),
        _ if is_about_design && sketch.ids().next().is_some() => overview(&sketch, context),
        _ => format!("I can't answer that. {}", help(&sketch)),
    }
}

/// The components that a question names, or else its first phrase that matches several.
fn components_in(words: &[Word<'_>], sketch: &Sketch) -> Vec<Found> {
    let is_general = |word: &Word<'_>| word.is_in(&VOCABULARY.products) && word.lower != "service";
    let can_name = |words: &[Word<'_>]| {
        !words.iter().any(|word| word.is_in(&VOCABULARY.grammar)) && !words.iter().all(is_general)
    };
    let is_list = words.iter().any(|word| word.is_any(&["and", "or"]));
    let (mut named, mut several, mut taken) = (Vec::new(), None, Vec::new());
    for length in (1..=3).rev() {
        for (at, window) in words.windows(length).enumerate() {
            let is_free =
                (at..at + length).all(|it| !taken.contains(&it)) && (named.is_empty() || is_list);
            if !is_free || !can_name(window) {
                continue;
            }
            match sketch.find(&phrase(window)) {
                found @ Found::One(_) => {
                    named.push(found);
                    taken.extend(at..at + length);
                }
                found @ Found::Several(_) => several = several.or(Some(found)),
                Found::Nothing => {}
            }
        }
    }
    if named.is_empty() { several.into_iter().collect() } else { named }
}

/// Whether the design has what a question names, and how to get it if not.
fn presence(concept: Concept, said: &str, sketch: &Sketch) -> Option<String> {
    let found: Vec<_> = match concept {
        Concept::Capability(it) => sketch.providing(it),
        Concept::Type(it) => sketch.of_type(it).collect(),
        Concept::Technology(_, it) => sketch.ids().filter(|&id| sketch.uses(id, it)).collect(),
        Concept::Archetype(_) | Concept::Noun(_) => return None,
    };
    if !found.is_empty() {
        return Some(format!(
            "For {said}, the design has {}.",
            listed(found.iter().map(|&id| sketch.name(id)))
        ));
    }
    let Concept::Technology(part_type, technology) = concept else {
        return Some(format!("I see no {said} in the design. For that, say “add {said}”."));
    };
    let peers = part_type.and_alike().flat_map(|it| sketch.of_type(it));
    let peers = peers.map(|id| &sketch.nodes[id].component).filter(|it| !it.technology.is_empty());
    let now =
        peers.map(|it| format!(" {} is on {}.", it.name, it.technology)).take(MOST_PEERS).join("");
    let name = &technology.name;
    Some(format!(
        "The design does not use {name}, and I cannot judge whether it should.{now} To try it, say “use {name}”."
    ))
}

fn explain(decision: &Decision) -> String {
    let Decision { title, choice, rationale, alternatives, .. } = decision;
    let explained = format!("{title}: {choice}. {}.", rationale.trim_end_matches('.'));
    match alternatives[..] {
        [] => explained,
        _ => format!("{explained} Alternatives: {}.", alternatives.join("; ")),
    }
}

fn describe(sketch: &Sketch, id: Id) -> String {
    let node = &sketch.nodes[id];
    let does = Some(&node.component.responsibility)
        .filter(|it| !it.is_empty())
        .unwrap_or(&node.part_type.does);
    let mut text = format!("{}: {}.", sketch.name(id), does.trim_end_matches('.'));
    if !node.component.technology.is_empty() {
        text = format!("{text} It uses {}.", node.component.technology);
    }
    let others = || sketch.neighbours(id).unique();
    let sources = listed(others().filter(|&it| sketch.leads(it, id)).map(|it| sketch.name(it)));
    let targets = listed(others().filter(|&it| sketch.leads(id, it)).map(|it| sketch.name(it)));
    for (opening, names) in [("It is reached from", sources), ("It leads to", targets)] {
        if !names.is_empty() {
            text = format!("{text} {opening} {names}.");
        }
    }
    text
}

fn overview(sketch: &Sketch, context: &Context) -> String {
    let count = sketch.ids().count() + context.room.omitted_components;
    let links = sketch.links.len() + context.room.omitted_connections;
    let busiest =
        sketch.ids().rev().max_by_key(|&id| sketch.degree(id)).map(|id| describe(sketch, id));
    let size = format!("The design has {count} components and {links} connections.");
    let drawn = sketch.drawn_flows.iter().map(|flow| &flow.part.title);
    let planned = context.undrawn_plan.iter().flat_map(|plan| &plan.document.flows);
    let flows = drawn.chain(planned.map(|flow| &flow.title)).unique().map(|it| format!("“{it}”"));
    let detail = match Some(listed(flows)).filter(|flows| !flows.is_empty()) {
        Some(flows) => format!("Its flows: {flows}."),
        None => format!("The most connected is {}", busiest.unwrap_or_default()),
    };
    format!(
        "{size} {detail} Ask about a component, the weak points, the load, or what happens if something fails."
    )
}
