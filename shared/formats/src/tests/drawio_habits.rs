//! What people put on a draw.io page besides components: details, legends, numbers and headings.

use charrette_proto::diagram::v1::Shape;

use super::{
    drawio::{LAMBDA, assert_readable, block, line, links, page, shape},
    *,
};

fn labels(room: &Room) -> Vec<&str> {
    room.nodes.iter().map(|node| node.label.as_str()).collect()
}

#[test]
fn a_symbol_takes_its_caption_with_no_link() {
    let Imported { room, warnings } = page(&[
        shape("d", "", "shape=mxgraph.flowchart.database", [0, 0, 40, 42]),
        shape("t", "Loans", "text", [-5, 46, 50, 18]),
    ]);
    assert_eq!((labels(&room), room.nodes[0].shape()), (vec!["Loans"], Shape::Cylinder));
    assert_eq!(warnings, [""; 0]);
}

#[test]
fn a_shape_on_its_side_has_the_text_and_arrows_that_touch_it_there() {
    let Imported { room, .. } = page(&[
        block("Till", -300, 68),
        shape("q", "", "shape=cylinder3;rotation=-90", [85, 0, 30, 200]),
        shape("t", "Orders", "text", [10, 90, 60, 20]),
        line("e", "Till", "0 100", ""),
    ]);
    assert_eq!(links(&room), ["Till>Orders"]);
    assert_eq!(node(&room, "Orders").shape(), Shape::Cylinder);
}

#[test]
fn an_outline_with_no_members_is_an_empty_group_or_across_a_zone_a_note() {
    let outline = "dashed=1;fillColor=none;verticalAlign=top";
    let Imported { room, warnings } = page(&[
        shape("s", "Subnet", "", [50, 100, 500, 150]),
        block("Api", 300, 150),
        shape("a", "Zone A", outline, [0, 0, 220, 480]),
        shape("b", "Zone B", outline, [600, 0, 60, 480]),
    ]);
    assert_eq!(room.groups.iter().map(|it| &*it.label).collect::<Vec<_>>(), ["Subnet", "Zone B"]);
    assert_eq!(node(&room, "Zone A").shape(), Shape::Text);
    assert!(warnings[0].contains("crosses another"));
    assert_readable(&room);
}

#[test]
fn plainer_lines_under_a_name_are_its_responsibility() {
    for (html, style, expected) in [
        ("<b>Till</b><br>takes<br>cards", "", "Till|takes cards"),
        ("<b>Night<br>till</b><div>takes cards</div>", "", "Night till|takes cards"),
        ("Till<br><font style='font-size: 9px'>takes cards</font>", "", "Till|takes cards"),
        ("Till<p style='font-weight: normal'>takes cards</p>", "fontStyle=1", "Till|takes cards"),
        ("Night<br>till", "fontStyle=1", "Night till|"),
        ("<b>Night</b> till<br>two", "", "Night till two|"),
        ("Night<br><b>till</b>", "", "Night till|"),
        ("<b>Till</b><br>API", "", "Till API|"),
        ("<b>AWS</b><br>Lambda", LAMBDA, "AWS Lambda|"),
        ("<b>Rule</b><br>no cash", "text", "Rule no cash|"),
    ] {
        let node = page(&[shape("a", html, style, [0, 0, 160, 64])]).room.nodes.remove(0);
        assert_eq!(format!("{}|{}", node.label, node.responsibility), expected);
    }
}

#[test]
fn a_linked_box_of_texts_is_one_component() {
    let rules = "Refuses what is too large, too frequent or from afar, and counts what it refuses";
    let Imported { room, .. } = page(&[
        shape("box", "", "", [0, 0, 360, 100]),
        shape("name", "Front door", "text;fontStyle=1", [90, 5, 180, 30]),
        shape("rules", rules, "text", [20, 40, 320, 50]),
        block("Api", 100, 300),
        line("e", "box", "Api", ""),
    ]);
    assert_eq!((room.groups.len(), &*node(&room, "Front door").responsibility), (0, rules));
}

#[test]
fn a_legend_is_left_out_and_named() {
    let fill = |number: i32| format!("fillColor=#00000{}", number % 3);
    let part =
        |it: i32| shape(&format!("n{it}"), "Part", &fill(it), [200 * it, 300 + 10 * it, 160, 64]);
    let entries = || (0..).zip(["Ours", "Theirs", "Planned"]);
    let samples = entries().map(|(at, it)| shape(it, it, &fill(at), [200 * at, 0, 120, 60]));
    let swatches = entries().flat_map(|(at, it)| {
        let swatch = shape(&format!("s{at}"), "", &fill(at), [0, 50 * at, 40, 30]);
        [swatch, shape(it, it, "text", [40, 50 * at, 80, 30])]
    });
    let framed = entries().map(|(at, it)| block(it, 20 + 200 * at, 50));
    let frame = [shape("f", "Legend", "", [0, 0, 640, 150]), line("e", "Ours", "Theirs", "")];
    for legend in [samples.collect::<Vec<_>>(), swatches.collect(), framed.chain(frame).collect()] {
        let Imported { room, warnings } = page(&[legend, (0..9).map(part).collect()].concat());
        assert_eq!((labels(&room), room.groups.len(), room.edges.len()), (vec!["Part"; 9], 0, 0));
        assert!(warnings[0].starts_with(r#"A legend was left out: "Ours", "Theirs", "Planned""#));
    }

    let row = entries().map(|(at, it)| shape(it, it, &fill(0), [200 * at, 0, 120, 60]));
    assert_eq!(page(&row.chain((0..9).map(part)).collect::<Vec<_>>()).room.nodes.len(), 12);
}

#[test]
fn a_step_number_joins_its_sentence_or_its_link() {
    let step = |id, number, x, y| shape(id, number, "ellipse", [x, y, 24, 24]);
    let Imported { room, warnings } = page(&[
        block("A", 0, 0),
        block("B", 500, 0),
        line("e", "A", "B", ""),
        step("by-link", "1", 300, 50),
        step("in-list", "1", 0, 200),
        shape("t", "A asks B", "text", [30, 202, 190, 20]),
        step("explained", "1", 600, 300),
        step("astray", "2", 600, 400),
    ]);
    assert_eq!((labels(&room), &*room.edges[0].label), (vec!["A", "B", "1. A asks B", "1"], "1"));
    assert_eq!(warnings, ["Step numbers beside no link or text were left out: 2."]);
}

#[test]
fn a_heading_outranks_a_page_name_that_says_nothing() {
    let heading = shape("h", "Bakery", "text;fontStyle=1;fontSize=16", [0, 0, 300, 30]);
    for (name, heading, title) in [
        ("ページ1", &*heading, "Bakery"),
        ("Architecture", &heading, "Bakery"),
        ("Ovens", &heading, "Ovens"),
        ("Seite-2", "", ""),
        ("第 1 页", "", ""),
        ("Phase 2", "", "Phase 2"),
    ] {
        let model = format!("<mxGraphModel>{heading}{}</mxGraphModel>", block("A", 0, 100));
        let file = format!("<mxfile><diagram name='{name}'>{model}</diagram></mxfile>");
        assert_eq!(read(file).room.title, title, "{name}");
    }
}

#[test]
fn a_tall_text_at_the_top_of_a_zone_is_its_title() {
    let Imported { room, .. } = page(&[
        shape("z", "", "", [0, 0, 200, 470]),
        shape("t", "Back office", "text", [10, 12, 180, 70]),
        block("A", 20, 120),
        block("B", 20, 300),
        block("C", 400, 300),
    ]);
    assert_eq!(room.groups[0].label, "Back office");
}

#[test]
fn the_kicker_of_an_icon_adds_to_its_label() {
    for (icon, label, kicker) in [
        ("aws4.s3", "Photos", "S3"),
        ("aws4.s3", "Amazon S3", "Object store"),
        ("aws4.ec2", "EC2", "Virtual machine"),
        ("aws4.volume", "EBS", "Block storage"),
        ("networks.firewall", "Edge", "Gateway"),
        ("networks.firewall", "Gateway", ""),
    ] {
        let room =
            page(&[shape("a", label, &format!("shape=mxgraph.{icon}"), [0, 0, 48, 48])]).room;
        assert_eq!(room.nodes[0].kicker, kicker, "{label}");
    }
    let room = read(
        "architecture-beta\nservice a(disk)[EBS]\nservice b(logos:aws-ec2)[EC2]\nservice c(disk)[Scans]",
    )
    .room;
    let kickers: Vec<_> = room.nodes.iter().map(|it| &*it.kicker).collect();
    assert_eq!(kickers, ["Block storage", "Virtual machine", "Storage"]);
}
