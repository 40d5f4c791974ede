use charrette_proto::design::v1::Section;

use super::*;

fn spec(room: &Room) -> String {
    write(room, ExportFormat::Markdown)
}

#[test]
fn the_spec_describes_the_design_as_it_is_now() {
    assert_eq!(spec(&shop()), include_str!("shop.md"));
}

#[test]
fn the_goal_opens_a_spec_that_has_no_overview() {
    let spec = spec(&Room { sections: Vec::new(), ..shop() });
    let opening =
        "## Overview\n\nSell books online\n\nThe design has 4 components and 3 connections.";
    assert!(spec.contains(opening), "{spec}");
    assert_eq!(spec.matches("Sell books online").count(), 1);
}

#[test]
fn a_requirement_stays_while_the_design_has_its_technology() {
    let mut room = shop();
    room.nodes[3].technology = "Mongo".into();
    let spec = spec(&room);
    assert!(spec.contains("- Keep orders in MongoDB\n- No Kafka") && !spec.contains("Earlier req"));
}

#[test]
fn a_section_that_denies_a_requirement_does_not_hide_it() {
    let mut room = shop();
    room.sections[2].text = "Not cards only".into();
    assert!(spec(&room).contains("- Cards only"));
}

#[test]
fn a_section_named_as_a_part_of_the_spec_shares_its_heading() {
    let mut room = shop();
    room.sections.push(Section {
        title: " flows".into(),
        text: "Two.".into(),
        ..Section::default()
    });
    let spec = spec(&room);
    assert!(spec.contains("## Flows\n\nTwo.\n\n### Place an order"), "{spec}");
    assert_eq!(spec.to_lowercase().matches("## flows").count(), 1);
}

#[test]
fn user_text_stays_text_in_the_spec() {
    let mut room = shop();
    room.nodes[0].label = "a|b\n```\n<script> [x](y) *z* snake_case".into();
    room.decisions[1].alternatives = ["# no", "1. no", "- no", "> &amp;"].map(String::from).into();
    let spec = spec(&room);
    assert!(spec.contains(r"| a\|b \`\`\` &lt;script> \[x\](y) \*z\* snake_case |"), "{spec}");
    assert!(spec.contains("- \\# no\n- 1\\. no\n- \\- no\n- \\> \\&amp;\n"), "{spec}");
    assert_eq!(spec.matches("```").count(), 2 * (1 + room.flows.len()));
}

#[test]
fn a_flowchart_in_a_section_is_not_taken_for_the_design() {
    for fence in ["```mermaid", "```", "~~~ Mermaid"] {
        let mut room = shop();
        room.sections[1].text = format!("{fence}\ngraph LR\n a --> b");
        assert_eq!(Graph::of(&read(spec(&room)).room), Graph::of(&room), "{fence}");
    }
}

#[test]
fn the_diagram_shows_technologies_and_imports_without_them_in_its_names() {
    let mut room = shop();
    (room.nodes[0].label, room.nodes[0].technology) = ("Orders".into(), "C# <8>".into());
    (room.nodes[1].label, room.nodes[1].technology) = ("Kong Gateway".into(), "Kong".into());
    let spec = spec(&room);
    assert!(spec.contains("\"Orders<br/>[C") && spec.contains("\"Kong Gateway\""), "{spec}");

    let parts = |room: &Room| {
        let parts = room.nodes.iter().map(|it| (it.label.clone(), it.technology.clone()));
        parts.collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(parts(&read(spec).room), parts(&room));
}
