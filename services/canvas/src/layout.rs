//! Hands the layout crate to the rules, which do not depend on it.

use std::collections::BTreeMap;

use charrette_diagram::change::Layout;
use charrette_layout::Hints;
use charrette_proto::canvas::v1::Room;

pub struct AutoLayout;

impl Layout for AutoLayout {
    fn tidy(&self, room: &mut Room) {
        charrette_layout::tidy(room);
    }

    fn settle(&self, room: &mut Room, beside: BTreeMap<String, String>) {
        charrette_layout::settle(room, &Hints { beside });
    }
}
