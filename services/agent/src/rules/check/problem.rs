//! What can be wrong with a drafted plan.

use charrette_diagram::{
    change::NotDrawn,
    document::{Part, Stale},
};

use crate::designer::draft::Action;

/// One fault. Components are given by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// `ignored` names the fields in which the draft differs from the canvas.
    AlreadyOnCanvas {
        name: String,
        ignored: Vec<&'static str>,
    },
    DuplicateName {
        name: String,
    },
    DuplicateId {
        id: String,
        name: String,
    },
    Nameless,
    /// `unknown` is the end as it was written.
    UnknownEnd {
        from: String,
        to: String,
        unknown: String,
    },
    RemovedEnd {
        from: String,
        to: String,
    },
    SelfLoop {
        name: String,
    },
    RepeatedLink {
        from: String,
        to: String,
    },
    /// A repeated link whose label the first could not take.
    SecondLabel {
        from: String,
        to: String,
        label: String,
    },
    TooManyConnections {
        name: String,
        count: usize,
        limit: usize,
    },
    Unconnected {
        name: String,
    },
    /// New components that are linked only to each other.
    Island {
        names: Vec<String>,
    },
    BadGroup {
        name: String,
        parent: String,
        fault: GroupFault,
    },
    /// A step with an end that is unknown or removed.
    BadStep {
        flow: String,
        from: String,
        to: String,
    },
    /// A step between components that no link joined. The link has been added.
    MissingLink {
        flow: String,
        from: String,
        to: String,
    },
    StaleProse(Stale),
    /// An error that a review finds in what the designer added of its own accord.
    ReviewError {
        names: Vec<String>,
        message: String,
        fix: String,
    },
    /// The canvas would not draw the part that `what` names.
    NotDrawable {
        what: String,
        cause: NotDrawn,
    },
    /// `edit` is as it was written; `target` is a name for people.
    BadEdit {
        edit: String,
        action: Action,
        target: String,
        fault: EditFault,
    },
}

/// Why an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditFault {
    #[error("it is not on the canvas")]
    UnknownTarget,
    #[error("the other component is not in the plan or on the canvas")]
    UnknownOther,
    #[error("it names the same component twice")]
    SameComponent,
    #[error("another edit removes, merges, renames or moves one of its components")]
    Conflict,
    #[error("it does not say to what")]
    NoValue,
    #[error("another component has that name")]
    NameTaken,
    #[error("a role is entry, compute, messaging, data or output")]
    UnknownRole,
    #[error("the two are not connected")]
    NotConnected,
    #[error("another edit disconnects the two, which removes their links in both directions")]
    Disconnected,
    #[error("that is not a kind of component")]
    UnknownKind,
    #[error("replicas are a whole number")]
    NotACount,
    #[error("a link is written as A -> B")]
    NotALink,
    #[error("no flow or section has that title")]
    UnknownTitle,
    #[error("a flow and a section have that title, so its value must be flow or section")]
    AmbiguousTitle,
    #[error(transparent)]
    NotDrawable(#[from] NotDrawn),
}

/// Why a group cannot go inside another.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GroupFault {
    #[error("it has no name")]
    Nameless,
    #[error("the parent is not a group")]
    UnknownParent,
    #[error("no component is in it")]
    Empty,
    #[error(transparent)]
    NotDrawable(#[from] NotDrawn),
}

impl Problem {
    /// The problem and its remedy, for the designer.
    pub fn instruction(&self) -> String {
        match self {
            Self::AlreadyOnCanvas { name, .. } => format!(
                "“{name}” is already on the canvas. Leave it out of components and connect to its \
                 ref, or name it differently if it is another thing."
            ),
            Self::DuplicateName { name } => format!(
                "Duplicate name “{name}”. List it once, or name the two differently if they differ."
            ),
            Self::DuplicateId { id, name } => {
                format!("Duplicate id “{id}”. Give “{name}” an id of its own that is not a ref.")
            }
            Self::Nameless => "A component has no name. Name it.".to_owned(),
            Self::UnknownEnd { from, to, unknown } => format!(
                "The connection from {from} to {to} has the unknown end “{unknown}”. Use a new \
                 component's id or a ref from the canvas."
            ),
            Self::RemovedEnd { from, to } => format!(
                "The connection from “{from}” to “{to}” ends on a component that an edit removes."
            ),
            Self::SelfLoop { name } => {
                format!("“{name}” is connected to itself. Drop the self-loop or correct one end.")
            }
            Self::RepeatedLink { from, to } => format!(
                "The connection from “{from}” to “{to}” is repeated, in the plan or from the \
                 canvas. List it once."
            ),
            Self::SecondLabel { from, to, label } => format!(
                "The connection “{label}” from “{from}” to “{to}” is repeated: one with that \
                 delivery is there. Leave it out or, if edits are allowed, relabel that one to \
                 say both."
            ),
            Self::TooManyConnections { name, count, limit } => format!(
                "“{name}” would have {count} connections, existing ones counted; the limit is \
                 {limit}."
            ),
            Self::Unconnected { name } => {
                format!("“{name}” is unconnected. Connect it to what uses it or what it uses.")
            }
            Self::Island { names } => format!(
                "“{}” are cut off from the rest of the design. Add the connection that joins \
                 them to it, unless they really are a separate system.",
                names.join("”, “")
            ),
            Self::BadGroup { name, parent, fault } => {
                format!("The group “{name}” cannot go inside “{parent}”: {fault}.")
            }
            Self::BadStep { flow, from, to } => format!(
                "In the flow “{flow}”, the step from “{from}” to “{to}” has an end that is unknown \
                 or removed. Write the flow again with ids or refs that exist."
            ),
            Self::MissingLink { flow, from, to } => format!(
                "The flow “{flow}” needs a connection from “{from}” to “{to}”, and there is none. \
                 Add it if it is real, or write the flow again over the connections that exist."
            ),
            Self::StaleProse(stale) => {
                let remedy = match stale.part {
                    Part::Section => "Write that section again, whole, without the name.",
                    Part::Flow => "Write that flow again without the name, or drop it.",
                    Part::Decision => "Write a decision with that title that holds now.",
                    Part::Name => {
                        "Give it another name, with a rename edit if it is on the canvas."
                    }
                    Part::Responsibility => {
                        "Reword it, with a describe edit if it is on the canvas."
                    }
                    Part::Connection => "Reword it, with a relabel edit if it is on the canvas.",
                };
                format!("{stale} {remedy}")
            }
            Self::ReviewError { message, fix, .. } => format!(
                "A review found this error: {message} {fix} Write again each flow over a \
                 connection that you drop. If the user asked for it to be so, change nothing."
            ),
            Self::NotDrawable { what, cause } => format!("“{what}” cannot be drawn: {cause}."),
            Self::BadEdit { edit, fault, .. } => format!("The edit {edit} fails: {fault}."),
        }
    }

    /// The problem and what clean-up did about it, for the user. `None` if the plan says so elsewhere.
    pub fn warning(&self) -> Option<String> {
        Some(match self {
            Self::ReviewError { .. } => return None,
            Self::AlreadyOnCanvas { name, ignored } if ignored.is_empty() => {
                format!("{name} is already on the canvas, so it is not drawn again.")
            }
            Self::AlreadyOnCanvas { name, ignored } => format!(
                "{name} is already on the canvas, so it is not drawn again, and these fields were \
                 ignored: {}. To change a component, use edits.",
                ignored.join(", ")
            ),
            Self::DuplicateName { name } => format!("{name} was listed twice and is drawn once."),
            Self::DuplicateId { name, .. } => {
                format!("{name} shared its id with another component, so check its connections.")
            }
            Self::Nameless => "A component without a name was left out.".to_owned(),
            Self::UnknownEnd { from, to, unknown } => {
                format!("The connection from {from} to {to} was left out: there is no “{unknown}”.")
            }
            Self::RemovedEnd { from, to } => format!(
                "The connection from {from} to {to} was left out: the plan removes one of them."
            ),
            Self::SelfLoop { name } => format!("A connection from {name} to itself was left out."),
            Self::RepeatedLink { from, to } => {
                format!("A repeated connection from {from} to {to} was left out.")
            }
            Self::SecondLabel { from, to, label } => format!(
                "The connection “{label}” from {from} to {to} was left out: one with that delivery \
                 is already there. To have it say both, relabel it."
            ),
            Self::TooManyConnections { name, count, limit } => {
                format!("{name} has {count} connections, more than the {limit} that read well.")
            }
            Self::Unconnected { name } => format!("{name} is not connected to anything."),
            Self::Island { names } => {
                format!("{} are cut off from the rest of the design.", names.join(", "))
            }
            Self::BadGroup { name, parent, fault } => {
                format!("The group {name} was not put inside {parent}: {fault}.")
            }
            Self::BadStep { flow, from, to } => format!(
                "In the flow “{flow}”, the step from {from} to {to} was left out: an end of it \
                 does not exist."
            ),
            Self::MissingLink { flow, from, to } => format!(
                "A connection from {from} to {to} was added, since the flow “{flow}” runs over it."
            ),
            Self::StaleProse(stale) => stale.to_string(),
            Self::NotDrawable { what, cause } => format!("{what} was left out: {cause}."),
            Self::BadEdit { action, target, fault, .. } => {
                format!("The edit to {} {target} was left out: {fault}.", verb(*action))
            }
        })
    }
}

/// What an edit does to its target, in words.
pub const fn verb(action: Action) -> &'static str {
    match action {
        Action::Remove => "remove",
        Action::Rename => "rename",
        Action::Merge => "merge",
        Action::Restyle => "restyle",
        Action::Move => "move",
        Action::Disconnect => "disconnect",
        Action::Tidy => "tidy",
        Action::Kind => "change the kind of",
        Action::Technology => "change the technology of",
        Action::Describe => "describe",
        Action::Replicas => "set the replicas of",
        Action::Relabel => "relabel",
        Action::Drop => "drop",
    }
}
