use charrette_diagram::look;
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Delivery, Edge, Group, Node, Point, Role, Shape},
};
use resvg::tiny_skia::Pixmap;

use crate::{png, svg};

fn node(id: &str, x: f64, shape: Shape) -> Node {
    Node {
        id: id.into(),
        label: id.into(),
        shape: shape.into(),
        x: Some(x),
        y: Some(0.0),
        width: Some(160.0),
        height: Some(80.0),
        ..Node::default()
    }
}

/// Two nodes and a link that runs a quarter of the way down their sides.
fn pair(target: Shape) -> Room {
    let points = vec![Point { x: 160.0, y: 20.0 }, Point { x: 300.0, y: 20.0 }];
    Room {
        nodes: vec![node("a", 0.0, Shape::Rectangle), node("b", 300.0, target)],
        edges: vec![Edge { source: "a".into(), target: "b".into(), points, ..Edge::default() }],
        ..Room::default()
    }
}

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|element| element.has_tag_name("text"));
    texts.filter_map(|element| element.text().map(str::to_owned)).collect()
}

#[test]
fn user_text_stays_text() {
    let hostile = "<a b=\"'>&\u{1}\u{ffff}";
    let mut room = pair(Shape::Rectangle);
    room.title = hostile.into();
    room.nodes[0].label = hostile.into();
    room.nodes[0].responsibility = hostile.into();
    room.edges[0].label = hostile.into();
    let (x, y, width, height) = (Some(-24.0), Some(-40.0), Some(208.0), Some(144.0));
    room.groups.push(Group { label: hostile.into(), x, y, width, height, ..Group::default() });

    let shown = texts(&svg(&room));
    assert_eq!(shown.iter().filter(|text| *text == "<a b=\"'>&\u{fffd}\u{fffd}").count(), 4);
}

#[test]
fn more_than_one_replica_shows_after_the_kicker() {
    let mut room = pair(Shape::Rectangle);
    for (node, replicas) in room.nodes.iter_mut().zip([3, 1]) {
        (node.kicker, node.replicas) = ("GO".into(), Some(replicas));
    }
    assert_eq!(texts(&svg(&room))[..4], ["GO ×3", "a", "GO", "b"]);
}

#[test]
fn an_arrowhead_meets_the_outline_and_not_its_rectangle() {
    for (shape, tip) in
        [(Shape::Rectangle, 300.0), (Shape::Diamond, 340.0), (Shape::Hexagon, 309.0)]
    {
        assert!(svg(&pair(shape)).contains(&format!(r#"d="M{tip} 20L"#)), "{shape:?}");
    }
}

#[test]
fn the_legend_explains_only_what_differs() {
    let mut room = pair(Shape::Rectangle);
    assert_eq!(texts(&svg(&room)), ["a", "b"]);
    assert!(!svg(&room).contains("dasharray"));

    room.nodes[1].set_role(Role::Data);
    room.edges[0].set_delivery(Delivery::Async);
    assert_eq!(texts(&svg(&room)), ["a", "b", "Compute", "Data", "Async"]);
    assert_eq!(svg(&room).matches("dasharray").count(), 2);
}

#[test]
fn a_png_shows_its_text_in_the_embedded_font() {
    let mut room = Room { nodes: vec![node("Orders", 0.0, Shape::Rectangle)], ..Room::default() };
    let inked = |room: &Room| {
        let picture = Pixmap::decode_png(&png(room).unwrap()).unwrap();
        let hex = |red, green, blue| format!("#{red:02x}{green:02x}{blue:02x}");
        let pixels = picture.pixels().iter().filter(|pixel| pixel.red() < 64);
        pixels.filter(|it| hex(it.red(), it.green(), it.blue()) == look::table().ink).count()
    };
    assert!(inked(&room) > 200);
    room.nodes[0].label.clear();
    assert_eq!(inked(&room), 0);
}

#[test]
fn empty_unrouted_and_far_flung_rooms_are_drawn() {
    let mut unrouted = pair(Shape::Circle);
    unrouted.edges[0].points.clear();
    assert!(svg(&unrouted).contains(r#"d="M300 40L"#));

    let mut far_flung = unrouted.clone();
    far_flung.nodes[1].x = Some(1e7);
    for room in [Room::default(), unrouted, far_flung] {
        assert!(Pixmap::decode_png(&png(&room).unwrap()).unwrap().width() <= 16_000);
    }
}
