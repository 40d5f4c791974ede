use charrette_proto::diagram::v1::Shape;

use super::*;

fn expected(name: &str) -> Graph {
    let stem = name.split('.').next().unwrap();
    serde_json::from_slice::<Graph>(&fixture(&format!("{stem}.expected.json"))).unwrap().sorted()
}

#[test]
fn every_file_gives_its_expected_graph() {
    for name in fixture_names() {
        let imported =
            import(&fixture(&name), None).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(Graph::of(&imported.room), expected(&name), "{name}");
    }
}

#[test]
fn every_file_survives_every_format_that_is_read_back() {
    use ExportFormat::{Drawio, Json, Liveblocks, Markdown, Mermaid, ReactFlow};
    for name in fixture_names() {
        let mut room = read(fixture(&name)).room;
        charrette_layout::settle(&mut room, &Default::default());
        for format in [Json, Mermaid, Drawio, ReactFlow, Liveblocks, Markdown] {
            let again = read(write(&room, format));
            assert_eq!(Graph::of(&again.room), expected(&name), "{name} as {format}");
            assert_eq!(again.warnings, [""; 0], "{name} as {format}");
        }
    }
}

#[test]
fn encodings_line_ends_and_trailing_spaces_do_not_matter() {
    for name in fixture_names() {
        let text = String::from_utf8(fixture(&name)).unwrap().replace("\r\n", "\n");
        let marked = format!("\u{feff}{text}");
        let variants: [Vec<u8>; 7] = [
            text.replace('\n', " \t\n").into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.into(),
        ];
        let clean = read(&text);
        variants.iter().for_each(|variant| assert_eq!(read(variant), clean, "{name}"));
    }
}

#[test]
fn front_matter_gives_the_title_and_styles_a_warning() {
    let file = fixture("frontmatter-crlf.mmd");
    assert!(file.starts_with(b"---\r\n"), "git changed the line ends");
    let Imported { room, warnings } = read(file);
    assert_eq!(room.title, "Orchard sensors");
    assert!(matches!(&warnings[..], [only] if only.contains("styles")), "{warnings:?}");
}

#[test]
fn classic_brackets_give_shapes() {
    let room = read(fixture("classic-shapes.mmd")).room;
    let shapes = ["Loans DB", "Reader App", "Member?", "Hold Queue", "Mailer"]
        .map(|it| node(&room, it).shape());
    assert_eq!(
        shapes,
        [Shape::Cylinder, Shape::Pill, Shape::Diamond, Shape::Hexagon, Shape::Circle]
    );
}

#[test]
fn a_repair_names_its_lines() {
    let warnings = read(fixture("unquoted-parens.mmd")).warnings;
    assert_eq!(warnings.iter().map(|it| &it[..6]).collect::<Vec<_>>(), ["Line 2", "Line 3"]);
}

#[test]
fn members_lie_inside_their_groups_in_drawio() {
    let mut room = read(fixture("nested-subgraphs.mmd")).room;
    charrette_layout::settle(&mut room, &Default::default());
    let file = write(&room, ExportFormat::Drawio);
    let document = roxmltree::Document::parse(&file).unwrap();
    let cell =
        |key, value| document.descendants().find(|it| it.attribute(key) == Some(value)).unwrap();
    let geometry = |cell: roxmltree::Node| {
        let geometry = cell.first_element_child().unwrap();
        ["x", "y", "width", "height"]
            .map(|name| geometry.attribute(name).unwrap().parse::<f64>().unwrap())
    };
    for [member, group] in ["Slots", "Booking Pod", "Private Net", "Region West"].array_windows() {
        let (member, group) = (cell("value", member), cell("value", group));
        assert_eq!(member.attribute("parent"), group.attribute("id"));
        let ([x, y, width, height], [.., outer_width, outer_height]) =
            (geometry(member), geometry(group));
        assert!(x > 0.0 && y > 0.0 && x + width < outer_width && y + height < outer_height);
    }
}
