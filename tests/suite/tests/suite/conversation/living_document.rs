//! Whatever is changed, in whatever order, the spec stays true and undo brings it back.

use fastrand::Rng;

use super::*;

/// Names and technologies, of which none is part of another.
const PARTS: [(&str, &str); 8] = [
    ("Amber Gate", "Envoy"),
    ("Birch Desk", "Django"),
    ("Cedar Vault", "PostgreSQL"),
    ("Dune Shelf", "Redis"),
    ("Ember Line", "RabbitMQ"),
    ("Fjord Index", "OpenSearch"),
    ("Grove Store", "MongoDB"),
    ("Heron Log", "Cassandra"),
];

/// The sender and the receiver of a step.
type Hop = [String; 2];

/// Connected parts, with flows, decisions and a table that name them.
fn design(rng: &mut Rng) -> Value {
    let mut links: Vec<_> = (1..PARTS.len()).map(|to| (rng.usize(..to), to)).collect();
    links.extend((2..PARTS.len()).map(|to| (rng.usize(..to), to)));
    links.sort_unstable();
    links.dedup();
    let links: Vec<_> = links.into_iter().map(|(from, to)| (PARTS[from].0, PARTS[to].0)).collect();

    let step = |(from, to): (&str, &str)| json!({"from": from, "to": to, "text": format!("{from} tells {to}")});
    let flow = |(number, links): (usize, &[(&str, &str)])| {
        let there_and_back = links.iter().flat_map(|&(from, to)| [(from, to), (to, from)]);
        json!({"title": format!("Path {number}"), "steps": there_and_back.map(step).collect::<Value>()})
    };
    let decision = |(number, (from, to))| json!({"title": format!("Link {number}"), "choice": "Direct", "nodes": [from, to]});
    let rows = PARTS.map(|(name, technology)| format!("| {name} | {technology} |\n")).concat();
    json!({
        "components": PARTS.map(|(name, technology)| json!({"name": name, "technology": technology})),
        "connections": links.iter().map(|(from, to)| json!({"from": from, "to": to})).collect::<Value>(),
        "flows": links.chunks(rng.usize(1..4)).enumerate().map(flow).collect::<Value>(),
        "decisions": links.iter().copied().enumerate().map(decision).collect::<Value>(),
        "sections": [{"title": "Stack", "text": format!("| Part | Runs on |\n|--|--|\n{rows}")}],
    })
}

/// Every step of every flow.
fn hops(room: &Value) -> Vec<Hop> {
    let find =
        |list: &str, id: &Value| items(&room[list]).iter().find(|it| it["id"] == *id).unwrap();
    let hop = |step: &Value| {
        let ends = if step["reply"] == true { ["target", "source"] } else { ["source", "target"] };
        ends.map(|end| text(&find("nodes", &find("edges", &step["edge"])[end])["label"]).to_owned())
    };
    items(&room["flows"]).iter().flat_map(|flow| items(&flow["steps"])).map(hop).collect()
}

/// The steps that should be left once `name` has become `successor`, or has gone.
fn hops_without(hops: Vec<Hop>, name: &str, successor: Option<&str>) -> Vec<Hop> {
    let now = |end: String| if end == name { successor.map(String::from) } else { Some(end) };
    let hops = hops.into_iter().filter_map(|[from, to]| Some([now(from)?, now(to)?]));
    hops.filter(|[from, to]| from != to).collect()
}

/// The plan's warnings, but for the one that a random removal may bring by leaving a part alone.
async fn propose(chat: &Chat, proposal: &Value) -> Vec<Value> {
    let turn = chat.turn(json!({"proposal": proposal})).await.expect(200);
    let mut warnings = items(&plan(&turn)["warnings"]).to_vec();
    warnings.retain(|warning| !text(warning).ends_with("with no connection."));
    warnings
}

/// The spec, and the lists that it is written from.
async fn state(chat: &Chat) -> (String, [Value; 5]) {
    let spec = chat.api.get(&chat.room_path("/export?format=markdown")).await;
    assert_eq!(spec.status, 200);
    let mut room = chat.room().await;
    (
        spec.text(),
        ["nodes", "edges", "flows", "decisions", "sections"].map(|list| room[list].take()),
    )
}

/// Makes one edit to a random component. Returns the change's id, and the names that it ended.
async fn change(chat: &Chat, action: &str, rng: &mut Rng) -> (String, Vec<String>) {
    let room = chat.room().await;
    let mut nodes: Vec<_> = items(&room["nodes"]).iter().collect();
    rng.shuffle(&mut nodes);
    let (name, technology) = (text(&nodes[0]["label"]), text(&nodes[0]["technology"]));
    let (value, successor, gone) = match action {
        "technology" => ("ClickHouse", Some(name), vec![technology]),
        "rename" => ("Iris Hall", Some("Iris Hall"), vec![name]),
        "merge" => (text(&nodes[1]["label"]), nodes[1]["label"].as_str(), vec![name, technology]),
        _ => ("", None, vec![name, technology]),
    };
    let mut proposal = json!({"edits": [{"action": action, "target": name, "value": value}]});

    // Code carries a name into the table. Any other change there is the caller's, once warned.
    let warnings = propose(chat, &proposal).await;
    if action == "rename" {
        assert_eq!(warnings, [""; 0]);
    } else {
        let is_stale = |warning: &Value| text(warning).contains(r#""Stack" still names"#);
        assert!(!warnings.is_empty() && warnings.iter().all(is_stale), "{action}: {warnings:?}");
        let table = text(&room["sections"][0]["text"]);
        let rows: Vec<_> = table.lines().filter(|row| !row.contains(technology)).collect();
        let row =
            if action == "technology" { format!("\n| {name} | {value} |") } else { String::new() };
        proposal["sections"] = json!([{"title": "Stack", "text": rows.join("\n") + &row}]);
        assert_eq!(propose(chat, &proposal).await, [""; 0], "{action} {name}");
    }

    let drawn = chat.generate().await;
    assert_eq!(
        hops(&chat.room().await),
        hops_without(hops(&room), name, successor),
        "{action} {name}"
    );
    let id = text(&reply(&drawn, "RESULT")["result"]["changeId"]).to_owned();
    (id, gone.into_iter().map(String::from).collect())
}

#[tokio::test]
async fn after_four_changes_the_spec_names_nothing_that_is_gone_and_undo_restores_it() {
    let scene = Scene::start().await;
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let api = scene.suite.api();
        let chat = api.chat(&api.new_room(json!({})).await, json!({"allowEdits": true})).await;
        assert_eq!(propose(&chat, &design(&mut rng)).await, [""; 0]);
        chat.generate().await;

        let mut actions = ["technology", "remove", "merge", "rename"];
        rng.shuffle(&mut actions);
        let (mut history, mut gone) = (Vec::new(), Vec::new());
        for action in actions {
            let before = state(&chat).await;
            let (id, ended) = change(&chat, action, &mut rng).await;
            assert!(ended.iter().all(|name| before.0.contains(name)), "seed {seed}: {ended:?}");
            gone.extend(ended);
            history.push((id, before));

            let (spec, [nodes, _, flows, decisions, _]) = state(&chat).await;
            let named: Vec<_> = gone.iter().filter(|name| spec.contains(*name)).collect();
            assert!(named.is_empty(), "seed {seed}, {action}: {named:?} in\n{spec}");
            assert_eq!(spec.matches("sequenceDiagram").count(), items(&flows).len());
            let (ids, decisions) = (column(&nodes, "id"), items(&decisions).iter());
            assert!(decisions.flat_map(|it| items(&it["nodes"])).all(|id| ids.contains(&text(id))));
        }

        for (id, before) in history.into_iter().rev() {
            api.post(&chat.room_path(&format!("/changes/{id}/undo")), json!({})).await.expect(200);
            assert_eq!(state(&chat).await, before, "seed {seed}");
        }
    }
    assert_eq!(scene.provider.call_count(), 0);
}
