//! Saved views and a room's direction, through every way in which a room changes.

use charrette_proto::diagram::v1::Direction;

use super::*;
use crate::change::import;
use crate::delta;

impl History {
    /// The shop with a group and a flow, and a view of each kind of subject.
    fn with_views() -> Self {
        let mut history = Self::shop();
        history.edit(
            ANA,
            json!([
                {"addGroup": {"id": "back", "label": "Back End"}},
                {"updateNode": {"id": "api", "group": "back"}},
                {"setFlow": {"id": "browse", "title": "Browse", "steps": [{"edge": "calls"}]}},
                {"setView": {"id": "a", "title": "Store", "around": "db", "collapsed": ["back"]}},
                {"setView": {"id": "b", "title": "Back", "group": "back"}},
                {"setView": {"id": "c", "title": "Path", "flow": "browse"}},
            ]),
        );
        history
    }

    fn view_titles(&self) -> Vec<&str> {
        self.room.views.iter().map(|view| view.title.as_str()).collect()
    }
}

#[test]
fn a_view_is_saved_by_labels_and_replaced_by_its_title() {
    let mut history = History::with_views();
    let view = json!({"title": "Mine", "around": "WEB", "collapsed": ["back end", "back"]});
    assert_eq!(history.edit(ANA, json!([{"setView": view}])).summary, "Added the view \"Mine\".");
    let id = history.room.views[3].id.clone();
    let stored = json!({"id": id, "title": "Mine", "around": "web", "collapsed": ["back"]});
    assert_eq!(history.room.views[3], parse(stored));

    let change = history.edit(ANA, json!([{"setView": {"title": "mine", "overview": true}}]));
    assert_eq!(change.summary, "Edited the view \"mine\".");
    assert_eq!(history.room.views[3], parse(json!({"id": id, "title": "mine", "overview": true})));
    let change = history.edit(ANA, json!([{"removeView": {"id": id}}]));
    assert_eq!(change.summary, "Removed the view \"mine\".");
}

#[test]
fn a_view_that_could_not_be_found_or_shown_is_refused() {
    let mut history = History::with_views();
    for (view, cause) in [
        (json!({"title": " Overview"}), "the title must not be"),
        (json!({"title": "Group: Back"}), "the title must not be"),
        (json!({"id": "new", "title": "back"}), "another view has the title \"Back\""),
        (json!({"id": "api", "title": "New"}), "already in use"),
        (json!({"title": "New", "flow": "Pay"}), "the flows are \"Browse\""),
        (json!({"title": "New", "hidden": ["KIND_UNSPECIFIED"]}), "a hidden kind is unspecified"),
    ] {
        let refusal = history.refusal(json!([{"setView": view}])).to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let many = (0..limits::MAX_VIEWS).map(|it| json!({"setView": {"title": it.to_string()}}));
    assert!(matches!(history.refusal(many.collect()), Error::Full(_)));
}

#[test]
fn a_view_goes_with_its_subject_and_comes_back_with_it() {
    for (op, left, warnings) in [
        (json!({"removeNode": {"id": "db"}}), ["Back", "Path"], &["\"Store\": \"DB\" is gone"][..]),
        (
            json!({"removeGroup": {"id": "back"}}),
            ["Store", "Path"],
            &["no longer collapses \"Back End\"", "the group \"Back End\" is gone"],
        ),
        (
            json!({"removeEdge": {"id": "calls"}}),
            ["Store", "Back"],
            &["Removed the flow", "\"Path\": the flow \"Browse\" is gone"],
        ),
    ] {
        let mut history = History::with_views();
        let before = history.contents();
        let change = history.edit(ANA, json!([op]));
        assert_warns(&change, warnings);
        assert_eq!(history.view_titles(), left);
        history.undo(ANA, &change);
        assert_eq!(history.contents(), before);
    }
}

#[test]
fn a_view_follows_a_merge() {
    let mut history = History::with_views();
    let change = history.edit(ANA, json!([{"mergeNodes": {"ids": ["db"], "into": "api"}}]));
    assert_warns(&change, &["\"Store\" now shows \"API\", in place of \"DB\""]);
    assert_eq!(json!(history.room.views[0])["around"], "api");
}

#[test]
fn an_undo_keeps_a_view_that_someone_else_has_edited() {
    let mut history = History::shop();
    let change = history.edit(ANA, json!([{"setView": {"id": "v", "title": "Mine"}}]));
    history.edit(BOB, json!([{"setView": {"id": "v", "title": "Ours"}}]));
    assert_warns(&history.undo(ANA, &change), &["Kept the view \"Ours\""]);
}

#[test]
fn imported_views_follow_their_subjects_to_new_ids() {
    let History { room, .. } = History::with_views();
    let after = import(&room, room.clone(), Vec::new(), "seed", &Row).unwrap().room;
    limits::validate(&after).unwrap();
    let views = json!(after.views);
    assert_eq!(views[3]["title"], "Store (2)");
    assert_eq!(views[3]["around"], after.nodes[5].id);
    assert_eq!(views[3]["collapsed"][0], after.groups[1].id);
    assert_eq!(views[5]["flow"], after.flows[1].id);
}

#[test]
fn a_tidy_sets_the_direction_until_it_is_undone() {
    let mut history = History::shop();
    let before = history.room.clone();
    let turn = history.edit(ANA, json!([{"tidy": {"direction": "DIRECTION_DOWN"}}]));
    assert_eq!(turn.summary, "Tidied the layout from top to bottom.");
    let mut replayed = before.clone();
    delta::replay(&mut replayed, &turn);
    assert_eq!(replayed, history.room);
    delta::rewind(&mut replayed, &turn);
    assert_eq!(replayed, before);

    assert_eq!(history.edit(ANA, json!([{"tidy": {}}])).direction, None);
    assert_eq!(history.room.direction(), Direction::Down);
    history.undo(ANA, &turn);
    assert_eq!(history.room.direction(), Direction::Unspecified);
}

#[test]
fn only_an_empty_room_takes_a_file_s_direction() {
    let file = Room { direction: Direction::Down.into(), ..History::shop().room };
    let direction =
        |room| import(room, file.clone(), Vec::new(), "seed", &Row).unwrap().room.direction();
    let (empty, full) = (Room::default(), History::shop().room);
    assert_eq!((direction(&empty), direction(&full)), (Direction::Down, Direction::Unspecified));
}
