//! The document stays true through any run of edits. Each seed gives one, and a failure names it.

use std::collections::HashSet;

use fastrand::Rng;

use super::*;

const SEEDS: u64 = 30;
const NODES: usize = 9;
const STEPS: usize = 7;
const TECHNOLOGIES: [&str; 5] = ["PostgreSQL", "ClickHouse", "Redis", "Kafka", "RabbitMQ"];

/// Labels are "Part" and a number, so that a plain split finds them in prose.
fn name(number: usize) -> String {
    format!("Part{number}")
}

fn random_design(rng: &mut Rng) -> History {
    let mut ops = Vec::new();
    for id in (0..NODES).map(name) {
        let technology = rng.choice(TECHNOLOGIES).unwrap();
        ops.push(json!({"addNode": {"id": id, "label": id, "technology": technology}}));
        let choice = format!("{technology} for {id}");
        ops.push(json!({"setDecision": {"title": format!("{id} engine"), "choice": choice, "nodes": [id]}}));
    }
    for flow in 0..4 {
        let (mut steps, mut table) = (Vec::new(), "| From | To |\n|---|---|".to_owned());
        for step in 0..5 {
            let from = rng.usize(..NODES);
            let (from, to) = (name(from), name((from + rng.usize(1..NODES)) % NODES));
            let id = format!("{flow}.{step}");
            ops.push(json!({"addEdge": {"id": id, "source": from, "target": to}}));
            steps.push(json!({"edge": id, "text": format!("{from} to {to}")}));
            table += &format!("\n| {from} | **{to}** |");
        }
        ops.push(json!({"setFlow": {"title": format!("Flow {flow}"), "steps": steps}}));
        ops.push(json!({"setSection": {"title": format!("Table {flow}"), "text": table}}));
    }
    let mut history = History::default();
    history.edit(ANA, ops.into());
    history
}

/// One edit, by hand or by a plan. Gives the change, and a label that may stay in prose: one that
/// it removed, or that shares a table row with the node that it was merged into.
fn random_edit(rng: &mut Rng, history: &mut History) -> (Change, Option<String>) {
    let mut nodes = history.room.nodes.clone();
    rng.shuffle(&mut nodes);
    let (Node { id, label, .. }, other) = (&nodes[0], &nodes[1].id);
    let technology = rng.choice(TECHNOLOGIES).unwrap();
    let unused = name(NODES + history.log.len());
    let (op, action, details) = match rng.u8(..4) {
        0 => (
            json!({"updateNode": {"id": id, "technology": technology}}),
            "technology",
            json!({"technology": technology}),
        ),
        1 => (json!({"removeNode": {"id": id}}), "remove", json!({})),
        2 => (
            json!({"mergeNodes": {"ids": [id], "into": other}}),
            "merge",
            json!({"survivor": old(other)}),
        ),
        _ => {
            (json!({"updateNode": {"id": id, "label": unused}}), "rename", json!({"name": unused}))
        }
    };
    let mut rows = history.room.sections.iter().flat_map(|section| section.text.lines());
    let shares_row = rows.any(|row| {
        let words = || row.split(|c: char| !c.is_alphanumeric());
        [label, &nodes[1].label].iter().all(|name| words().any(|word| word == *name))
    });
    let change = match rng.bool() {
        true => history.edit(ANA, json!([op])),
        false => history.draw(json!({"edits": [edit(history, label, action, details)]})).0,
    };
    (change, (action == "remove" || action == "merge" && shares_row).then(|| label.clone()))
}

/// The title of each part of the document, with the components and technologies that it names.
fn names_in_prose(room: &Room) -> Vec<(&String, &str)> {
    let sections = room.sections.iter().map(|it| (&it.title, &it.text));
    let decisions =
        room.decisions.iter().flat_map(|it| [(&it.title, &it.title), (&it.title, &it.choice)]);
    let steps =
        room.flows.iter().flat_map(|it| it.steps.iter().map(|step| (&it.title, &step.text)));
    (sections.chain(decisions).chain(steps))
        .flat_map(|(title, text)| {
            text.split(|c: char| !c.is_alphanumeric()).map(move |word| (title, word))
        })
        .filter(|(_, word)| word.starts_with("Part") || TECHNOLOGIES.contains(word))
        .collect()
}

fn names_in_use(room: &Room) -> HashSet<&str> {
    room.nodes.iter().flat_map(|node| [node.label.as_str(), &node.technology]).collect()
}

fn count_steps(room: &Room) -> usize {
    room.flows.iter().map(|flow| flow.steps.len()).sum()
}

#[test]
fn edits_leave_nothing_that_is_gone_in_the_document_unannounced_and_undo_restores_it() {
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let mut history = random_design(&mut rng);
        let (mut removed, mut done) = (HashSet::new(), Vec::new());
        for _ in 0..STEPS {
            let before = history.contents();
            let (change, removal) = random_edit(&mut rng, &mut history);
            removed.extend(removal);
            let (room, case) = (&history.room, format!("seed {seed}: {}", change.summary));

            // `commit` has checked that every id names something. A step also joins whom it says.
            for flow in &room.flows {
                let said = flow.steps.iter().map(|step| step.text.replace(" to ", ">"));
                assert_eq!(said.collect::<Vec<_>>(), history.steps(&flow.title), "{case}");
            }
            let announced = change.warnings.iter().filter(|it| it.starts_with("Removed step"));
            let is_announced = |title: &str| {
                let warning = format!("Removed the flow {title:?}");
                change.warnings.iter().any(|it| it.starts_with(&warning))
            };
            let flows = before.flows.iter().filter(|flow| is_announced(&flow.title));
            let announced = announced.count() + flows.map(|flow| flow.steps.len()).sum::<usize>();
            assert_eq!(announced, count_steps(&before) - count_steps(room), "{case}");
            for decision in &room.decisions {
                let named =
                    room.nodes.iter().find(|it| decision.title == format!("{} engine", it.label));
                assert_eq!(decision.nodes.first(), named.map(|node| &node.id), "{case}");
            }
            for node in &room.nodes {
                assert_eq!(node.kicker, node.technology, "{case}");
            }

            // Only what has no successor can stay in prose, and the change that took it says where.
            let (was, is) = (names_in_use(&before), names_in_use(room));
            for (title, name) in names_in_prose(room).into_iter().filter(|it| !is.contains(it.1)) {
                assert!(removed.contains(name) || TECHNOLOGIES.contains(&name), "{case}: {name}");
                let warning = format!("{title:?} still names {name:?}");
                let is_announced = change.warnings.iter().any(|it| it.contains(&warning));
                assert_eq!(is_announced, was.contains(name), "{case}: {warning}");
            }
            done.push((change, before));
        }
        for (change, before) in done.into_iter().rev() {
            history.undo(ANA, &change);
            assert_eq!(history.contents(), before, "seed {seed}: {}", change.summary);
        }
    }
}

#[test]
fn undoing_edits_in_any_order_leaves_every_id_naming_something() {
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let mut history = random_design(&mut rng);
        (0..STEPS).for_each(|_| _ = random_edit(&mut rng, &mut history));
        let mut changes = history.log[1..].to_vec();
        rng.shuffle(&mut changes);
        for change in changes {
            history.undo(BOB, &change);
            assert_eq!(limits::validate(&history.room), Ok(()), "seed {seed}");
        }
    }
}
