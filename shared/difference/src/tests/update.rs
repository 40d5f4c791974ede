use super::*;

#[test]
fn a_field_follows_its_source_unless_a_person_has_changed_it() {
    let source = |label: &str, technology: &str, replicas: u32| {
        let node =
            json!({"id": "db", "label": label, "technology": technology, "replicas": replicas});
        read_from("scan", room(json!({"nodes": [node]})))
    };
    let first = updated(&Room::default(), &source("db", "Redis", 1)).room;
    let renamed =
        edited(&first, json!([{"updateNode": {"id": "db", "label": "Orders", "x": 7, "y": 9}}]));
    let outcome = updated(&renamed, &source("database", "PostgreSQL", 3));
    let db = node(&outcome.room, "db");
    assert_eq!(
        (&*db.label, &*db.kicker, db.replicas, db.x),
        ("Orders", "PostgreSQL", Some(3), Some(7.0))
    );
    assert_eq!(outcome.change.summary, "Updated: changed 1 component.");
}

#[test]
fn a_line_that_moves_in_its_file_changes_nothing() {
    assert_up_to_date(&from_scan("a>b b>c"), &scanned("c b>c a>b"));
}

#[test]
fn a_source_that_reads_as_empty_takes_nothing_away() {
    assert_up_to_date(&from_scan("a>b"), &Room::default());
}

#[test]
fn a_file_that_cannot_be_read_takes_nothing_away() {
    let mut room = from_scan("web>api api>db web>old");
    room.nodes[1].origin.as_mut().unwrap().file = "api.yaml".into();
    let mut read = scanned("web db");
    let broken = [("api.yaml".into(), String::new())].into();
    crate::assume_unchanged(&room, &mut read, &crate::Unread { broken, ..Default::default() });
    let room = updated(&room, &read).room;
    assert_eq!((&*ids(&room), &*links(&room)), ("web api db", "web>api api>db"));
}

#[test]
fn a_hand_drawn_part_is_not_drawn_twice_and_outlives_its_source() {
    let by_hand = edited(
        &Room::default(),
        json!([
            {"addNode": {"id": "one", "label": "Web App"}},
            {"addNode": {"id": "two", "label": "API"}},
            {"addEdge": {"source": "one", "target": "two", "label": "calls"}},
        ]),
    );
    assert_up_to_date(&by_hand, &scanned("web-app>api"));
    let room = updated(&by_hand, &scanned("web-app>api api>db")).room;
    assert_eq!((&*ids(&room), &*links(&room)), ("one two db", "one>two two>db"));
    assert_eq!((&*room.nodes[0].label, &*room.edges[0].label), ("Web App", "calls"));

    let renamed = edited(&room, json!([{"updateNode": {"id": "one", "label": "Shop"}}]));
    assert_up_to_date(&renamed, &scanned("web-app>api api>db"));
    let outcome = updated(&renamed, &scanned("other"));
    assert_eq!((&*ids(&outcome.room), &*links(&outcome.room)), ("one two other", "one>two"));
    assert_eq!(outcome.change.warnings, [""; 0]);
}

#[test]
fn another_sources_parts_are_left_alone_whatever_their_ids() {
    let other = read_from("other", room(json!({"nodes": [{"id": "a", "label": "Billing"}]})));
    let room = updated(&from_scan("a>b"), &other).room;
    assert_eq!((&*ids(&room), &*node(&room, "a").label), ("a b a-2", "a"));
    assert_up_to_date(&room, &scanned("a>b"));
}

#[test]
fn what_has_gone_is_removed_unless_a_person_has_built_on_it() {
    let room = edited(
        &from_scan("web>moved web>renamed web>linked web>api"),
        json!([
            {"updateNode": {"id": "moved", "x": 900, "y": 900}},
            {"updateNode": {"id": "renamed", "label": "Ledger"}},
            {"addEdge": {"source": "api", "target": "linked"}},
            {"setFlow": {"title": "Go", "steps": [{"edge": "e1"}, {"edge": "e4"}]}},
        ]),
    );
    let outcome = updated(&room, &scanned("web>api"));
    assert_eq!(
        (&*ids(&outcome.room), &*links(&outcome.room)),
        ("web renamed linked api", "web>api api>linked")
    );
    assert_eq!(
        outcome.change.warnings,
        [
            r#"Kept the component "Ledger", which its source no longer has: someone has edited it."#,
            r#"Kept the component "linked", which its source no longer has: someone has linked it."#,
            r#"Removed step 1 of the flow "Go": the connection from "web" to "moved" is gone."#,
        ]
    );
    assert_up_to_date(&outcome.room, &scanned("web>api"));
    // The update's removal was nobody's choice, so it is not remembered.
    assert!(ids(&updated(&outcome.room, &scanned("web>api moved")).room).ends_with("moved"));
}

#[test]
fn what_a_person_deleted_stays_away_until_its_omission_is_removed() {
    let source = "web>api api>db web>db";
    let room = edited(
        &from_scan(source),
        json!([{"removeNode": {"id": "api"}}, {"removeEdge": {"id": "e3"}}]),
    );
    assert_up_to_date(&room, &scanned(&format!("{source} db>api")));

    let room = edited(&room, json!([{"removeOmission": {"id": room.omissions[0].id}}]));
    assert_eq!(links(&updated(&room, &scanned(source)).room), "web>api api>db");
}

#[test]
fn a_merged_parts_links_go_to_the_survivor() {
    let source = "web>v1 web>v2 v1>v2 v2>v3";
    let room = edited(&from_scan(source), json!([{"mergeNodes": {"ids": ["v1"], "into": "v2"}}]));
    let room = edited(&room, json!([{"mergeNodes": {"ids": ["v2"], "into": "v3"}}]));
    assert_up_to_date(&room, &scanned(source));

    let room = updated(&room, &scanned(&format!("{source} v1>db v2>db v3>v1"))).room;
    assert_eq!(links(&room), "web>v3 v3>db");
    // The survivor and its links stand for the merged part, even once their own have gone.
    assert_up_to_date(&room, &scanned("web>v1 v1>db"));
}

#[test]
fn a_link_follows_its_ends_unless_a_person_has_moved_them() {
    let source = |target: &str| {
        let mut read = scanned(&format!("a b c d a>{target}"));
        read.edges[0].origin.as_mut().unwrap().key = "arrow".into();
        read
    };
    let room = updated(&updated(&Room::default(), &source("b")).room, &source("c")).room;
    assert_eq!(links(&room), "a>c");
    assert_up_to_date(
        &edited(&room, json!([{"updateEdge": {"id": "e1", "target": "d"}}])),
        &source("b"),
    );
}

#[test]
fn groups_come_and_go_with_their_members_and_otherwise_stay_as_people_left_them() {
    let source = |members: &[(&str, &str)]| {
        let mut groups: Vec<_> =
            members.iter().map(|(_, it)| json!({"id": it, "label": it})).collect();
        groups.dedup();
        let nodes =
            members.iter().map(|(id, group)| json!({"id": id, "label": id, "group": group}));
        read_from("scan", room(json!({"nodes": nodes.collect::<Vec<_>>(), "groups": groups})))
    };
    let first = updated(&Room::default(), &source(&[("a", "one"), ("b", "two"), ("c", "three")]));
    let room = edited(
        &first.room,
        json!([
            {"updateGroup": {"id": "one", "label": "Front"}},
            {"removeGroup": {"id": "two"}},
        ]),
    );
    let members = [("a", "one"), ("a2", "one"), ("b", "two"), ("b2", "two"), ("d", "four")];
    let room = updated(&room, &source(&members)).room;
    assert_eq!(room.groups.iter().map(|it| &*it.label).collect::<Vec<_>>(), ["Front", "four"]);
    assert_eq!(["a2", "b2", "d"].map(|id| &*node(&room, id).group), ["one", "", "four"]);
}

#[test]
fn a_rooms_own_json_is_a_source_too_and_brings_its_document_once() {
    let mut file = edited(
        &drawn("a>b"),
        json!([
            {"setFlow": {"title": "Go", "steps": [{"edge": "a>b"}]}},
            {"setDecision": {"id": "new", "title": "Store", "choice": "SQL", "nodes": ["b"]}},
            {"setDecision": {"title": "Store", "choice": "Files", "supersededBy": "new"}},
            {"setSection": {"title": "Risks", "text": "Few."}},
        ]),
    );
    assert_up_to_date(&file, &file);
    let room = updated(&Room::default(), &file).room;
    assert_eq!(crate::compare(&file, &room).changes, []);

    file.nodes[0].label = "Shop".into();
    file.sections[0].text = "Many.".into();
    let outcome = updated(&room, &file);
    assert_eq!((&*outcome.room.nodes[0].label, &outcome.room.sections), ("Shop", &room.sections));
    assert_eq!(
        outcome.change.warnings,
        [r#"Kept the room's section "Risks", which differs from the file's."#]
    );
}

#[test]
fn saved_views_outlive_an_update_unless_their_subject_goes() {
    let views = json!([
        {"setView": {"title": "Front", "around": "web"}}, {"setView": {"title": "Store", "around": "db"}},
    ]);
    let ops: Vec<Op> = from_value(views).unwrap();
    let room = apply_ops(&from_scan("web>api api>db"), &ops, "seed", &Automatic).unwrap().room;
    let Outcome { room: after, change, .. } = updated(&room, &scanned("web>api"));
    assert_eq!(after.views, room.views[..1]);
    assert_eq!(change.warnings, [r#"Removed the view "Store": "db" is gone."#]);
}

#[test]
fn a_file_s_new_view_is_added_once_with_the_room_s_ids() {
    let mut file = scanned("web>api");
    file.nodes[0].id = "front".into();
    file.edges[0].source = "front".into();
    file.views = from_value(json!([{"id": "v", "title": "Front", "around": "front"}])).unwrap();
    let room = updated(&from_scan("web>api"), &file).room;
    assert_eq!(json!(room.views)[0]["around"], "web");
    assert_eq!(updated(&room, &file).room, room);
}
