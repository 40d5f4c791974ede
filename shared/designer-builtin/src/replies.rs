//! Messages that ask for no design: approvals, greetings and questions.

use charrette_designer::{Context, draft::Decision};
use itertools::Itertools;

use super::{
    ids,
    instruction::without_preamble,
    library::{VOCABULARY, part_type},
    sketch::{Found, Id, Sketch},
    words::{Word, listed, phrase, stems, words},
};

const IDENTITY: &str = "I am the built-in designer, not a language model: I compose designs from a catalogue and follow plain instructions in English.";

/// "Looks good, draw it", and nothing else.
pub(super) fn is_approval(message: &str) -> bool {
    let words = words(message);
    let approves = |word: &Word<'_>| VOCABULARY.approvals.has(&word.lower);
    if words.is_empty() {
        return message.contains(['👍', '✅']);
    }
    words.iter().any(approves)
        && !message.trim_end().ends_with('?')
        && words.iter().all(|word| approves(word) || VOCABULARY.courtesies.has(&word.lower))
}

/// Whether the message wants an answer rather than a design.
pub(super) fn is_question(message: &str) -> bool {
    const OPENERS: &[&str] = &[
        "what",
        "why",
        "how",
        "who",
        "where",
        "when",
        "which",
        "is",
        "are",
        "does",
        "do",
        "did",
        "will",
        "should",
        "explain",
        "describe",
        "tell",
        "summarise",
        "summarize",
        "list",
        "help",
    ];
    let words = words(without_preamble(message));
    let says = |any: &[&str]| words.iter().take(6).any(|word| word.is_any(any));
    let opens = words.first().is_some_and(|word| word.is_any(OPENERS));
    let suggests = words.get(1).is_some_and(|word| word.is_any(&["about", "not"]));
    let asks_for_design =
        says(&["build", "design", "architect", "architecture"]) && says(&["a", "an"]);
    opens && !suggests && !asks_for_design && words.len() <= 40
}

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

pub(super) fn not_understood(message: &str, sketch: &Sketch) -> String {
    let words = words(message);
    let says = |any: &[&str]| words.iter().take(3).any(|word| word.is_any(any));
    let opening = if says(&["hi", "hello", "hey", "morning", "greetings"]) {
        "Hello!"
    } else if says(&["thanks", "thank", "cheers"]) {
        return "You're welcome.".to_owned();
    } else {
        "I found nothing to design in that."
    };
    format!("{opening} {}", help(sketch))
}

/// Answers from what the plan and the room say, and admits it when they say nothing.
pub(super) fn answer(message: &str, context: &Context) -> String {
    let (sketch, words) = (Sketch::of(context), words(message));
    let says = |any: &[&str]| words.iter().any(|word| word.is_any(any));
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
    let phrases = (1..=3).rev().flat_map(|length| words.windows(length));
    let phrases = phrases.filter(|it| {
        it.iter().all(|word| {
            !word.is_in_any(&[&VOCABULARY.grammar, &VOCABULARY.products]) || word.lower == "service"
        })
    });
    let found = phrases.map(|it| sketch.find(&phrase(it))).collect_vec();
    // A phrase that names one component counts for more than a longer one that names several.
    let exact = found.iter().find(|it| matches!(it, Found::One(_)));
    let component = exact.or_else(|| found.iter().find(|it| matches!(it, Found::Several(_))));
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

    match (decision, component) {
        (Some(decision), _) if says(&["why", "alternative", "alternatives", "instead"]) => {
            explain(decision)
        }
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
    let size = format!(
        "I can describe the design but not judge it, as I am not a language model. It has {count} components and {links} connections."
    );
    let drawn = sketch.drawn_flows.iter().map(|flow| &flow.part.title);
    let planned = context.undrawn_plan.iter().flat_map(|plan| &plan.document.flows);
    let flows = drawn.chain(planned.map(|flow| &flow.title)).unique().map(|it| format!("“{it}”"));
    let detail = match Some(listed(flows)).filter(|flows| !flows.is_empty()) {
        Some(flows) => format!("Its flows: {flows}."),
        None => format!("The most connected is {}", busiest.unwrap_or_default()),
    };
    format!("{size} {detail}")
}
