use prost::{Message, Name};

use super::*;
use crate::{
    canvas::v1::ApplyPlanRequest,
    design::v1::{Component, Plan},
};

const FEW: Limits = Limits { objects: 4, values: 6 };

fn json(text: &str) -> Result<(), String> {
    FEW.check_json(text.as_bytes()).map_err(|refusal| refusal.to_string())
}

fn protobuf(bytes: &[u8]) -> Result<(), String> {
    let message = crate::descriptors().get_message_by_name(&ApplyPlanRequest::full_name());
    FEW.check_protobuf(message.unwrap(), bytes).map_err(|refusal| refusal.to_string())
}

fn plan(components: usize, assumptions: usize) -> Vec<u8> {
    let plan = Plan {
        components: vec![Component::default(); components],
        assumptions: vec![String::new(); assumptions],
        ..Plan::default()
    };
    ApplyPlanRequest { plan: Some(plan), ..Default::default() }.encode_to_vec()
}

#[test]
fn json_is_refused_just_past_each_limit() {
    assert_eq!(json("[{}, [], {}]"), Ok(()));
    assert_eq!(json("[[[[[]]]]]").unwrap_err(), "over the limit of 4 objects and lists");
    assert_eq!(json("[1,2,3,4,5,6]"), Ok(()));
    assert_eq!(json("[1,2,3,4,5,6,7]").unwrap_err(), "over the limit of 6 values");

    let list = |entries| format!("[[0],[{}]]", vec!["0"; entries].join(","));
    assert!(Limits::FILE.check_json(list(MAX_ENTRIES).as_bytes()).is_ok());
    assert!(Limits::FILE.check_json(list(MAX_ENTRIES + 1).as_bytes()).is_err());
    assert!(Limits::FILE.check_json(&[b'['; MAX_DEPTH + 1]).is_err());
}

#[test]
fn text_in_json_is_not_counted_and_hides_nothing() {
    assert_eq!(json(r#"["[[[[[,,,,,,,\"{{{{{"]"#), Ok(()));
    assert!(json(r#"["\\",{},{},{},{}]"#).is_err());
}

#[test]
fn protobuf_is_refused_just_past_each_limit() {
    assert_eq!(protobuf(&plan(3, 3)), Ok(()));
    assert_eq!(protobuf(&plan(4, 0)).unwrap_err(), "over the limit of 4 messages");
    assert_eq!(protobuf(&plan(0, 7)).unwrap_err(), "over the limit of 6 entries in lists");
}

#[test]
fn a_list_that_is_split_over_copies_of_its_message_is_counted_whole() {
    assert!(protobuf(&plan(0, 4).repeat(2)).is_err());
}

#[test]
fn an_unknown_field_is_skipped_and_a_broken_one_is_refused() {
    assert_eq!(protobuf(&[0xfa, 0x7f, 2, 0xff, 0xff].repeat(9)), Ok(()));
    assert_eq!(protobuf(&plan(1, 0)[..3]).unwrap_err(), "not valid protobuf");
}
