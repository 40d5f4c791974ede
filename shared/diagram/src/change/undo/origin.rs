//! The change at the start of a chain of undos, which tells an undo from a redo.

use charrette_proto::canvas::v1::{Change, ChangeKind};

use crate::delta;

/// How far a chain of undos has been followed back.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    /// Whether the new change brings the original back.
    redo: bool,
    /// The summary of the original, or of the oldest change seen while `untraced` is set.
    summary: String,
    /// The id of the next change to follow.
    untraced: Option<String>,
}

impl Origin {
    /// The origin of a change that undoes `undone`.
    pub fn of(undone: &Change) -> Self {
        if undone.kind() != ChangeKind::Undo {
            Self { redo: false, summary: undone.summary.clone(), untraced: None }
        } else if undone.original_summary.is_empty() {
            // Version 0.1.0 recorded only the id of the change that was undone.
            let untraced = Some(undone.undoes.clone());
            Self { redo: false, summary: undone.summary.clone(), untraced }
        } else {
            Self { redo: !undone.redo, summary: undone.original_summary.clone(), untraced: None }
        }
    }

    pub fn untraced(&self) -> Option<&str> {
        self.untraced.as_deref()
    }

    /// Follows the chain to `earlier`, the change that [`Self::untraced`] names.
    pub fn trace(&mut self, earlier: &Change) {
        let origin = Self::of(earlier);
        // Each undo in between reverses the direction once more.
        *self = Self { redo: self.redo == origin.redo, ..origin };
    }

    /// Fills in the fields of the new change that describe it.
    pub fn describe(&self, change: &mut Change) {
        let verb = match (delta::is_empty(change), self.redo) {
            (false, false) => "Undid",
            (false, true) => "Redid",
            (true, false) => "Could not undo",
            (true, true) => "Could not redo",
        };
        change.summary = format!("{verb}: {}", self.summary);
        change.redo = self.redo;
        change.original_summary.clone_from(&self.summary);
    }
}
