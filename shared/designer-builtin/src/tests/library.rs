//! The library's files refer only to what exists, and every entry can be reached and used.

use charrette_designer::draft::Component;
use itertools::Itertools;

use super::{Chat, LIBRARY, Sketch, has};
use crate::{
    ids,
    lexicon::{Concept, mentions},
    library::{Pattern, Trait, capability},
    reading::Reading,
    typing::classify,
    words::words,
};

fn patterns() -> impl Iterator<Item = &'static Pattern> {
    LIBRARY.archetypes.iter().chain(&LIBRARY.capabilities)
}

fn concepts(text: &str) -> Vec<Concept> {
    mentions(&words(text)).into_iter().map(|mention| mention.concept).collect()
}

#[test]
fn ids_are_unique() {
    assert!(LIBRARY.part_types.iter().map(|it| it.id()).all_unique());
    assert!(LIBRARY.archetypes.iter().map(|it| &it.id).all_unique());
    assert!(LIBRARY.capabilities.iter().map(|it| &it.id).all_unique());
    assert!(LIBRARY.questions.iter().map(|it| &it.id).all_unique());
}

#[test]
fn every_reference_resolves() {
    let is_type = |id: &str| LIBRARY.part_types.iter().any(|it| it.id() == id);
    let is_anchor = |end: &str| end.strip_prefix('@').is_some_and(is_type);
    for it in &LIBRARY.part_types {
        assert!(it.like.iter().all(|id| is_type(id)), "{}", it.id());
        assert!(it.capability.iter().all(|id| capability(id).is_some()), "{}", it.id());
        assert!(it.is(Trait::Boundary) || !it.links.is_empty(), "{}", it.id());
        for end in it.links.iter().flat_map(|link| [&link.from, &link.to]) {
            assert!(end == "*" || is_anchor(end), "{}: {end}", it.id());
        }
    }
    for it in patterns() {
        assert!(it.parts.iter().all(|part| is_type(&part.part_type)), "{}", it.id);
        assert!(it.signs.iter().all(|id| is_type(id)), "{}", it.id);
        assert!(it.covers.iter().all(|id| capability(id).is_some()), "{}", it.id);
        let is_question = |id: &String| LIBRARY.questions.iter().any(|question| question.id == *id);
        assert!(it.ask.iter().all(is_question), "{}", it.id);
        for end in it.links.iter().flat_map(|link| [&link.from, &link.to]) {
            let is_part = it.parts.iter().any(|part| part.name == *end);
            assert!(is_part || is_anchor(end), "{}: {end}", it.id);
        }
    }
}

#[test]
fn every_id_that_the_code_names_exists() {
    for id in ids::PART_TYPES {
        assert!(LIBRARY.part_types.iter().any(|it| it.id() == *id), "{id}");
    }
    for id in ids::CAPABILITIES {
        assert!(capability(id).is_some(), "{id}");
    }
    for id in ids::ARCHETYPES {
        assert!(LIBRARY.archetypes.iter().any(|it| it.id == *id), "{id}");
    }
    for id in ids::QUESTIONS {
        assert!(LIBRARY.questions.iter().any(|it| it.id == *id), "{id}");
    }
}

#[test]
fn every_template_is_an_archetype() {
    for template in charrette_templates::all() {
        let uses_it = |it: &Pattern| it.template.as_deref() == Some(template.id);
        assert!(LIBRARY.archetypes.iter().any(uses_it), "{}", template.id);
    }
}

#[test]
fn no_term_or_spelling_is_hidden_by_another() {
    let mut hidden = Vec::new();
    let mut check = |term: &str, concept| {
        if !concepts(&format!("with {term}")).contains(&concept) {
            hidden.push(term.to_owned());
        }
    };
    for it in &LIBRARY.archetypes {
        it.terms.iter().for_each(|term| check(term, Concept::Archetype(it)));
    }
    for it in &LIBRARY.capabilities {
        it.terms.iter().for_each(|term| check(term, Concept::Capability(it)));
    }
    for part_type in &LIBRARY.part_types {
        for it in &part_type.category.technologies {
            it.spellings().for_each(|name| check(name, Concept::Technology(part_type, it)));
        }
    }
    assert_eq!(hidden, [""; 0]);
}

#[test]
fn a_planned_component_keeps_its_type_into_the_next_turn() {
    let mut sketch = Sketch::default();
    for part_type in LIBRARY.part_types.iter().filter(|it| !it.is(Trait::Boundary)) {
        sketch.add(&part_type.name, part_type, None);
    }
    let of_pattern = |pattern| {
        let mut sketch = Sketch::default();
        sketch.apply(pattern, &[]);
        sketch
    };
    let nodes = patterns().map(of_pattern).chain([sketch]).flat_map(|sketch| sketch.nodes);
    let changed = nodes.filter(|node| classify(&node.component) != node.part_type);
    let changed = changed.map(|it| format!("{}: {}", it.component.name, it.part_type.id()));
    assert_eq!(changed.collect_vec(), [""; 0]);
}

#[test]
fn a_component_with_no_kind_is_known_by_its_kicker() {
    for part_type in &LIBRARY.part_types {
        let (name, kicker) = (part_type.name.clone(), part_type.kicker().to_owned());
        let component =
            Component { name, kicker, role: Some(part_type.role()), ..Component::default() };
        assert_eq!(classify(&component).id(), part_type.id());
    }
}

#[test]
fn every_step_and_decision_of_a_pattern_finds_its_parts() {
    for pattern in patterns() {
        let mut sketch = Sketch::default();
        sketch.apply(pattern, &[]);
        let document = sketch.into_plan(String::new()).document;
        for (written, planned) in pattern.flows.iter().zip(&document.flows) {
            let sizes =
                [(&written.title, written.steps.len()), (&planned.title, planned.steps.len())];
            assert_eq!(sizes[0], sizes[1], "{}", pattern.id);
        }
        assert!(document.flows.len() >= pattern.flows.len(), "{}", pattern.id);
        assert!(document.decisions.len() >= pattern.decisions.len(), "{}", pattern.id);
        for (written, planned) in pattern.decisions.iter().zip(&document.decisions) {
            assert_eq!(written.0.nodes.len(), planned.nodes.len(), "{}", pattern.id);
        }
    }
}

#[test]
fn every_archetype_is_a_complete_and_valid_design() {
    for archetype in &LIBRARY.archetypes {
        let mut chat = Chat::new();
        let plan = chat.plan_for(&format!("build a {}", archetype.terms[0]));
        assert!(plan.summary.starts_with(&archetype.summary), "{}", archetype.id);
        assert_eq!(plan.title, archetype.title);
        assert_eq!(chat.problems(), [""; 0], "{}", archetype.id);
        assert!((6..=14).contains(&plan.graph.components.len()), "{}", archetype.id);
        assert!(
            !plan.document.flows.is_empty() && !plan.assumptions.is_empty(),
            "{}",
            archetype.id
        );
        assert!(!plan.document.decisions.is_empty(), "{}", archetype.id);
        assert!(
            plan.document.decisions.iter().all(|it| !it.alternatives.is_empty()),
            "{}",
            archetype.id
        );
    }
}

#[test]
fn every_capability_joins_every_archetype_within_the_rules() {
    let mut faults = Vec::new();
    for archetype in &LIBRARY.archetypes {
        let mut chat = Chat::in_room(&archetype.id);
        let room = Sketch::of(&chat.context);
        for capability in &LIBRARY.capabilities {
            let mut sketch = room.clone();
            sketch.apply(capability, &[]);
            sketch.join_islands();
            chat.context.undrawn_plan = Some(sketch.into_plan(String::new()));
            let fault = |problem| format!("{} + {}: {problem}", archetype.id, capability.id);
            faults.extend(chat.problems().into_iter().map(fault));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn every_technology_appears_where_it_is_asked_for() {
    let mut faults = Vec::new();
    for technology in charrette_catalogue::technologies() {
        let (mut chat, name) = (Chat::new(), &technology.name);
        let plan = chat.plan_for(&format!("an online shop using {name}"));
        let hosts = plan.graph.components.iter().any(|it| it.group.contains(name));
        if !has(&plan, name) && !hosts {
            faults.push(format!("{name} is missing"));
        }
        faults.extend(chat.problems().iter().map(|problem| format!("{name}: {problem}")));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn every_suggested_answer_is_understood() {
    for question in &LIBRARY.questions {
        assert!((2..=4).contains(&question.options.len()), "{}", question.id);
        for (label, meaning) in question.options.iter().filter(|(_, it)| !it.is_empty()) {
            let reading = Reading::of(meaning);
            assert!(reading.details() > 0 || reading.archetype.is_some(), "{label}");
        }
    }
}
