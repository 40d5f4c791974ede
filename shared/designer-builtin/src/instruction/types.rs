//! What an instruction can say.

use charrette_designer::draft::{Delivery, Role};

#[derive(Debug, PartialEq)]
pub(crate) enum Instruction<'a> {
    Add(Addition<'a>),
    Link(Hop<'a>),
    Change(Change<'a>),
}

/// Something to add.
#[derive(Debug, PartialEq)]
pub(crate) struct Addition<'a> {
    pub what: &'a str,
    /// "resizes images", in "a worker that resizes images".
    pub purpose: &'a str,
    pub relations: Vec<Relation<'a>>,
}

/// A link to add.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hop<'a> {
    pub from: &'a str,
    pub to: &'a str,
    pub label: &'a str,
    pub delivery: Delivery,
    /// It was typed as an arrow, so its ends are names rather than descriptions.
    pub literal: bool,
}

/// An instruction about something that is already there.
#[derive(Debug, PartialEq)]
pub(crate) enum Change<'a> {
    Remove(&'a str),
    /// Takes back what the plan would do to it.
    Keep(&'a str),
    Rename(&'a str, &'a str),
    /// What they go into, if that is said: a component, or a new name for the first of them.
    Merge(Vec<&'a str>, Option<&'a str>),
    MoveInto(Vec<&'a str>, &'a str),
    MoveBeside(&'a str, &'a str),
    Restyle(&'a str, Option<Role>),
    Disconnect(&'a str, &'a str),
    Replace(&'a str, &'a str),
    Tidy,
    Simplify,
    /// A change that needs judgement, such as splitting a service.
    Unsupported,
    /// A change to how everything is drawn, such as the font, which no plan can express.
    Cosmetic,
}

/// How something new relates to another component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Relation<'a> {
    Between(&'a str, &'a str),
    Before(&'a str),
    After(&'a str),
    Consumes(&'a str),
    /// The other end, the link's label and its delivery.
    Calls(&'a str, &'static str, Delivery),
    /// Only says where it belongs.
    Near(&'a str),
    /// One goes to each of the components that this names.
    Each(&'a str),
}
