//! Whatever a model writes, the user gets something that is safe to read and to draw.

use std::{collections::HashSet, sync::LazyLock};

use charrette_designer::{
    draft,
    draft::{Action as Do, Next},
    limits,
};
use charrette_diagram::names::key;
use charrette_proto::{
    agent::v1::outcome::Action,
    canvas::v1::Room,
    design::v1::{Plan, end::Target},
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use regex::Regex;

use super::tests::{Scripted, run};
use crate::fixtures::{NoLayout, room};

static REF: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?i)(^|[^a-z0-9])ex-[0-9]").unwrap());

/// Drawn from few words, so that ids, names and refs often meet.
fn name() -> impl Strategy<Value = String> {
    let known = ["a", "b", "c", "A", "API", "api", "DB", "Web", "Queue", "data", "", " ", "-"];
    prop_oneof![
        6 => select(known.to_vec()).prop_map(String::from),
        4 => (0..7_u8).prop_map(|n| format!("ex-{n}")),
        3 => (0..40_u8).prop_map(|n| format!("part {n}")),
        2 => text(),
    ]
}

fn text() -> impl Strategy<Value = String> {
    let pieces =
        ["ex-1", "EX-3", "ex-99", "ex-", "e", "x-2", "7", " ", "(", ")", "[", "]", "\0", "DB"];
    let piece = prop_oneof![
        30 => select(pieces.to_vec()).prop_map(String::from),
        5 => any::<char>().prop_map(String::from),
        1 => Just("長い ex-2 ".repeat(80)),
    ];
    vec(piece, 0..6).prop_map(|pieces| pieces.concat())
}

fn graph() -> impl Strategy<Value = draft::Graph> {
    let component = (name(), name(), text()).prop_map(|(id, name, text)| {
        let [kicker, responsibility, group, kind, technology] = [(); 5].map(|()| text.clone());
        draft::Component {
            id,
            name,
            kicker,
            responsibility,
            group,
            kind,
            technology,
            ..Default::default()
        }
    });
    let connection = (name(), name(), text()).prop_map(|(from, to, label)| draft::Connection {
        from,
        to,
        label,
        ..Default::default()
    });
    let actions = vec![
        Do::Remove,
        Do::Rename,
        Do::Merge,
        Do::Restyle,
        Do::Move,
        Do::Disconnect,
        Do::Tidy,
        Do::Kind,
        Do::Technology,
        Do::Describe,
        Do::Replicas,
        Do::Relabel,
        Do::Drop,
    ];
    let target = prop_oneof![
        4 => name(),
        1 => (name(), select(vec![" -> ", ", "]), name()).prop_map(|(a, sign, b)| a + sign + &b),
    ];
    let group = (name(), name()).prop_map(|(name, parent)| draft::Group { name, parent });
    let edit = (select(actions), target, name()).prop_map(|(action, target, value)| draft::Edit {
        action,
        target,
        value,
    });
    let edits = prop_oneof![Just(Vec::new()), vec(edit, 0..10)];
    (vec(component, 0..30), vec(connection, 0..56), vec(group, 0..4), edits).prop_map(
        |(components, connections, groups, edits)| draft::Graph {
            components,
            connections,
            groups,
            edits,
        },
    )
}

fn document() -> impl Strategy<Value = draft::Document> {
    let amount = || select(vec![0., 1., 2.5, -1., 1e300, f64::NAN]);
    let step = (name(), name(), text(), amount(), any::<bool>()).prop_map(
        |(from, to, text, times, reply)| draft::Step { from, to, text, times, bytes: times, reply },
    );
    let flow = (name(), amount(), vec(step, 0..6))
        .prop_map(|(title, per_second, steps)| draft::Flow { title, per_second, steps });
    let decision = (name(), text(), vec(text(), 0..8), vec(name(), 0..3), name()).prop_map(
        |(title, choice, alternatives, nodes, supersedes)| draft::Decision {
            title,
            rationale: choice.clone(),
            choice,
            alternatives,
            nodes,
            supersedes,
        },
    );
    let section = (name(), text()).prop_map(|(title, text)| draft::Section { title, text });
    (vec(flow, 0..4), vec(decision, 0..4), vec(section, 0..4))
        .prop_map(|(flows, decisions, sections)| draft::Document { flows, decisions, sections })
}

fn designer() -> impl Strategy<Value = Scripted> {
    let decision = prop_oneof![
        5 => Just(Next::Plan),
        1 => select(vec![Next::Ask, Next::Generate, Next::Discard, Next::Reply, Next::Unsupported]),
    ];
    let repair =
        (graph(), document()).prop_map(|(graph, document)| draft::Repair { graph, document });
    (decision, text(), vec(text(), 0..14), (graph(), document()), repair).prop_map(
        |(decision, text, texts, (graph, document), repair)| {
            let (one, many) = (|| text.clone(), || texts.clone());
            let brief = draft::Brief {
                goal: one(),
                scale: one(),
                core_features: many(),
                non_functional: many(),
                constraints: many(),
                assumptions: many(),
                open_questions: many(),
            };
            let question =
                |question| draft::Question { id: one(), question, why: one(), options: many() };
            let questions = many().into_iter().map(question).collect();
            Scripted {
                analysis: Some(draft::Analysis { brief, decision, reply: one(), questions }),
                plan: Some(draft::Plan {
                    summary: one(),
                    graph,
                    title: one(),
                    document,
                    assumptions: many(),
                }),
                repair: Some(repair),
                ..Default::default()
            }
        },
    )
}

fn assert_well_formed(plan: &Plan, room: &Room) {
    assert!(plan.components.len() <= limits::COMPONENTS);
    let for_flows = plan.warnings.iter().filter(|it| it.contains("was added, since")).count();
    assert!(plan.connections.len() - for_flows <= limits::CONNECTIONS);
    let ids: HashSet<_> = plan.components.iter().map(|component| &component.id).collect();
    let names: HashSet<_> = plan.components.iter().map(|component| key(&component.name)).collect();
    assert_eq!([ids.len(), names.len()], [plan.components.len(); 2]);

    let mut links = HashSet::new();
    for connection in &plan.connections {
        let ends =
            [&connection.from, &connection.to].map(|end| end.clone().unwrap().target.unwrap());
        assert!(ends.iter().all(|end| match end {
            Target::ComponentId(id) => ids.contains(id),
            Target::NodeId(id) => room.nodes.iter().any(|node| node.id == *id),
        }));
        assert_ne!(ends[0], ends[1]);
        assert!(links.insert(ends));
    }
}

fn assert_draws_as_promised(plan: &Plan, before: &Room) {
    let plan = Plan { id: "plan".into(), ..plan.clone() };
    let (drawn, tally) =
        charrette_diagram::change::apply_plan(before, &plan, None, &NoLayout).unwrap();
    let after = drawn.room;
    let exists = |id: &str| after.nodes.iter().any(|node| node.id == id);
    assert!(after.edges.iter().all(|edge| exists(&edge.source) && exists(&edge.target)));
    // Drawing has nothing to say that the plan did not.
    let is_told = |warning: &String| plan.warnings.contains(warning);
    assert!(drawn.change.warnings.iter().all(is_told), "{:?} {plan:#?}", drawn.change.warnings);
    assert_eq!(
        [tally.flows as usize, tally.sections as usize],
        [plan.planned_flows.len(), plan.sections.len()]
    );
    assert_eq!(tally.nodes as usize, plan.components.len());
    if plan.edits.is_empty() {
        assert_eq!(after.nodes[..before.nodes.len()], before.nodes);
        assert_eq!(after.edges[..before.edges.len()], before.edges);
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn no_model_output_breaks_the_room_or_shows_a_ref(
        designer in designer(),
        canvas in select(vec!["", "API", "Web > API > DB, API > Queue > Web, Lone"]),
        allow_edits: bool,
    ) {
        let room = room(canvas);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let turn = run(&room, &designer, |turn| turn.conversation.allow_edits = allow_edits);
        let (outcome, events) = runtime.block_on(turn);
        let outcome = outcome.unwrap();

        let shown = format!("{outcome:?} {events:?}");
        prop_assert!(!REF.is_match(&shown) && !shown.contains("\\0"), "{shown}");
        if let Some(Action::Plan(plan)) = &outcome.action {
            prop_assert!(allow_edits || plan.edits.is_empty());
            assert_well_formed(plan, &room);
            assert_draws_as_promised(plan, &room);
        }
    }
}
