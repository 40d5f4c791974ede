use std::collections::HashSet;

use charrette_proto::diagram::v1::Node;

use super::{choice::CHOICES, *};
use crate::{kinds, technology};

#[test]
fn each_case_gets_its_icon() {
    let cases: Vec<(Node, Option<String>)> =
        serde_json::from_str(include_str!("../../icons/cases.json")).unwrap();
    for (node, icon) in cases {
        assert_eq!(icon_of(&node), icon.as_deref(), "{node:?}");
    }
}

#[test]
fn the_vendored_icons_are_the_chosen_ones() {
    let named = |is_mark: bool| -> HashSet<&str> {
        let icons = icons().iter().filter(|(_, icon)| icon.colours.is_some() == is_mark);
        icons.map(|(name, _)| *name).collect()
    };
    assert_eq!(named(true), CHOICES.marks.values().map(String::as_str).collect());
    assert_eq!(named(false), kinds().iter().map(|kind| kind.id.as_str()).collect());
}

#[test]
fn choices_spell_technologies_as_the_catalogue_does() {
    for name in CHOICES.marks.keys().chain(&CHOICES.common_names) {
        assert_eq!(technology(name).map(|it| &it.name), Some(name));
    }
}
