use charrette_designer::draft::Action;
use rmcp::model::ListToolsResult;

use super::*;

fn schema(tool: &str) -> Value {
    list(true).iter().find(|it| it.name == tool).unwrap().schema_as_json_value()
}

#[test]
fn every_tool_is_described_in_order_and_in_under_14000_characters() {
    for has_files in [true, false] {
        let tools = list(has_files);
        assert_eq!(tools.iter().map(|tool| &tool.name).join(", "), names());
        let listed = serde_json::to_string(&ListToolsResult::with_all_items(tools)).unwrap();
        assert!(listed.len() < 14_000, "{}", listed.len());
        assert_eq!(listed.contains(r#""path""#), has_files);
    }
}

#[test]
fn the_proposals_schema_has_every_field_of_the_contract() {
    // The kind gives the first two, and the tool has a `title` of its own.
    const LEFT_OUT: [&str; 3] =
        ["ProposedComponent.role", "ProposedComponent.kicker", "Proposal.title"];
    let message =
        charrette_proto::descriptors().get_message_by_name("charrette.design.v1.Proposal");
    let mut open =
        vec![(message.unwrap(), schema("propose_change")["properties"]["proposal"].take())];
    while let Some((message, schema)) = open.pop() {
        let fields = message.fields();
        let fields: Vec<_> = fields
            .filter(|field| LEFT_OUT.iter().all(|name| !field.full_name().ends_with(name)))
            .collect();
        let described = schema["properties"].as_object().unwrap().keys().map(String::as_str);
        let contract = fields.iter().map(|field| field.json_name());
        assert_eq!(described.sorted().collect_vec(), contract.sorted().collect_vec());
        for field in &fields {
            let items = &schema["properties"][field.json_name()]["items"];
            open.extend(field.kind().as_message().map(|inner| (inner.clone(), items.clone())));
        }
    }
}

#[test]
fn every_edit_that_is_offered_exists() {
    let edit = &schema("propose_change")["properties"]["proposal"]["properties"]["edits"]["items"];
    let actions = edit["properties"]["action"]["enum"].clone();
    assert!(serde_json::from_value::<Vec<Action>>(actions).is_ok());
}
