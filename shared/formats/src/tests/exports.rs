use charrette_proto::{
    canvas::v1::MemberRole,
    design::v1::{Brief, Decision, DesignRecord},
    time::timestamp,
};

use super::*;

fn record(plan: &str, question: &str, decision: Decision) -> DesignRecord {
    let brief = Brief {
        goal: "Sell books online".into(),
        scale: "1,000 orders a day".into(),
        assumptions: vec!["One region".into()],
        open_questions: vec![question.into()],
        ..Brief::default()
    };
    DesignRecord {
        plan_id: plan.into(),
        brief: Some(brief),
        summary: format!("The {plan} plan."),
        flows: vec![format!("The {plan} flow")],
        decisions: vec![decision],
        assumptions: vec!["One region".into()],
    }
}

fn shop() -> Room {
    let mut room = read("---\ntitle: Shop\n---\ngraph LR\nsubgraph Private\ndb[(Orders)]\nend\nAPI -. writes .-> db").room;
    let store = Decision {
        title: "Store".into(),
        choice: "PostgreSQL".into(),
        rationale: "Orders need transactions.".into(),
        alternatives: vec!["DynamoDB".into(), "MongoDB".into()],
    };
    let cache =
        Decision { title: "Cache".into(), choice: "None yet".into(), ..Decision::default() };
    room.records =
        vec![record("first", "Which currencies?", store), record("second", "Gift cards?", cache)];
    room
}

#[test]
fn the_spec_has_the_diagram_and_every_record() {
    assert_eq!(write(&shop(), ExportFormat::Markdown), include_str!("shop.md"));
}

#[test]
fn user_text_stays_text_in_the_spec() {
    let mut room = shop();
    room.nodes[0].label = "a|b\n```\n<script> [x](y) *z* snake_case".into();
    room.records[0].flows = ["# no", "1. no", "- no", "> &amp;"].map(String::from).into();
    let spec = write(&room, ExportFormat::Markdown);
    assert!(spec.contains(r"| a\|b \`\`\` &lt;script> \[x\](y) \*z\* snake_case |"), "{spec}");
    assert!(spec.contains("- \\# no\n- 1\\. no\n- \\- no\n- \\> \\&amp;\n"), "{spec}");
    assert_eq!(spec.matches("```").count(), 2);
}

#[test]
fn an_export_depends_on_the_contents_alone() {
    let (mut room, role) = (shop(), MemberRole::Owner.into());
    charrette_layout::settle(&mut room, &Default::default());
    let later = Room {
        id: "r2".into(),
        version: 9,
        owner: "ada".into(),
        role,
        updated_at: Some(timestamp(5)),
        ..room.clone()
    };
    for format in ExportFormat::ALL {
        assert!(export(&room, format).unwrap() == export(&later, format).unwrap(), "{format}");
    }
}

#[test]
fn removing_a_node_changes_no_other_line_of_a_flowchart() {
    let mut room = read(fixture("classic-shapes.mmd")).room;
    let before = write(&room, ExportFormat::Mermaid);
    room.nodes.remove(0);
    assert!(write(&room, ExportFormat::Mermaid).lines().all(|line| before.contains(line)));
}

#[test]
fn a_laid_out_template_comes_back_whole() {
    for template in charrette_templates::all() {
        let mut room = template.room.clone();
        charrette_layout::settle(&mut room, &Default::default());
        assert_eq!(read(write(&room, ExportFormat::Json)).room, room, "{}", template.id);

        let again = read(write(&room, ExportFormat::Drawio)).room;
        let routes =
            |room: &Room| room.edges.iter().map(|edge| edge.points.len()).collect::<Vec<_>>();
        assert_eq!(routes(&again), routes(&room), "{}", template.id);
    }
}
