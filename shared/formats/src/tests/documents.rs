//! Sequence diagrams and decision records.

use charrette_diagram::change::NoLayout;
use charrette_view::Request;

use super::*;
use crate::{ExportError, ExportOptions, export_files, export_with};

fn sequence(room: &Room, view: &str) -> Result<String, ExportError> {
    let options = ExportOptions { view: Request::named(view), ..ExportOptions::default() };
    Ok(String::from_utf8(export_with(room, ExportFormat::Sequence, &options, &NoLayout)?.content)
        .unwrap())
}

#[test]
fn a_sequence_shows_replies_async_steps_and_counts() {
    let expected = r#"---
title: "Place an order, 1,500 per second"
---
sequenceDiagram
  autonumber
  participant n_web_shop as Web Shop
  participant n_api as API
  participant n_orders as Orders
  participant n_mail_queue as Mail Queue
  n_web_shop->>n_api: POST /orders/:id
  n_api->>n_orders: Saves a line (×3, stores 200 B)
  n_api-)n_mail_queue: queues mail
  n_api-->>n_web_shop: 201 Created
"#;
    assert_eq!(sequence(&shop(), "").unwrap(), expected);
}

#[test]
fn a_view_picks_a_flow_whatever_its_case() {
    assert!(sequence(&shop(), "flow: LOOK UP ").unwrap().contains("n_api->>n_orders: Reads"));
}

#[test]
fn a_wrong_view_is_answered_with_the_flows() {
    let flows = r#"the flows are "Place an order", "Look up""#;
    for (view, cause) in [
        ("flow:Refund", r#"there is no flow "Refund""#),
        ("Look up", r#"the view "Look up" is not `flow:TITLE`"#),
    ] {
        assert_eq!(sequence(&shop(), view).unwrap_err().to_string(), format!("{cause}; {flows}"));
    }
    assert!(matches!(sequence(&Room::default(), ""), Err(ExportError::NoFlows)));
}

#[test]
fn each_decision_is_a_numbered_file_that_links_to_its_successor() {
    let [earlier, later] =
        &export_files(&shop(), ExportFormat::Adr, &Request::default()).unwrap().unwrap()[..]
    else {
        panic!()
    };
    assert_eq!([&earlier.name, &later.name], ["0001-order-store.md", "0002-order-store.md"]);
    assert!(earlier.content.contains("\nstatus: superseded by ADR-0002\ndate: 2026-03-01\n---\n"));
    assert!(
        earlier.content.ends_with("Superseded by [ADR-0002: Order store](0002-order-store.md).\n")
    );
    assert_eq!(later.content, include_str!("0002-order-store.md"));
    assert!(later.content.starts_with(later.signature));
}

#[test]
fn one_document_links_its_records_by_their_headings() {
    let log = write(&shop(), ExportFormat::Adr);
    assert!(log.contains("## ADR-0002: Order store\n\n**Status:** accepted\n"), "{log}");
    assert!(log.contains("Superseded by [ADR-0002: Order store](#adr-0002-order-store)."), "{log}");
    assert!(write(&Room::default(), ExportFormat::Adr).ends_with("No decisions are recorded.\n"));
}

#[test]
fn a_title_cannot_put_a_path_into_a_file_name() {
    let long = "a".repeat(59) + " b";
    for (title, name) in [
        ("../../Café: \\x\n.md", "0001-cafe-x-md.md"),
        ("注文", "0001-decision.md"),
        (&long, &format!("0001-{}.md", &long[..59])),
    ] {
        let mut room = shop();
        room.decisions[0].title = title.into();
        assert_eq!(
            export_files(&room, ExportFormat::Adr, &Request::default()).unwrap().unwrap()[0].name,
            name
        );
    }
}

#[test]
fn labels_cannot_be_repeated_into_a_huge_document() {
    let mut room = shop();
    room.nodes[1].label = "a".repeat(500);
    room.decisions[1].nodes = vec!["api".into(); 2_000];
    room.decisions = vec![room.decisions[1].clone(); 17];
    for format in [ExportFormat::Markdown, ExportFormat::Adr] {
        assert!(matches!(export(&room, format), Err(ExportError::TooLarge { limit_mib: 16 })));
    }
}
