//! The boundaries that a plan draws.

use super::*;

/// The labels of the groups around a node, from the inside out.
fn around<'a>(history: &'a History, label: &str) -> Vec<&'a str> {
    let group = |id: &String| history.room.groups.iter().find(|group| group.id == *id);
    let lineage = std::iter::successors(group(&history.node(label).group), |it| group(&it.parent));
    lineage.map(|group| group.label.as_str()).collect()
}

#[test]
fn groups_nest_in_any_order_and_take_many_nodes_at_once() {
    let mut history = History::shop();
    let web = history.node("Web").clone();
    let (change, _) = history.draw(json!({
        "groups": [{"name": "Subnet", "parent": "VPC"}, {"name": "vpc", "parent": "Region"}],
        "components": [{"name": "NAT", "group": "VPC"}],
        "edits": [
            edit(&history, "API", "move", json!({"group": "Subnet"})),
            edit(&history, "DB", "move", json!({"group": "subnet"})),
        ],
    }));
    assert_warns(&change, &[]);
    assert_eq!(around(&history, "API"), ["Subnet", "VPC", "Region"]);
    assert_eq!(around(&history, "DB"), ["Subnet", "VPC", "Region"]);
    assert_eq!(around(&history, "NAT"), ["VPC", "Region"]);
    assert_eq!(*history.node("Web"), web);
}

#[test]
fn a_plan_nests_no_group_in_itself_and_moves_none_that_is_there() {
    let mut history = History::shop();
    history.draw(json!({"components": [{"name": "Mail", "group": "Outside"}]}));
    let (change, _) = history.draw(json!({
        "groups": [
            {"name": "A", "parent": "B"},
            {"name": "B", "parent": "A"},
            {"name": "Outside", "parent": "A"},
        ],
        "components": [{"name": "Jobs", "group": "A"}],
    }));
    assert_warns(&change, &["inside itself", "already has another place"]);
    assert_eq!(around(&history, "Jobs"), ["A", "B"]);
    assert_eq!(around(&history, "Mail"), ["Outside"]);
}

#[test]
fn nesting_past_the_limit_is_skipped() {
    let mut history = History::default();
    let nest = |level: usize| json!({"name": level.to_string(), "parent": (level + 1).to_string()});
    let groups: Vec<_> = (0..limits::MAX_GROUP_DEPTH).map(nest).collect();
    let (change, _) =
        history.draw(json!({"groups": groups, "components": [{"name": "Core", "group": "0"}]}));
    assert_warns(&change, &["nest at most 16 deep", "nothing is in it"]);
    assert_eq!(around(&history, "Core").len(), limits::MAX_GROUP_DEPTH);
}

#[test]
fn groups_with_nothing_in_them_are_left_out_and_named() {
    let mut history = History::shop();
    let (change, _) = history.draw(json!({"groups": [{"name": "Subnet", "parent": "VPC"}]}));
    assert_warns(&change, &[r#"the group "Subnet""#, r#"the group "VPC""#]);
    assert!(history.room.groups.is_empty());
}
