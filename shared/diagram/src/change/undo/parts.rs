//! The parts of an entry that an undo takes back separately.

use charrette_proto::canvas::v1::Adoption;
use charrette_proto::design::v1::{DecisionRecord, DesignRecord, Flow, Section, View};
use charrette_proto::diagram::v1::Omission;

use crate::fields::revert;
use crate::lists::Entry;

pub(super) trait Parts: Entry {
    /// Applies [`revert`] to each part. Returns false if any has changed since.
    fn revert_parts(&mut self, before: &Self, after: &Self) -> bool {
        revert(self, before, after)
    }
}

impl Parts for DesignRecord {}
impl Parts for Omission {}
impl Parts for Adoption {}

/// Each part is a list of fields that go back together. A field that is in none fails to compile.
///
/// `author` is the id of the plan that wrote the entry. It is empty once a person's words are back.
macro_rules! parts {
    ($entry:ident: $(($($field:ident),+)),+ $(; author: $author:ident)?) => {
        impl Parts for $entry {
            fn revert_parts(&mut self, before: &Self, after: &Self) -> bool {
                if self == after {
                    return revert(self, before, after);
                }
                let Self { id: _, $($($field: _,)+)+ $($author: _)? } = self;
                let (was, mut is_whole) = (self.clone(), true);
                $({
                    let [mut now, old, new] =
                        [&was, before, after].map(|it| ($(it.$field.clone(),)+));
                    is_whole &= revert(&mut now, &old, &new);
                    ($(self.$field,)+) = now;
                })+
                $(if *self != was && before.$author.is_empty() {
                    self.$author.clear();
                })?
                is_whole
            }
        }
    };
}

parts!(Flow: (title), (per_second), (steps); author: plan_id);
parts!(Section: (title), (text); author: plan_id);
parts!(View: (title), (subject, hidden, collapsed));
// One person's choice with another's reason is what nobody decided.
parts!(DecisionRecord:
    (title), (choice, rationale, alternatives, decided_at, accepts), (status, superseded_by), (nodes)
);
