//! Proposals, typed parts and the room's document in the terminal.

use charrette_suite::Setup;
use serde_json::{Value, json};

use super::{Desk, rooms};

fn shop() -> Value {
    let step = |from, to, text| json!({"from": from, "to": to, "text": text});
    json!({
        "title": "Tea shop",
        "summary": "Takes orders.",
        "groups": [{"name": "Private", "parent": "Cloud"}],
        "components": [
            {"name": "Web", "kind": "client"},
            {"name": "API", "kind": "service", "technology": "Go", "replicas": 3, "group": "Cloud"},
            {"name": "Orders", "kind": "database", "technology": "MySQL", "group": "Private"},
        ],
        "connections": [{"from": "Web", "to": "API"}, {"from": "API", "to": "Orders"}],
        "flows": [
            {"title": "Browse", "steps": [step("Web", "API", "Lists teas")]},
            {"title": "Pay by card", "perSecond": 500, "steps": [
                step("Web", "API", "Pays"), step("API", "Orders", "Saves"), step("API", "Web", "Done"),
            ]},
        ],
        "decisions": [{"title": "Store", "choice": "MySQL", "nodes": ["Orders"]}],
        "sections": [{"title": "Capacity", "text": "| Part | Rate |\n|---|--:|\n| **Orders** | 5 |"}],
    })
}

#[tokio::test]
async fn a_proposal_is_shown_whole_drawn_and_read_back() {
    let suite = Setup::new().up().await;
    let desk = Desk::facing(&suite);
    let document = [
        "Pay by card (500 per second)",
        "2. API → Orders: Saves\n    3. API → Web: Done (reply)",
        "- Store: MySQL\n    About: Orders",
        "  Part    Rate\n  ──────  ────\n  Orders     5",
    ];
    let nested =
        "  Cloud:\n    API       service · Go ×3\n    Private:\n      Orders  database · MySQL";

    let proposed = desk.chat(&["--yes", "--proposal", "-"], &shop().to_string()).await.well();
    proposed.printed(&document);
    proposed.printed(&[nested]);
    desk.chat(&["--continue"], "/doc\n").await.well().printed(&document);
    desk.chat(&["--continue"], "/show\n").await.well().printed(&[nested]);
}

#[tokio::test]
async fn a_later_decision_shows_what_it_supersedes() {
    let suite = Setup::new().up().await;
    let desk = Desk::facing(&suite);
    desk.write("shop.json", shop());
    let decision = json!({"title": "Order store", "choice": "PostgreSQL", "supersedes": "Store"});
    desk.write("later.json", json!({"decisions": [decision]}));

    desk.chat(&[], "/propose shop.json\ny\n").await.well();
    let later = desk.chat(&["--continue", "--yes", "--proposal", "later.json"], "").await.well();
    later.printed(&["Supersedes: Store: MySQL"]);
    let superseded =
        "Superseded decisions\n  - Store: MySQL\n    Superseded by: Order store: PostgreSQL";
    desk.chat(&["--continue"], "/doc\n").await.well().printed(&[superseded]);
}

#[tokio::test]
async fn a_bad_proposal_is_explained_and_leaves_no_room() {
    let suite = Setup::new().up().await;
    let desk = Desk::facing(&suite);
    desk.write("typo.json", r#"{"componets": []}"#);

    desk.chat(&["--proposal", "typo.json"], "").await.badly("componets");
    desk.chat(&[], "/propose missing.json\n").await.badly("cannot read missing.json");
    desk.chat(&["--proposal", "-"], "a shop").await.badly("standard input is not a proposal");
    desk.chat(&["--proposal", "-", "--import", "-"], "").await.badly("cannot both read");
    assert_eq!(rooms(&suite).await, [Value::Null; 0]);
}

#[tokio::test]
async fn a_discarded_plan_cannot_be_drawn() {
    let suite = Setup::new().up().await;
    let desk = Desk::facing(&suite);

    desk.chat(&["Web -> API"], "/discard\n/draw\n").await.badly("no plan to draw");
    desk.chat(&["--continue"], "/discard\n").await.badly("no plan to discard");
    assert_eq!(rooms(&suite).await[0]["nodeCount"], 0);
}

#[tokio::test]
async fn the_spec_forgets_what_was_discarded_or_removed() {
    let suite = Setup::new().up().await;
    let desk = Desk::facing(&suite);
    desk.chat(&["--yes", "a URL shortener with rate limiting and search"], "").await.well();

    let lines = "add notifications\n/discard\nremove the search service and the search index\ny\n";
    let ended = desk.chat(&["--continue", "--allow-edits", "--out", "spec.md"], lines).await.well();

    ended.printed(&["✓ Made 2 edits on the canvas.\n  ! Removed "]);
    assert!(!ended.stdout.contains("still names"), "{}", ended.stdout);
    let spec = desk.read("spec.md").unwrap();
    let (current, superseded) = spec.split_once("## Superseded decisions").unwrap();
    assert!(current.contains("**Core features:**\n\n- Rate limiting\n\n"), "{spec}");
    assert!(!current.contains("Search Index") && superseded.contains("Search Index"), "{spec}");
}

#[tokio::test]
async fn an_export_is_chosen_by_its_name_and_its_flow() {
    let suite = Setup::new().up().await;
    let desk = Desk::facing(&suite);
    desk.write("shop.json", shop());

    let flags = ["--yes", "--proposal", "shop.json", "--out", "first.txt", "--to", "sequence"];
    desk.chat(&flags, "").await.well();
    let lines = "/export pay.txt --to sequence --view flow:pay by card\n/export log.txt --to adr\n";
    desk.chat(&["--continue"], lines).await.well();

    let [first, pay, log] = ["first.txt", "pay.txt", "log.txt"].map(|it| desk.read(it).unwrap());
    assert!(first.contains("sequenceDiagram") && first.contains("Lists teas"), "{first}");
    assert!(pay.contains("Saves") && !pay.contains("Lists teas"), "{pay}");
    assert!(log.contains("MySQL"), "{log}");
    let unknown = "/export a.txt --to sequence --view flow:Refund\n";
    desk.chat(&["--continue"], unknown).await.badly("Pay by card");
    desk.chat(&["--continue"], "/export a.txt --to bmp\n").await.badly("sequence");
}

#[tokio::test]
async fn a_keyless_design_names_its_room_and_has_a_sequence_diagram() {
    let suite = Setup::new().up().await;
    let desk = Desk::facing(&suite);

    let flags = ["--yes", "we need an online shop on Postgres", "--out", "order.sequence.mmd"];
    let ended = desk.chat(&flags, "").await.well();
    assert!(!ended.stdout.contains("Warnings"), "{}", ended.stdout);
    assert_eq!(rooms(&suite).await[0]["title"], "Online shop");
    assert!(desk.read("order.sequence.mmd").unwrap().contains("Saves the order"));

    desk.chat(&["--continue", "--yes", "--allow-edits", "swap Postgres for MySQL"], "")
        .await
        .well();
    let shown = desk.chat(&["--continue"], "/show\n/doc\n").await.well();
    shown.printed(&["database · MySQL", "Superseded by: Database technology: MySQL"]);
}

#[tokio::test]
async fn a_plan_does_not_rename_a_room_that_a_person_named() {
    let suite = Setup::new().up().await;
    let desk = Desk::facing(&suite);
    desk.write("shop.json", shop());
    desk.write("legacy.mmd", "flowchart LR\n  Till --> Ledger");
    let named = suite.api().new_room(json!({"title": "Mine"})).await;

    for start in [&["--room", &named][..], &["--import", "legacy.mmd"], &[]] {
        desk.chat(&[start, &["--yes", "--proposal", "shop.json"]].concat(), "").await.well();
    }

    let titles: Value = rooms(&suite).await.iter().map(|room| room["title"].clone()).collect();
    assert_eq!(titles, json!(["Tea shop", "Legacy", "Mine"]));
}

#[tokio::test]
async fn no_part_of_the_document_can_drive_the_terminal() {
    const HOSTILE: &str = "a\x1b[2Jb\u{9b}c\x07\rd&#27;[2J";
    let suite = Setup::new().up().await;
    let desk = Desk::facing(&suite);
    let texts = [
        "Tea shop",
        "Takes orders.",
        "Go",
        "Cloud",
        "Browse",
        "Saves",
        "Store",
        "Capacity",
        "Rate",
    ];
    let escaped = json!(HOSTILE).to_string();
    let hostile = |json: String, text: &&str| json.replace(text, escaped.trim_matches('"'));
    desk.write("shop.json", texts.iter().fold(shop().to_string(), hostile));

    let ended = desk.chat(&["--proposal", "shop.json"], "y\n/show\n/doc\n").await.well();

    let printed = ended.stdout + &ended.stderr;
    assert!(printed.contains("[2Jb"), "{printed}");
    assert!(!printed.contains(|it: char| it.is_control() && it != '\n'), "{printed:?}");
}
