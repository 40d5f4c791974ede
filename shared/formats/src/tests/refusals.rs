use std::time::Duration;

use serde_json::json;

use super::{readers::compressed, *};
use crate::{ImportError, ImportFormat, MAX_IMPORT_BYTES, deadline::Deadline};

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, start: &str, cause: &str) {
    let refusal = refusal(file);
    assert!(refusal.starts_with(start) && refusal.contains(cause), "{refusal}");
}

/// YAML whose last anchor expands to a billion scalars.
fn alias_bomb(separator: &str) -> String {
    let level = |n: usize| {
        format!("x{n}: &a{n} [{}]{separator}", vec![format!("*a{}", n - 1); 10].join(","))
    };
    format!("x0: &a0 [lol]{separator}{}", (1..10).map(level).collect::<String>())
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    assert_refused(
        "# Title\n\n```mermaid\n%% note\ngraph LR\n  a --> --> b\n```",
        "line 6: ",
        "a --> --> b",
    );
    assert_refused("---\ntitle: x\n---\ngraph LR\n  subgraph a\n  b", "line 6: ", "`end`");
    assert_refused("graph LR\na@{shape: cyl}\nb@{shape: blob}", "line 3: ", "blob");
    assert_refused("sequenceDiagram\n  a->>b: hi", "line 1: ", "sequenceDiagram");
    assert_refused("services:\n  a: {}\n  a: {}", "line 3: ", "duplicate");
    assert_refused("services:\n  a:\n    depends_on: [[b]]", "line 3: ", "a list of services");
    assert_refused("\n<mxfile>\n<diagram>\n</mxfile>", "line 4: ", "malformed");
    assert_refused(
        "<mxGraphModel>\n<mxCell>\n<mxGeometry x='NaN'/></mxCell></mxGraphModel>",
        "line 3: ",
        "finite",
    );
    assert_refused("<mxfile>\n<diagram>?</diagram></mxfile>", "line 2: ", "base64");
    assert_refused("{\"nodes\": [\n{\"label\": 7}]}", "line 2: ", "expected a string");
    assert_refused("{\"nodes\": [\n{\"position\": {\"x\": 1}}]}", "line 2: ", "`y`");
    assert_refused(b"graph LR\n a[Caf\xe9]", "line 2: ", "UTF-8");
    assert_refused("graph LR\n a[\0]", "line 2: ", "NUL");
    assert_refused(
        "{\"nodes\": [\n{\"position\": {\"x\": \"n/a\"}}]}",
        "line 2: ",
        "not a coordinate",
    );
    assert_refused("\n// saved today\n{\"nodes\": []}", "line 2: ", "comment");
    assert_refused(r#"{"by": 1, "nodes": [{}, {"label": 7}]}"#, "nodes[1]", "a string");
    assert_refused("service:\n  a:\n    image: a", "", "no `services:` line");
    assert_refused("services:\n  - a:\n      image: a", "line 1: ", "no `-` before it");
    assert_refused("services:\n  a:\n    image:a", "line 2: ", "`key: value`");
    assert_refused("---\ntitle: Shop\ngraph LR\na", "", "a closing `---`");
    assert_refused("Dear diary", "line 1: ", "not a Mermaid flowchart");
    assert_refused(" \n", "", "empty");
}

#[test]
fn a_named_format_is_not_second_guessed() {
    assert!(import(b"graph LR\n a --> b", Some(ImportFormat::Compose)).is_err());
}

#[test]
fn what_no_room_can_hold_is_refused() {
    assert_refused(format!("graph LR\n a[{}]", "x".repeat(501)), "node \"a\"", "500");
    let nodes: String = (0..2_001).map(|n| format!("  s{n}:\n")).collect();
    let refused = import(format!("services:\n{nodes}").as_bytes(), None);
    assert!(matches!(refused, Err(ImportError::Room(charrette_diagram::Error::Full(_)))));
}

#[test]
fn a_refusal_by_a_limit_names_the_element() {
    let services: String = (0..2_005).map(|n| format!("  s{n}:\n")).collect();
    assert_refused(format!("services:\n{services}"), "", r#"the first too many is "s2000""#);
    let links = format!("graph LR\n{}c[Cart] --> d", "a --> b\n".repeat(8_000));
    assert_refused(links, "", r#"the one from "Cart" to "d""#);
    let wordy = format!("graph LR\na -->|{}| b", "x".repeat(501));
    assert_refused(wordy, "edge", r#"from "a" to "b": the label"#);
    let level = |n: usize| json!({"id": format!("g{n}"), "parent": format!("g{}", n + 1)});
    let groups: Vec<_> = (0..17).map(level).collect();
    assert_refused(
        json!({"nodes": [], "groups": groups}).to_string(),
        "the group \"g0\"",
        "16 levels",
    );
    assert_refused(r#"{"nodes": [{"id": "a", "label": "A", "x": 1}]}"#, "node \"a\"", "without y");
}

#[test]
fn a_reader_that_is_out_of_time_stops() {
    for name in ["classic-shapes.mmd", "links-alias.yaml", "boundaries.drawio"] {
        let refused = crate::import::read_one(
            "",
            &fixture(name),
            &None.into(),
            "",
            Deadline::after(Duration::ZERO),
        );
        let refusal = refused.unwrap_err().to_string();
        assert_eq!(refusal, "the file takes over the limit of 0 seconds to read", "{name}");
    }
}

#[test]
fn bombs_are_refused() {
    assert_refused(format!("{}services: {{a: {{}}}}", alias_bomb("\n")), "line", "too large");
    assert_refused(format!("---\n{}---\ngraph LR\na", alias_bomb("\n")), "line", "too large");
    assert_refused(
        format!("graph LR\na@{{{}label: *a9}}", alias_bomb(", ")),
        "line 2",
        "shapeData",
    );
    assert_refused("<!DOCTYPE a [\n<!ENTITY a 'aa'>]><mxfile>&a;</mxfile>", "line 2", "entity");
    assert_refused(compressed(&vec![b' '; MAX_IMPORT_BYTES + 1]), "line 2", "32 MiB");
    let heirs: String = (0..1_000).map(|n| format!(" s{n}: {{extends: a}}\n")).collect();
    assert_refused(
        format!("services:\n a: {{image: {}}}\n{heirs}", "x".repeat(100_000)),
        "",
        "far more",
    );
    let many = (0..3_000).map(|n| format!("n{n}")).collect::<Vec<_>>().join(" & ");
    assert_refused(format!("graph LR\n{many} --> {many}"), "line 2", "`&`");
    assert_refused(format!("graph LR\na{}", "-->a".repeat(100_000)), "line 2", "links");
}

#[test]
fn deep_nesting_is_refused() {
    let deep = |open: &str, close: &str| open.repeat(50_000) + &close.repeat(50_000);
    assert_refused(format!("graph LR\n{}", "subgraph a\n".repeat(17)), "line 18", "16 levels");
    assert_refused(format!("graph LR\n{}", deep("subgraph a;", "end;")), "line 2", "subgraphs");
    assert_refused(format!("graph LR\na@{{label: {}}}", deep("[", "]")), "line 2", "");
    assert_refused(format!("services:\n a:\n  x: {}", deep("[", "]")), "line 3", "");
    assert_refused(format!("<mxfile>{}</mxfile>", deep("<a>", "</a>")), "line 1", "64 levels");
    assert_refused(
        format!("{{\"nodes\": [{{\"data\": {}}}]}}", deep("[", "]")),
        "the JSON",
        "128 levels",
    );
}

#[test]
fn circular_nesting_is_refused() {
    assert_refused("graph LR\nsubgraph a\nb\nend\nsubgraph b\na\nend", "", "itself, by way of");
    assert_refused("services: {a: {extends: b}, b: {extends: a}}", "", "circular");
    assert_refused(
        "<mxGraphModel><mxCell id='a' parent='a' vertex='1'/></mxGraphModel>",
        "",
        "inside itself",
    );
    assert_refused(r#"{"nodes": [{"id": "a", "parentId": "a", "data": {}}]}"#, "", "inside itself");
}

/// Searching afresh from each opening mark would take minutes.
#[test]
fn marks_that_are_never_closed_are_read_in_one_pass() {
    assert_refused(
        format!("graph LR\n{}", format!("a{}\n", "[".repeat(4_000)).repeat(100)),
        "line 2",
        "Unterminated",
    );
    assert_refused(format!("<mxfile>{}", "<!--a>".repeat(100_000)), "line 1", "malformed");
    assert_eq!(read(format!("graph LR\n{}a", "%%{\n".repeat(30_000))).room.nodes.len(), 1);
}

#[test]
fn many_ampersands_that_make_few_links_are_read() {
    let line = |n| format!("a{n}[R&D] & b{n} -- Q&A --> c{n}\nc{n} -->|x & y| hub\n");
    let room = read(format!("graph LR\n{}", (0..240).map(line).collect::<String>())).room;
    assert_eq!((room.nodes.len(), room.edges.len()), (721, 720));
    assert_eq!((&*room.nodes[0].label, &*room.edges[0].label), ("R&D", "Q&A"));

    let spokes = (0..900).map(|n| format!("n{n}")).collect::<Vec<_>>().join(" & ");
    assert_eq!(read(format!("graph LR\nhub --> {spokes}")).room.edges.len(), 900);
}

#[test]
fn a_slip_in_yaml_is_explained_without_the_parsers_words() {
    let slips = [
        ("    image: a\n   ports: [80]", 4, "check the indentation"),
        ("    image: a\n      ports: [80]", 4, "check this line's indentation"),
        ("    image:a\n    ports: [80]", 4, "colon and space on the line above"),
        ("    image: a\n    ports\n      - 80", 4, "needs a colon"),
        ("\timage: a", 3, "needs spaces"),
        ("    image: a\n\tports: [80]", 3, "needs spaces"),
        ("    command: echo a: b", 3, "quotes around a value that holds `: `"),
        ("    image: {{ image }}:1", 3, "starts with a bracket"),
        ("    image: \"a\n    ports: [80]", 3, "a quote is never closed"),
        ("    command: 'it's'", 3, "written twice"),
        ("    ports: [\"80\" \"81\"]", 3, "a missing comma"),
        ("    image: \"a\n    ports:\n      - \"80\"", 5, "a quote left open above"),
        ("    volumes: [\"C:\\data\"]", 3, "a backslash"),
        ("    volumes: [\"C:\\Users\"]", 3, "a backslash"),
        ("    ports: [80\n    image: a", 4, "closing bracket is missing"),
        ("    ports: [80,", 3, "a `[` is never closed"),
        ("    ports: [80}", 3, "a `[` is closed by a `}`"),
        ("    ports: [80,,81]", 3, "one comma too many"),
        ("    ports: - 80", 3, "a line of its own"),
        ("    ports:\n      - 80\n      image: a", 5, "does not start with `- `"),
        ("    <<: *defaults", 3, "no `&name` above it"),
        ("    schedule: * * * * *", 3, "put quotes around it"),
        ("    password: !abc!def", 3, "put quotes around it"),
        ("    command: | echo", 3, "on the next line"),
    ];
    for (slip, line, advice) in slips {
        assert_refused(format!("services:\n  web:\n{slip}\n"), &format!("line {line}: "), advice);
    }

    let front_matter = [
        ("title: Shop: checkout", "quotes around a value that holds `: `"),
        ("title: [Shop, v2]", "starts with a bracket"),
        ("title: *Shop*", "starts with `*`"),
        ("title Shop", "a `key: value` was expected"),
    ];
    for (slip, advice) in front_matter {
        assert_refused(format!("---\n{slip}\n---\ngraph LR\na"), "line 2: ", advice);
    }
}
