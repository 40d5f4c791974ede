//! Between the contract's types and their drafts.

use charrette_proto::{design::v1 as design, diagram::v1 as diagram};

use super::draft;

impl From<design::Brief> for draft::Brief {
    fn from(brief: design::Brief) -> Self {
        Self {
            goal: brief.goal,
            scale: brief.scale,
            core_features: brief.core_features,
            non_functional: brief.non_functional,
            constraints: brief.constraints,
            assumptions: brief.assumptions,
            open_questions: brief.open_questions,
        }
    }
}

impl From<design::Question> for draft::Question {
    fn from(design::Question { id, question, why, options }: design::Question) -> Self {
        Self { id, question, why, options }
    }
}

impl From<diagram::Role> for draft::Role {
    fn from(role: diagram::Role) -> Self {
        match role {
            diagram::Role::Entry => Self::Entry,
            diagram::Role::Compute | diagram::Role::Unspecified => Self::Compute,
            diagram::Role::Messaging => Self::Messaging,
            diagram::Role::Data => Self::Data,
            diagram::Role::Output => Self::Output,
        }
    }
}

impl From<draft::Role> for diagram::Role {
    fn from(role: draft::Role) -> Self {
        match role {
            draft::Role::Entry => Self::Entry,
            draft::Role::Compute => Self::Compute,
            draft::Role::Messaging => Self::Messaging,
            draft::Role::Data => Self::Data,
            draft::Role::Output => Self::Output,
        }
    }
}

impl From<diagram::Delivery> for draft::Delivery {
    fn from(delivery: diagram::Delivery) -> Self {
        match delivery {
            diagram::Delivery::Sync | diagram::Delivery::Unspecified => Self::Sync,
            diagram::Delivery::Async => Self::Async,
        }
    }
}

impl From<draft::Delivery> for diagram::Delivery {
    fn from(delivery: draft::Delivery) -> Self {
        match delivery {
            draft::Delivery::Sync => Self::Sync,
            draft::Delivery::Async => Self::Async,
        }
    }
}

impl draft::Role {
    /// The role as a designer writes it.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Entry => "entry",
            Self::Compute => "compute",
            Self::Messaging => "messaging",
            Self::Data => "data",
            Self::Output => "output",
        }
    }

    /// The role that is written as `word`, in any case.
    pub fn from_word(word: &str) -> Option<Self> {
        [Self::Entry, Self::Compute, Self::Messaging, Self::Data, Self::Output]
            .into_iter()
            .find(|role| role.word().eq_ignore_ascii_case(word.trim()))
    }
}
