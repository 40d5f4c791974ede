use charrette_diagram::look::{self, Theme};
use charrette_proto::{
    canvas::v1::{Action, Room},
    diagram::v1::{Delivery, Edge, Group, Node, Point, Role, Shape},
};
use resvg::tiny_skia::Pixmap;

use crate::{Marks, Options, png, png_with, svg, svg_with};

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

#[test]
fn a_component_shows_its_mark_or_else_its_glyph() {
    let mut room = pair(Shape::Cylinder);
    (room.nodes[0].technology, room.nodes[1].technology) = ("Go".into(), "DynamoDB".into());
    let svg = svg(&room);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let icons = document.descendants().filter_map(|it| it.attribute("data-icon"));
    assert_eq!(icons.collect::<Vec<_>>(), ["go", "database"]);
}

#[test]
fn a_dark_picture_has_no_colour_of_the_light_one() {
    let mut room = pair(Shape::Text);
    room.title = "Shop".into();
    room.nodes[0].kicker = "Queue".into();
    room.nodes.push(Node { role: Role::Data.into(), ..node("c", 600.0, Shape::Pill) });
    room.edges[0].label = "reads".into();
    let (x, y, width, height) = (Some(-24.0), Some(-40.0), Some(208.0), Some(144.0));
    room.groups.push(Group { label: "VPC".into(), x, y, width, height, ..Group::default() });
    let actions = [("a", Action::Added), ("b", Action::Removed), ("c", Action::Changed)];
    let actions = actions.map(|(id, action)| (id.to_owned(), action)).into();
    let marks = Marks { actions, captions: vec!["Three changes.".into()] };
    let [light, dark] = Theme::ALL.map(|theme| {
        let mut options = Options { theme, ..Options::default() };
        options.marks.clone_from(&marks);
        svg_with(&room, &options)
    });
    for (at, _) in light.match_indices("\"#") {
        assert!(!dark.contains(&light[at..at + 8]), "{}", &light[at..at + 8]);
    }
}

/// The ratio that WCAG defines, between two `#rrggbb` colours.
fn contrast(colours: [&str; 2]) -> f64 {
    let [one, other] = colours.map(|colour| {
        let [red, green, blue] = [1, 3, 5].map(|at| {
            let value = f64::from(u8::from_str_radix(&colour[at..at + 2], 16).unwrap()) / 255.0;
            if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    });
    one.max(other) / one.min(other)
}

#[test]
fn text_and_marks_stand_out_from_every_fill() {
    for theme in Theme::ALL {
        let look = theme.look();
        for ink in [&look.muted_ink, &look.edge.label_ink] {
            assert!(contrast([ink, &look.paper]) >= 4.5, "{ink}");
        }
        for role in look.roles.values() {
            for ink in [&look.ink, &role.kicker_ink] {
                assert!(contrast([ink, &role.fill]) >= 4.5, "{ink} on {}", role.fill);
            }
            for (name, icon) in charrette_catalogue::icons() {
                let Some(brand) = &icon.colours else { continue };
                let colour = if theme == Theme::Dark { brand.dark } else { brand.light };
                assert!(contrast([colour, &role.fill]) >= 3.0, "{name} on {}", role.fill);
            }
        }
    }
}

#[test]
fn every_line_of_a_label_that_starts_in_hebrew_runs_from_the_right() {
    let mut room = pair(Shape::Rectangle);
    (room.nodes[0].label, room.nodes[1].label) = ("שער\nAPI!".into(), "API של".into());
    assert_eq!(texts(&svg(&room)), ["\u{202b}שער\u{202c}", "\u{202b}API!\u{202c}", "API של"]);
}

#[test]
fn a_png_warns_only_of_characters_that_it_would_show() {
    // Unicode keeps this one unassigned for good.
    let unknown = "\u{fdd0}";
    let warnings = |room: &Room| png_with(room, &Options::default()).unwrap().warnings;
    let mut room = pair(Shape::Rectangle);
    room.nodes[0].responsibility = unknown.into();
    assert_eq!(warnings(&room), [""; 0]);
    room.edges[0].label = unknown.into();
    assert!(warnings(&room)[0].contains("U+FDD0"));
}
