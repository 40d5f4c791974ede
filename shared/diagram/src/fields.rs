//! The fields of nodes, edges and groups, each declared once.
//!
//! Updates, undo, change summaries and the guard against stale plan edits all read these lists.
//! A field of the message or of its update that is in no list fails to compile.

use charrette_proto::canvas::v1::{EdgeUpdate, GroupUpdate, NodeUpdate};
use charrette_proto::diagram::v1::{Edge, Group, Node};

/// An element's content: every field but its id and its geometry.
pub(crate) trait Content {
    type Update;

    /// Copies the content fields that are present in `update`.
    fn update_content(&mut self, update: &Self::Update);

    /// Whether the two differ in nothing but id and geometry.
    fn same_content(&self, other: &Self) -> bool;

    /// Applies [`revert`] to each content field, and names those that it could not revert.
    fn revert_content(&mut self, before: &Self, after: &Self) -> Vec<&'static str>;
}

/// - `editable`: content that the update message can set.
/// - `clears`: a flag of the update message, and the optional content that it unsets.
/// - `read_only`: content that the update message lacks.
/// - `geometry`: in the update message. The editor and undo handle each by hand.
/// - `computed`: geometry that only layout sets.
macro_rules! fields {
    ($element:ident, $update:ident {
        editable: [$($editable:ident),*],
        clears: [$($flag:ident => $cleared:ident),*],
        read_only: [$($read_only:ident),*],
        geometry: [$($geometry:ident),*],
        computed: [$($computed:ident),*],
    }) => {
        impl Content for $element {
            type Update = $update;

            fn update_content(&mut self, update: &$update) {
                let $update { id: _, $($editable,)* $($flag,)* $($geometry: _,)* } = update;
                $(if let Some(value) = $editable {
                    // `into` wraps the value when the element's own field is optional.
                    self.$editable = value.to_owned().into();
                })*
                $(if *$flag {
                    self.$cleared = None;
                })*
            }

            fn same_content(&self, other: &Self) -> bool {
                let Self {
                    id: _, $($editable,)* $($read_only,)* $($geometry: _,)* $($computed: _,)*
                } = self;
                $(*$editable == other.$editable)&&* $(&& *$read_only == other.$read_only)*
            }

            fn revert_content(&mut self, before: &Self, after: &Self) -> Vec<&'static str> {
                let mut conflicts = Vec::new();
                $(if !revert(&mut self.$editable, &before.$editable, &after.$editable) {
                    conflicts.push(stringify!($editable));
                })*
                $(if !revert(&mut self.$read_only, &before.$read_only, &after.$read_only) {
                    conflicts.push(stringify!($read_only));
                })*
                conflicts
            }
        }
    };
}

fields!(
    Node,
    NodeUpdate {
        editable: [label, kicker, role, shape, responsibility, group, kind, technology, replicas, origin],
        clears: [clear_replicas => replicas],
        read_only: [],
        geometry: [x, y, width, height],
        computed: [],
    }
);

fields!(
    Edge,
    EdgeUpdate {
        editable: [source, target, label, delivery, arrow, origin],
        clears: [],
        read_only: [],
        geometry: [source_side, target_side],
        computed: [points, label_box],
    }
);

fields!(
    Group,
    GroupUpdate {
        editable: [label, parent],
        clears: [],
        read_only: [],
        geometry: [x, y, width, height],
        computed: [],
    }
);

/// Takes back a change from `before` to `after`, if the value is still `after`.
///
/// Returns false on a conflict: the change set the value, and it has since become something else.
pub(crate) fn revert<T: Clone + PartialEq>(now: &mut T, before: &T, after: &T) -> bool {
    if now == after {
        now.clone_from(before);
    }
    now == before || before == after
}
