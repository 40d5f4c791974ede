//! What people draw in draw.io, and what it means.

use charrette_diagram::text;
use charrette_proto::diagram::v1::{Kind, Role, Shape};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use super::{
    real::{as_expected, expected, real},
    *,
};

pub const LAMBDA: &str = "shape=mxgraph.aws4.resourceIcon;resIcon=mxgraph.aws4.lambda";

pub fn page(cells: &[String]) -> Imported {
    let cells = cells.concat();
    read(format!("<mxGraphModel><mxCell id='0'/><mxCell id='1' parent='0'/>{cells}</mxGraphModel>"))
}

pub fn shape(id: &str, label: &str, style: &str, [x, y, width, height]: [i32; 4]) -> String {
    format!(
        "<mxCell id='{id}' value=\"{}\" style='html=1;{style}' vertex='1' parent='1'>\
         <mxGeometry x='{x}' y='{y}' width='{width}' height='{height}'/></mxCell>",
        charrette_render::Xml(label)
    )
}

pub fn block(name: &str, x: i32, y: i32) -> String {
    shape(name, name, "", [x, y, 160, 64])
}

fn inside(parent: &str, cell: String) -> String {
    cell.replace("parent='1'", &format!("parent='{parent}'"))
}

/// Each end is an id, or a point such as `10 20`.
pub fn line(id: &str, from: &str, to: &str, style: &str) -> String {
    let (mut glued, mut points) = (String::new(), String::new());
    for (key, end) in [("source", from), ("target", to)] {
        match end.split_once(' ') {
            Some((x, y)) => points += &format!("<mxPoint x='{x}' y='{y}' as='{key}Point'/>"),
            None => glued += &format!(" {key}='{end}'"),
        }
    }
    format!(
        "<mxCell id='{id}' style='{style}' edge='1' parent='1'{glued}>\
         <mxGeometry>{points}</mxGeometry></mxCell>"
    )
}

pub fn links(room: &Room) -> Vec<String> {
    Graph::of(room).edges.iter().map(|ends| ends.join(">")).collect()
}

/// Once the layout has fitted the frames, no siblings overlap and all text is at full size.
#[track_caller]
pub fn assert_readable(room: &Room) {
    let mut room = Room { edges: Vec::new(), ..room.clone() };
    charrette_layout::settle(&mut room, &Default::default());
    let nodes = room.nodes.iter().map(|it| (&it.group, [it.x(), it.y(), it.width(), it.height()]));
    let groups =
        room.groups.iter().map(|it| (&it.parent, [it.x(), it.y(), it.width(), it.height()]));
    let boxes: Vec<_> = nodes.chain(groups).collect();
    for (index, (parent, a)) in boxes.iter().enumerate() {
        for (_, b) in boxes[..index].iter().filter(|(other, _)| other == parent) {
            let is_clear = |at: usize| a[at] + a[at + 2] <= b[at] || b[at] + b[at + 2] <= a[at];
            assert!(is_clear(0) || is_clear(1), "{a:?} lies on {b:?}");
        }
    }
    for node in room.nodes.iter().filter(|node| !node.label.is_empty()) {
        let (width, height) = text::node_size(node);
        let (drawn, whole) = (
            text::node_text(node, node.width(), node.height()),
            text::node_text(node, width, height),
        );
        assert_eq!(drawn.style.size, whole.style.size, "{}", node.label);
        assert_eq!(drawn.lines.join(" "), node.label);
    }
}

#[test]
fn real_files_give_their_graphs_and_are_readable() {
    for name in [
        "c4-shapes",
        "cross-functional",
        "icon-captions",
        "tight-groups",
        "unglued-arrows",
        "unlabelled-shapes",
    ] {
        assert_readable(&as_expected(&format!("{name}.drawio")).room);
    }
}

#[test]
fn icons_give_kinds_and_technologies_and_stay_in_their_row() {
    let room = real("icon-captions.drawio").room;
    let parts: Vec<_> =
        room.nodes.iter().map(|it| (it.role(), it.kind(), &*it.technology)).collect();
    let expected = [
        (Role::Entry, Kind::Gateway, "Amazon API Gateway"),
        (Role::Messaging, Kind::Queue, "SQS"),
        (Role::Data, Kind::Database, "RDS"),
    ];
    assert_eq!(parts, expected);
    assert!(room.nodes.is_sorted_by_key(|it| it.x()));
    assert!(room.nodes.iter().all(|it| it.y() + it.height() / 2.0 == 64.0));
}

#[test]
fn decoration_goes_with_one_warning() {
    let warnings = real("unlabelled-shapes.drawio").warnings;
    assert_eq!(warnings, ["Decoration that names and links nothing was left out: 2 shapes."]);
}

#[test]
fn a_c4_shape_gives_its_type_and_description() {
    let room = real("c4-shapes.drawio").room;
    let diary = node(&room, "Hive Diary");
    assert_eq!(
        (&*diary.kicker, &*diary.responsibility),
        ("Software System", "Keeps inspection notes")
    );
    assert_eq!(node(&room, "Beekeeper").kind(), Kind::Client);
}

#[test]
fn a_long_note_is_shortened_and_kept_whole_as_its_responsibility() {
    let mut room = real("long-note.drawio").room;
    let note = room.nodes.pop().unwrap();
    assert_eq!(Graph::of(&room), expected("long-note.drawio"));
    assert_eq!(note.shape(), Shape::Text);
    assert!(note.label.starts_with("Rule 1") && note.label.ends_with('…'));
    assert!(note.responsibility.starts_with("Rule 1") && note.responsibility.contains("Rule 8"));
}

#[test]
fn a_caption_names_the_icon_over_it() {
    let Imported { room, .. } = page(&[
        shape("a", "", LAMBDA, [0, 0, 48, 48]),
        shape("t", "Resizer", "text", [-16, 50, 80, 20]),
        shape("b", "", "image;image=img/lib/azure2/databases/Azure_Cosmos_DB.svg", [0, 80, 48, 48]),
        shape("u", "Albums", "text", [-16, 130, 80, 20]),
        line("e", "t", "b", ""),
    ]);
    assert_eq!((room.nodes.len(), links(&room)), (2, vec!["Resizer>Albums".into()]));
    assert_eq!(node(&room, "Albums").technology, "Cosmos DB");
}

#[test]
fn a_card_of_several_cells_is_one_component() {
    let icon =
        shape("i", "Replica<br>Cloud SQL", "shape=image;image=data:image/png,AA", [0, 0, 30, 30]);
    let Imported { room, .. } = page(&[
        shape("card", "", "", [0, 0, 150, 60]),
        inside("card", icon.replace("<mxGeometry", "<mxGeometry relative='1'")),
        shape("box", "", "", [300, 0, 150, 60]),
        shape("icon", "", LAMBDA, [310, 15, 30, 30]),
        shape("text", "Resizer", "text", [345, 20, 90, 20]),
        line("e", "box", "i", ""),
    ]);
    assert_eq!((room.nodes.len(), room.groups.len()), (2, 0));
    assert_eq!(links(&room), ["Resizer>Replica"]);
    assert_eq!(
        room.nodes.iter().map(|it| &*it.technology).collect::<Vec<_>>(),
        ["Cloud SQL", "Lambda"]
    );
}

#[test]
fn zones_nest_and_take_their_titles_and_badges() {
    let Imported { room, .. } = page(&[
        shape("vpc", "", "", [0, 0, 700, 400]),
        shape("badge", "", "shape=mxgraph.aws3.virtual_private_cloud", [20, -20, 52, 36]),
        shape("subnet", "", "dashed=1", [40, 80, 400, 280]),
        shape("title", "Private", "text", [50, 85, 80, 20]),
        block("Api", 100, 200),
        block("Nat", 500, 200),
    ]);
    let group = |id: &str| label_of(&room, id);
    assert_eq!(
        room.nodes.iter().map(|it| group(&it.group)).collect::<Vec<_>>(),
        ["Private", "virtual private cloud"]
    );
    assert_eq!(room.groups[1].parent, "vpc");
}

#[test]
fn a_zone_across_others_becomes_a_note() {
    let Imported { room, warnings } = page(&[
        shape("a", "Zone A", "", [0, 0, 300, 500]),
        shape("b", "Zone B", "", [320, 0, 300, 500]),
        shape("s", "Scaling", "", [20, 150, 580, 200]),
        block("One", 60, 230),
        block("Two", 380, 230),
    ]);
    assert_eq!([&node(&room, "One").group, &node(&room, "Two").group], ["a", "b"]);
    assert_eq!(node(&room, "Scaling").shape(), Shape::Text);
    assert!(warnings[0].contains("crosses another"));
    assert_readable(&room);
}

#[test]
fn a_lane_that_sticks_out_of_a_large_zone_leaves_its_note_inside() {
    let Imported { room, .. } = page(&[
        shape("cloud", "Cloud", "", [300, 0, 900, 700]),
        shape("lane", "Batch", "", [0, 250, 800, 200]),
        block("Site", 40, 320),
        block("Job", 560, 320),
        block("Store", 310, 40),
    ]);
    assert_eq!(["Site", "Job", "Batch"].map(|it| &*node(&room, it).group), ["", "cloud", "cloud"]);
}

#[test]
fn arrows_attach_through_other_arrows_waypoints_and_block_arrows() {
    let Imported { room, warnings } = page(&[
        block("A", 0, 0),
        block("B", 500, 0),
        block("C", 220, 200),
        block("D", 500, 200),
        block("E", 500, 400),
        line("trunk", "A", "B", ""),
        line("branch", "300 34", "C", ""),
        shape("dot", "", "shape=waypoint", [290, 420, 20, 20]),
        line("in", "C", "dot", "endArrow=none"),
        line("out", "dot", "E", ""),
        shape("up", "", "shape=singleArrow;direction=north", [560, 270, 40, 125]),
        shape("label", "orders", "text", [380, 12, 60, 20]),
    ]);
    assert_eq!(links(&room), ["A>B", "A>C", "C>E", "E>D"]);
    assert_eq!((&*room.edges[0].label, warnings.len()), ("orders", 0));
}

#[test]
fn an_arrow_that_stops_short_reaches_what_it_points_at() {
    let reached =
        |end| links(&page(&[block("A", 0, 0), block("B", 500, 0), line("e", "A", end, "")]).room);
    assert_eq!(reached("440 32"), ["A>B"]);
    assert_eq!(reached("400 32"), [""; 0]);
}

#[test]
fn hidden_layers_stay_out_with_their_links() {
    let layer = "<mxCell id='old' parent='0' visible='0'/>".to_owned();
    let Imported { room, warnings } = page(&[
        block("A", 0, 0),
        layer,
        inside("old", block("B", 300, 0)),
        line("e", "A", "B", ""),
    ]);
    assert_eq!((room.nodes.len(), room.edges.len()), (1, 0));
    assert_eq!(warnings, ["Hidden layers and shapes were left out."]);
}

#[test]
fn placeholders_inherit_and_styled_html_is_text() {
    let Imported { room, .. } = read(
        r#"<mxGraphModel><object id="0" stage="live" team="none"><mxCell/></object>
        <object id="g" label="Pod" team="Tills"><mxCell vertex="1" parent="0"/></object>
        <object id="a" placeholders="1" label="&lt;style>p{}&lt;/style>&lt;P title='a'>%team%&lt;/P>&lt;o:p>%stage%&lt;!-- x --> %other%">
        <mxCell style="html=1" vertex="1" parent="g"/></object></mxGraphModel>"#,
    );
    assert_eq!((&*room.nodes[0].label, &*room.nodes[0].group), ("Tills live %other%", "g"));
}

#[test]
fn a_banner_is_the_title_and_a_long_title_loses_no_words() {
    let long = "Receives every order from the tills and keeps it until the kitchen has taken it";
    let Imported { room, .. } = page(&[
        shape("h", "Bakery", "strokeColor=none", [0, 0, 800, 40]),
        shape("z", &format!("Intake<br>{long}"), "", [0, 60, 800, 300]),
        block("A", 300, 200),
    ]);
    assert_eq!((&*room.title, &*room.groups[0].label), ("Bakery", "Intake"));
    assert_eq!(node(&room, long).group, "z");
}

#[test]
fn shapes_with_no_positions_are_left_to_the_layout() {
    let Imported { room, warnings } = page(&["A", "B", "C"].map(|it| shape(it, it, "", [0; 4])));
    assert!(room.nodes.len() == 3 && room.nodes.iter().all(|it| it.x.is_none()));
    assert!(warnings[0].contains("laid out afresh"));
}

#[test]
fn ids_that_javascript_reserves_are_escaped_and_read_back() {
    let mut room = read(
        r#"{"groups": [{"id": "map", "label": "G"}],
            "nodes": [{"id": "push", "label": "A", "group": "map"}, {"id": "charrette-push", "label": "B"}],
            "edges": [{"id": "__proto__", "source": "push", "target": "charrette-push"}]}"#,
    )
    .room;
    charrette_layout::settle(&mut room, &Default::default());
    let file = write(&room, ExportFormat::Drawio);
    assert!(["\"map\"", "\"push\"", "\"__proto__\""].iter().all(|id| !file.contains(id)));
    let again = read(file).room;
    assert_eq!([&again.nodes[0].group, &again.edges[0].id], ["map", "__proto__"]);
    assert_eq!([&again.edges[0].source, &again.edges[0].target], ["push", "charrette-push"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_heap_of_shapes_is_readable_and_shows_no_id(
        shapes in vec((
            select(&["", "Till", "Order history"][..]),
            select(&["", "text", "group", "container=1", "ellipse", LAMBDA][..]),
            (0..60, 0..60, select(&[2, 5, 12, 40][..]), select(&[2, 5, 30][..])),
        ), 1..14),
        lines in vec((0..14, 0..600, 0..600), 0..6),
    ) {
        let shapes = shapes.iter().enumerate().map(|(id, &(label, style, (x, y, width, height)))| {
            shape(&format!("id{id}"), label, style, [x, y, width, height].map(|it| 10 * it))
        });
        let lines = lines.iter().map(|(from, x, y)| line("", &format!("id{from}"), &format!("{x} {y}"), ""));
        let room = page(&shapes.chain(lines).collect::<Vec<_>>()).room;
        assert_readable(&room);
        prop_assert!(room.nodes.iter().all(|node| !node.label.starts_with("id")));
    }
}
