//! The lists of a room, each declared once.
//!
//! Code that must cover every list is a function generic over [`Delta`], called through
//! `each_list!` or `each_entry_list!`. A list that is not declared here fails to compile.

use charrette_proto::canvas::v1::{
    Adoption, AdoptionDelta, Change, DecisionDelta, EdgeDelta, FlowDelta, GroupDelta, NodeDelta,
    OmissionDelta, RecordDelta, Room, SectionDelta, ViewDelta,
};
use charrette_proto::design::v1::{DecisionRecord, DesignRecord, Flow, Section, View};
use charrette_proto::diagram::v1::{Edge, Group, Node, Omission};

use crate::quote;

/// An item of one of a room's lists.
pub(crate) trait Item: Clone + PartialEq {
    fn id(&self) -> &str;
}

/// An item that is not drawn. An edit replaces it whole.
pub(crate) trait Entry: Item {
    /// Whether its id is one of the room's [`ids`].
    const HAS_ROOM_ID: bool = true;

    /// What a sentence for people calls it.
    fn name(&self) -> String;
}

impl Entry for DesignRecord {
    const HAS_ROOM_ID: bool = false;

    fn name(&self) -> String {
        "a plan's reasoning".to_owned()
    }
}

impl Entry for Flow {
    fn name(&self) -> String {
        format!("the flow {}", quote(&self.title))
    }
}

impl Entry for DecisionRecord {
    fn name(&self) -> String {
        format!("the decision {}", quote(&self.title))
    }
}

impl Entry for Section {
    fn name(&self) -> String {
        format!("the section {}", quote(&self.title))
    }
}

impl Entry for View {
    fn name(&self) -> String {
        format!("the view {}", quote(&self.title))
    }
}

impl Entry for Omission {
    const HAS_ROOM_ID: bool = false;

    fn name(&self) -> String {
        format!("the omission of {}", quote(&self.key))
    }
}

impl Entry for Adoption {
    const HAS_ROOM_ID: bool = false;

    fn name(&self) -> String {
        "the record of what was adopted".to_owned()
    }
}

/// The ids that must be unique in a room: all but those of its records, omissions and adoptions.
pub(crate) fn ids(room: &Room) -> impl Iterator<Item = &str> {
    (room.nodes.iter().map(Item::id))
        .chain(room.groups.iter().map(Item::id))
        .chain(room.edges.iter().map(Item::id))
        .chain(room.flows.iter().map(Item::id))
        .chain(room.decisions.iter().map(Item::id))
        .chain(room.sections.iter().map(Item::id))
        .chain(room.views.iter().map(Item::id))
}

/// What a change did to one item. Each list has its own type of delta, which stands for the list.
pub(crate) trait Delta: Sized {
    type Item: Item;

    fn items(room: &Room) -> &[Self::Item];

    fn items_mut(room: &mut Room) -> &mut Vec<Self::Item>;

    fn deltas(change: &Change) -> &[Self];

    fn deltas_mut(change: &mut Change) -> &mut Vec<Self>;

    fn new(before: Option<&Self::Item>, after: Option<&Self::Item>, index: usize) -> Self;

    fn step(&self) -> Step<'_, Self::Item>;

    fn step_back(&self) -> Step<'_, Self::Item> {
        let Step { from, to, index } = self.step();
        Step { from: to, to: from, index }
    }

    fn added(&self) -> Option<&Self::Item> {
        let Step { from, to, .. } = self.step();
        to.filter(|_| from.is_none())
    }

    fn removed(&self) -> Option<&Self::Item> {
        let Step { from, to, .. } = self.step();
        from.filter(|_| to.is_none())
    }

    fn updated(&self) -> Option<(&Self::Item, &Self::Item)> {
        let Step { from, to, .. } = self.step();
        from.zip(to)
    }
}

/// A delta, read in one direction.
pub(crate) struct Step<'a, T> {
    pub from: Option<&'a T>,
    pub to: Option<&'a T>,
    pub index: usize,
}

macro_rules! list {
    ($field:ident, $item:ident, $id:ident, $delta:ident) => {
        impl Item for $item {
            fn id(&self) -> &str {
                &self.$id
            }
        }

        impl Delta for $delta {
            type Item = $item;

            fn items(room: &Room) -> &[$item] {
                &room.$field
            }

            fn items_mut(room: &mut Room) -> &mut Vec<$item> {
                &mut room.$field
            }

            fn deltas(change: &Change) -> &[Self] {
                &change.$field
            }

            fn deltas_mut(change: &mut Change) -> &mut Vec<Self> {
                &mut change.$field
            }

            fn new(before: Option<&$item>, after: Option<&$item>, index: usize) -> Self {
                Self { before: before.cloned(), after: after.cloned(), index: index as u32 }
            }

            fn step(&self) -> Step<'_, $item> {
                let index = self.index as usize;
                Step { from: self.before.as_ref(), to: self.after.as_ref(), index }
            }
        }
    };
}

/// A row is `field of Room and Change: item by its id field, delta;`.
macro_rules! lists {
    (
        drawn { $($drawn:ident: $element:ident by $element_id:ident, $element_delta:ident;)* }
        entries { $($entries:ident: $entry:ident by $entry_id:ident, $entry_delta:ident;)* }
        other_fields { $($other:ident),* }
    ) => {
        $(list!($drawn, $element, $element_id, $element_delta);)*
        $(list!($entries, $entry, $entry_id, $entry_delta);)*

        // This pattern stops compiling when `Room` gains a field that is not declared.
        const _: fn(Room) = |Room { $($drawn: _,)* $($entries: _,)* $($other: _,)* }| {};

        /// `each_list!(f(x))` is the array `[f::<NodeDelta>(x), f::<EdgeDelta>(x), ...]`.
        macro_rules! each_list {
            ($function:ident $arguments:tt) => {[
                $($function::<charrette_proto::canvas::v1::$element_delta> $arguments,)*
                $($function::<charrette_proto::canvas::v1::$entry_delta> $arguments,)*
            ]};
        }

        /// Like `each_list!`, for the lists whose items are an [`Entry`].
        macro_rules! each_entry_list {
            ($function:ident $arguments:tt) => {
                [$($function::<charrette_proto::canvas::v1::$entry_delta> $arguments,)*]
            };
        }

        pub(crate) use {each_entry_list, each_list};
    };
}

lists! {
    drawn {
        nodes: Node by id, NodeDelta;
        edges: Edge by id, EdgeDelta;
        groups: Group by id, GroupDelta;
    }
    entries {
        records: DesignRecord by plan_id, RecordDelta;
        flows: Flow by id, FlowDelta;
        decisions: DecisionRecord by id, DecisionDelta;
        sections: Section by id, SectionDelta;
        omissions: Omission by id, OmissionDelta;
        views: View by id, ViewDelta;
        adoptions: Adoption by from, AdoptionDelta;
    }
    other_fields {
        id, title, version, external_id, owner, role, created_at, updated_at, direction, copied_from
    }
}
