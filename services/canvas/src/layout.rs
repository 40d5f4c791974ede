//! Hands the layout crate to the rules, which do not depend on it.

use std::collections::BTreeMap;
use std::sync::Arc;

use charrette_diagram::change::Layout;
use charrette_layout::Hints;
use charrette_proto::canvas::v1::Room;

/// Lays out afresh, or from what an earlier run of the same change worked out.
#[derive(Default)]
pub struct AutoLayout {
    pub earlier: Option<Transition>,
}

/// A room before and after a change.
#[derive(Clone)]
pub struct Transition {
    pub before: Arc<Room>,
    pub after: Arc<Room>,
}

impl Layout for AutoLayout {
    fn tidy(&self, room: &mut Room) {
        let notes = Hints::for_notes(room);
        charrette_layout::clear(room);
        self.settle(room, notes.beside);
    }

    fn settle(&self, room: &mut Room, beside: BTreeMap<String, String>) {
        if let Some(Transition { before, after }) = &self.earlier {
            charrette_layout::reuse(room, before, after);
        }
        charrette_layout::settle(room, &Hints { beside });
    }
}
