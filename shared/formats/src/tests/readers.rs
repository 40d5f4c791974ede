use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use charrette_proto::diagram::v1::{Arrow, Delivery, Role, Shape, Side};
use flate2::{Compression, write::DeflateEncoder};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::*;

/// A draw.io file with one compressed page.
pub fn compressed(model: &[u8]) -> String {
    let mut deflating = DeflateEncoder::new(Vec::new(), Compression::fast());
    deflating.write_all(model).unwrap();
    format!(
        "<mxfile>\n<diagram>{}</diagram></mxfile>",
        STANDARD.encode(deflating.finish().unwrap())
    )
}

fn frame(node: &Node) -> [f64; 4] {
    [node.x, node.y, node.width, node.height].map(Option::unwrap)
}

fn links(file: &str) -> Vec<String> {
    Graph::of(&read(file).room).edges.iter().map(|ends| ends.join(">")).collect()
}

#[track_caller]
fn assert_warns(warnings: &[String], about: &[&str]) {
    let matches = warnings.iter().zip(about).all(|(warning, about)| warning.contains(about));
    assert!(matches && warnings.len() == about.len(), "{warnings:?}");
}

#[test]
fn mermaid_labels_lose_their_markup_and_nothing_else() {
    for (written, label) in [
        ("[Cache<Book> a<b]", "Cache<Book> a<b"),
        ("[\"<b>Bold</b><BR>#lt;b#gt; &amp;lt; #35;1;\"]", "Bold <b> &lt; #1;"),
        ("[\"`_Two_\n  **lines** snake_case_name`\"]", "Two lines snake_case_name"),
        ("[one\\ntwo]", "one two"),
        ("[C#; issue#x_1; #9829;]", "C#; issue#x_1; ♥"),
        ("[(Users (EU))]", "Users (EU)"),
        ("(call f(x)) %% mended", "call f(x)"),
        ("[/orders/{id}]", "/orders/{id}"),
        ("[The \"best\" list]", "The \"best\" list"),
        ("[\"say \\\"hi\\\"\"]", "say \"hi\""),
    ] {
        assert_eq!(read(format!("graph LR\na{written}")).room.nodes[0].label, label, "{written}");
    }
}

#[test]
fn mermaid_links_keep_their_style_and_written_order() {
    let Imported { room, warnings } =
        read("graph LR; a <-.-> b; b ---|GET (all)| c; c -- go --> c; a ~~~ c");
    let links: Vec<_> =
        room.edges.iter().map(|it| (&*it.source, &*it.label, it.arrow(), it.delivery())).collect();
    let expected = [
        ("a", "", Arrow::Both, Delivery::Async),
        ("b", "GET (all)", Arrow::None, Delivery::Sync),
        ("c", "go", Arrow::Forward, Delivery::Sync),
    ];
    assert_eq!(links, expected);
    assert_warns(&warnings, &["Line 1", "invisible link"]);
}

#[test]
fn a_markdown_file_names_the_diagrams_that_it_leaves_out() {
    assert_warns(&read(fixture("in-a-readme.md")).warnings, &["line 9"]);
    assert_eq!(links("Here it is:\n> ```\n> graph LR\n> a --> b\n> ```"), ["a>b"]);
}

#[test]
fn compose_images_give_roles_and_kickers() {
    let room = read(fixture("anchors-merge.yaml")).room;
    let kind = |label| node(&room, label);
    assert_eq!((kind("ledger").role(), &*kind("ledger").kicker), (Role::Data, "PostgreSQL"));
    assert_eq!((kind("broker").role(), kind("broker").shape()), (Role::Messaging, Shape::Hexagon));
    assert_eq!(kind("oven").role(), Role::Compute);
}

#[test]
fn compose_extends_combines_what_services_need() {
    let file = "services:\n base: {depends_on: [no]}\n app: {extends: base, depends_on: {010: {}}, network_mode: 'service:1.10'}\n no:\n 010:\n 1.10:";
    assert_eq!(links(file), ["app>010", "app>1.10", "app>no", "base>no"]);
}

#[test]
fn compose_reads_no_other_file_and_no_variable() {
    let file = "include: [more.yaml]\nservices:\n a:\n  image: ${PATH:-redis}\n  extends: {file: other.yaml, service: b}\n  depends_on: [gone]";
    let Imported { room, warnings } = read(file);
    assert_eq!(room.nodes[0].responsibility, "Runs redis");
    assert_warns(&warnings, &["include", "other.yaml", "gone"]);
    assert_warns(&read(fixture("links-alias.yaml")).warnings, &["old-archive"]);
}

#[test]
fn drawio_positions_become_absolute_and_details_fold_in() {
    let Imported { room, warnings } = read(fixture("boundaries.drawio"));
    let (api, tickets) = (node(&room, "Fähre API"), node(&room, "Tickets"));
    assert_eq!(room.title, "Ferry booking");
    assert_eq!(
        (frame(api), &*api.group, &*api.responsibility),
        ([220.0, 150.0, 120.0, 60.0], "lane", "Sells seats")
    );
    assert_eq!((&*tickets.group, &*tickets.responsibility), ("box", "seat_id"));
    let link = &room.edges[0];
    assert_eq!(
        (&*link.label, link.delivery(), link.source_side()),
        ("holds", Delivery::Async, Side::Right)
    );
    assert_warns(&warnings, &["Sketches", "to nothing"]);
}

#[test]
fn drawio_is_read_compressed_bare_and_inside_an_svg() {
    let file = String::from_utf8(fixture("boundaries.drawio")).unwrap();
    let model = &file[file.find("<mxGraphModel>").unwrap()..file.find("</diagram>").unwrap()];
    let encoded = utf8_percent_encode(model, NON_ALPHANUMERIC).to_string();
    let svg = format!("<!DOCTYPE svg>\n<svg content=\"{}\"/>", charrette_render::Xml(&file));
    for variant in [model, &compressed(encoded.as_bytes()), &svg] {
        assert_eq!(read(variant).room.nodes, read(&file).room.nodes);
    }
}

#[test]
fn react_flow_keeps_positions_handles_and_styles() {
    let Imported { room, warnings } = read(fixture("handles.reactflow.json"));
    let (app, passes) = (node(&room, "Lift App"), node(&room, "Pässe"));
    assert_eq!(
        (frame(app), app.shape(), &*app.kicker),
        ([-40.0, 12.5, 150.0, 60.0], Shape::Pill, "Client")
    );
    assert_eq!(
        (frame(passes), passes.role(), &*passes.group),
        ([330.0, 0.0, 140.0, 70.0], Role::Data, "hut")
    );
    let links: Vec<_> = room
        .edges
        .iter()
        .map(|it| (it.source_side(), it.target_side(), it.arrow(), it.delivery()))
        .collect();
    let expected = [
        (Side::Right, Side::Left, Arrow::Both, Delivery::Async),
        (Side::Unspecified, Side::Top, Arrow::Forward, Delivery::Sync),
    ];
    assert_eq!(links, expected);
    assert_warns(&warnings, &["gone"]);
}

#[test]
fn a_react_flow_position_may_be_text_or_null() {
    let Imported { room, warnings } = read(
        r#"{"nodes": [{"id": "a", "position": {"x": "-4", "y": 2}}, {"id": "b", "position": {"x": null, "y": 2}}]}"#,
    );
    let corners: Vec<_> = room.nodes.iter().map(|node| (node.x, node.y)).collect();
    assert_eq!(corners, [(Some(-4.0), Some(2.0)), (None, None)]);
    assert_warns(&warnings, &[r#"position of "b""#]);
}

#[test]
fn json_from_a_later_release_keeps_its_routes_and_records() {
    let Imported { room, warnings } = read(
        r#"{"nodes": [{"id": "a", "label": "A"}],
            "edges": [{"source": "a", "target": "a", "points": [{"x": 1, "z": 2}]}],
            "records": [{"planId": "p", "cost": 1, "brief": {"goal": "Sell", "budget": 2},
                         "decisions": [{"title": "Store", "votes": 3}]}]}"#,
    );
    assert_eq!((room.edges[0].points[0].x, &*room.records[0].decisions[0].title), (1.0, "Store"));
    assert_warns(&warnings, &[r#""z""#, "cost", "budget", "votes"]);
}

#[test]
fn json_needs_only_labels_and_names_unknown_fields() {
    let Imported { room, warnings } = read(
        r#"{"id": "r", "by": 1, "nodes": [{"label": "A", "icon": 2}, {"label": "B", "group": null}]}"#,
    );
    assert_eq!(
        (&*room.id, &*room.nodes[0].id, &*room.nodes[1].id, room.nodes[0].x),
        ("", "n1", "n2", None)
    );
    assert_warns(&warnings, &["by", "icon"]);
}

#[test]
fn text_copied_from_a_page_or_a_chat_is_read() {
    assert_eq!(links("graph\u{a0}LR\n\u{a0}\u{a0}a --> b"), ["a>b"]);
    assert_eq!(links("services:\n\u{a0}a:\u{a0}{links: [b]}\n\u{a0}b:"), ["a>b"]);
    assert_eq!(links("\n```yaml\nservices: {a: {links: [b]}, b: {}}\n```\n"), ["a>b"]);
    assert!(refusal("\n```json\n{\"nodes\": 7}\n```").starts_with("line 3: "));
}

#[test]
fn compose_settings_that_are_not_drawn_cannot_spoil_an_import() {
    let file = "services:\n a: {ports: [22:22], environment: {A: .inf, 1: 2}, depends_on: !override [true]}\n true:";
    assert_eq!(links(file), ["a>true"]);
}

#[test]
fn deployment_files_are_known_by_their_content() {
    let pod = "kind: Pod\napiVersion: v1\nmetadata: {name: api}\nservices: 1\nspec: {containers: [{image: a}]}";
    let trace = r#"{"resourceSpans": [{"scopeSpans": [{"spans": [{}]}]}]}"#;
    for (file, source, key, line) in [
        (pod, "kubernetes", "api", 1),
        ("\nresource \"aws_sqs_queue\" \"jobs\" {}", "terraform", "aws_sqs_queue.jobs", 2),
        (&format!("{trace}\n{trace}"), "otlp", "unknown_service", 1),
    ] {
        let origin = read(file).room.nodes[0].origin.clone().unwrap();
        assert_eq!(
            (&*origin.source, &*origin.key, &*origin.file, origin.line),
            (source, key, "", line)
        );
    }
    assert!(refusal("resource \"a\" \"b\" {\n x = = 1\n}").starts_with("line 2: "));
}
