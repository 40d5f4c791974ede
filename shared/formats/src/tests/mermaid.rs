use charrette_proto::diagram::v1::{Arrow, Delivery, Direction, Kind, Role, Shape};

use super::{real::*, *};

/// Each link as `from>to:label`, sorted.
fn links(room: &Room) -> Vec<String> {
    let link = |it: &charrette_proto::diagram::v1::Edge| {
        format!("{}>{}:{}", label_of(room, &it.source), label_of(room, &it.target), it.label)
    };
    let mut links: Vec<_> = room.edges.iter().map(link).collect();
    links.sort();
    links
}

#[test]
fn real_files_give_their_expected_graphs_and_survive_an_export() {
    for stem in [
        "architecture-beta",
        "blank-spacer",
        "emoji",
        "non-latin-ids",
        "rtl-labels",
        "top-down",
        "wrong-line",
    ] {
        let name = format!("{stem}.mmd");
        let again = read(write(&as_expected(&name).room, ExportFormat::Mermaid));
        assert_eq!(Graph::of(&again.room), expected(&name), "{name}");
    }
}

#[test]
fn an_image_or_a_name_that_only_contains_a_technology_does_not_give_its_role() {
    let room = real("image-roles.yaml").room;
    let roles = ["orders-db", "valkey", "indexer", "site"].map(|it| node(&room, it).role());
    assert_eq!(roles, [Role::Data, Role::Data, Role::Compute, Role::Compute]);
}

#[test]
fn the_direction_is_kept_both_ways() {
    for (header, down) in
        [("TD", true), ("TB", true), ("BT", true), ("", true), ("LR", false), ("RL", false)]
    {
        let room = read(format!("graph {header}\na --> b")).room;
        assert_eq!(room.direction() == Direction::Down, down, "{header}");
    }
    assert!(write(&real("top-down.mmd").room, ExportFormat::Mermaid).starts_with("flowchart TD\n"));
}

#[test]
fn removing_a_node_changes_no_other_id_whatever_the_script_or_repeats() {
    let namesakes = read("graph LR\na[DB] --> b[DB] --> c[DB] --> d[🚀] --> e[🔒]").room;
    for room in [real("non-latin-ids.mmd").room, real("rtl-labels.mmd").room, namesakes] {
        let before = write(&room, ExportFormat::Mermaid);
        for at in 0..room.nodes.len() {
            let mut fewer = room.clone();
            fewer.nodes.remove(at);
            let after = write(&fewer, ExportFormat::Mermaid);
            assert!(after.lines().all(|line| before.lines().any(|it| it == line)), "{after}");
        }
    }
}

#[test]
fn an_id_may_have_any_punctuation_that_mermaid_allows() {
    let inside = "!\"#$%&'*+,-./:?\\_`".chars().map(|mark| format!("a{mark}b"));
    let others =
        ["/api/v1", ".env", "-x", "C++", "a::b", "склад/2", "a\u{a66e}002f"].map(String::from);
    for id in inside.chain(others) {
        let file = format!(
            "graph LR\nsubgraph g/1 [G]\n{id}[(x/y)]\nend\nz-- a/b, c -->{id} -.->|d: e| g/1"
        );
        let Imported { room, warnings } = read(file);
        assert_eq!(warnings, [""; 0], "{id}");
        assert_eq!((&node(&room, "x/y").id, &*node(&room, "x/y").group), (&id, "g/1"));
        assert_eq!(links(&room), ["x/y>G:d: e", "z>x/y:a/b, c"], "{id}");
    }
    let room =
        read("graph LR\na/b:::note & c.d --> e/f\nclass e/f,c.d data\nclick e/f cb \"Keeps: all\"")
            .room;
    assert_eq!(node(&room, "a/b").shape(), Shape::Text);
    assert_eq!([node(&room, "e/f").role(), node(&room, "c.d").role()], [Role::Data; 2]);
    assert_eq!(node(&room, "e/f").responsibility, "Keeps: all");
}

#[test]
fn a_fault_is_named_by_the_line_that_has_it() {
    assert!(
        matches!(&real("wrong-line.mmd").warnings[..], [first, _] if first.starts_with("Line 2 "))
    );
    let unclosed = refusal("graph LR\nz\na[Open --> b[B]\nb --> c[C]\nstyle c fill:#eee");
    assert!(unclosed.starts_with("line 3: "), "{unclosed}");
}

#[test]
fn a_comment_after_a_style_is_mended() {
    let Imported { room, warnings } =
        read("graph LR\na --> b\nlinkStyle 0 stroke-width:2px; %% HTTP calls");
    assert_eq!(links(&room), ["a>b:"]);
    assert!(warnings[0].starts_with("Line 3 "), "{warnings:?}");
}

#[test]
fn a_subgraph_may_start_on_the_line_that_ends_another() {
    assert_eq!(read("graph LR\nsubgraph a\nx\nend subgraph b\ny\nend").room.groups.len(), 2);
}

#[test]
fn blank_nodes_join_their_links_or_stay_as_dots() {
    let joined = |body: &str| links(&read(format!("graph LR\nj[ ]\n{body}")).room);
    assert_eq!(joined("a -- go --- j --> b & c"), ["a>b:go", "a>c:go"]);
    assert_eq!(joined("a --> j\nb --- j"), ["a>b:"]);
    assert_eq!(joined("a --- j --- k((&nbsp;)) --> b"), ["a>b:"]);
    assert_eq!(joined("a & b --> j --> c & d"), ["a>•:", "b>•:", "•>c:", "•>d:"]);
    assert_eq!(joined("a -->|x| j -->|y| b"), ["a>•:x", "•>b:y"]);
    assert_eq!(joined("a --> j --> j"), ["a>•:", "•>•:"]);

    let link = &read("graph LR\na -.- j[ ] --> b").room.edges[0];
    assert_eq!((link.arrow(), link.delivery()), (Arrow::Forward, Delivery::Async));
    let Imported { room, warnings } = read("graph LR\na\ngap[ ]");
    assert_eq!(
        (room.nodes.len(), warnings),
        (1, vec!["The blank node \"gap\" was left out.".into()])
    );
}

#[test]
fn an_architecture_keeps_its_groups_icons_and_arrows() {
    let Imported { room, warnings } = read(fixture("ferry-architecture.mmd"));
    assert_eq!(warnings, ["The unknown icon \"acme:gizmo\" was left out."]);
    assert_eq!(room.title, "Ferry bookings");
    let typed = ["Passenger", "Bookings", "Tickets", "Seat Cache", "RabbitMQ", "Sailings"]
        .map(|it| (node(&room, it).kind(), &*node(&room, it).technology));
    let expected = [
        (Kind::Client, ""),
        (Kind::Function, "Lambda"),
        (Kind::ObjectStore, "S3"),
        (Kind::Cache, ""),
        (Kind::Queue, "RabbitMQ"),
        (Kind::Database, "PostgreSQL"),
    ];
    assert_eq!(typed, expected);
    assert_eq!(node(&room, "Sailings").shape(), Shape::Cylinder);
    assert_eq!(label_of(&room, &room.groups[1].parent), "Harbour Cloud");
    let arrow =
        |to| room.edges.iter().find(|it| label_of(&room, &it.target) == to).unwrap().arrow();
    assert_eq!(
        ["Tickets", "Seat Cache", "Stores"].map(arrow),
        [Arrow::Forward, Arrow::Both, Arrow::None]
    );
    assert!(links(&room).contains(&"Passenger>Bookings:books a seat".to_owned()));
}

#[test]
fn c4_fields_become_technology_kicker_and_responsibility() {
    let Imported { room, warnings } = read(fixture("ferry-c4.mmd"));
    assert_eq!((&*room.title, warnings.len()), ("Ferry containers", 1));
    let fields = |label| {
        let it = node(&room, label);
        (it.kind(), &*it.kicker, &*it.technology, &*it.responsibility)
    };
    assert_eq!(fields("Passenger"), (Kind::Client, "Person", "", "Books a seat, and pays"));
    assert_eq!(fields("Seats"), (Kind::Cache, "Container", "Redis", "Holds seats (for a while)"));
    assert_eq!(fields("Events"), (Kind::Stream, "Container", "Kafka", ""));
    assert_eq!(fields("Card Gateway"), (Kind::External, "External system", "", "Takes payments"));
    assert_eq!(label_of(&room, &node(&room, "Pricing").group), "Booking API");
    let expected = [
        "Card Gateway>Pricing:confirms",
        "Passenger>Pricing:asks [HTTPS]",
        "Passenger>Pricing:pays",
        "Pricing>Events:",
        "Pricing>Seats:holds",
    ];
    assert_eq!(links(&room), expected);
    assert_eq!(room.edges.iter().filter(|it| it.arrow() == Arrow::Both).count(), 1);
}

#[test]
fn a_dynamic_c4_diagram_gives_a_flow() {
    let file = "C4Dynamic\ntitle Pay\nPerson(a, A)\nSystem(b, B)\nRelIndex(1, a, b, \"asks\")\nRel(b, a, \"quotes\")\nRel(a, b, \"pays\")";
    let room = read(file).room;
    let steps: Vec<_> = room.flows[0].steps.iter().map(|step| &*step.text).collect();
    assert_eq!((&*room.flows[0].title, steps), ("Pay", vec!["asks", "quotes", "pays"]));
}

#[test]
fn a_deployment_node_is_a_group_if_it_has_members() {
    let file = "C4Deployment\nDeployment_Node(a, \"Rack\")\n{\nContainer(a, \"App\")\nNode_L(b, \"Spare\", \"Debian\") {}\n}";
    let room = read(file).room;
    assert_eq!(label_of(&room, &node(&room, "App").group), "Rack");
    assert_eq!((room.groups.len(), &*node(&room, "Spare").technology), (1, "Debian"));
}

#[test]
fn a_bad_or_oversized_diagram_is_refused_by_its_line() {
    for (file, start, cause) in [
        ("C4Context\nPerson(a, \"A)\nSystem(b)".to_owned(), "line 2: ", "expected a call"),
        ("C4Context\n\nPeople(a)".into(), "line 3: ", "\"People\""),
        ("C4Context\nBoundary(a) {\nSystem(b)".into(), "line 2: ", "closing"),
        ("C4Context\n}".into(), "line 2: ", "closes no"),
        (format!("C4Context\n{}", "Boundary(a) {\n".repeat(99)), "line 18: ", "16 levels"),
        (format!("C4Context\n{}", "Rel(a,b)\n".repeat(40_001)), "line 40002: ", "statements"),
        (format!("C4Context\nRel({})", ",".repeat(99)), "line 2: ", "arguments"),
        (format!("graph LR\na{}", "/".repeat(200_001)), "line 2: ", "marks in ids"),
        ("architecture-beta\nservice a\n\na:R --> L:b".into(), "line 4: ", "[b]"),
        (
            format!("architecture-beta\n{}", "junction a\n".repeat(40_001)),
            "line 40001: ",
            "statements",
        ),
    ] {
        let refusal = refusal(file);
        assert!(refusal.starts_with(start) && refusal.contains(cause), "{refusal}");
    }
}
