//! What the agent says in its own words.

pub const ADD_ONLY: &str = "In this conversation I can only add, so I can't remove, merge, rename, \
    move, restyle or simplify what is on the canvas, drop a flow or section, or replace one that a \
    person wrote. You can make that change by hand, allow edits and ask again, or tell me what to add.";

/// [`ADD_ONLY`] as version 0.1.0 stored it.
const FIRST_ADD_ONLY: &str = "In this conversation I can only add to the diagram, so I can't remove, \
    merge, rename, move, restyle or simplify what is on the canvas. You can make that change by \
    hand, allow edits and ask again, or tell me what to add.";

pub const UNSUPPORTED: &str = "That is something I can't do. I can add, connect, remove, merge, \
    rename and move components, change their roles, tidy the layout, and answer questions about \
    the design.";

pub const CONFIRM_REMOVAL: &str = "This plan removes or merges parts of the design, so a typed \
    approval does not draw it. Check its edits, then choose Draw.";

pub const REMOVES: &str = "It removes or merges parts of the design, so choose Draw to apply it.";

pub const CONFIRM_REPLACEMENT: &str = "This plan replaces a flow or section that a person wrote, \
    so a typed approval does not draw it. Check what it writes, then choose Draw.";

pub const REPLACES: &str =
    "It replaces a flow or section that a person wrote, so choose Draw to apply it.";

pub const DISCARDED: &str = "I discarded the plan. The room is unchanged.";

pub const NOTHING_TO_DISCARD: &str =
    "No plan is waiting, so there is nothing to discard. To take back what was drawn, use Undo.";

pub const NOTHING_TO_ADD: &str = "There is nothing new to draw for that. Tell me which components \
    or connections you would like.";

pub const NO_ANSWER: &str =
    "Describe a system to design, ask for a change, or ask me about the diagram.";

pub const QUESTIONS: &str = "The design depends on a few things.";

pub const PLAN: &str = "Here is the plan. Approve it to draw it, or tell me what to change.";

pub const PROPOSAL: &str = "Here is your proposal as a plan. Approve it to draw it.";

pub const TIMEOUT: &str = "That took too long, so I stopped. Nothing was changed. Try again, or \
    ask for a smaller part of the design.";

pub const UNREADABLE: &str = "I couldn't read the model's answer. Nothing was changed. Try again, \
    or put the request another way.";

pub const ROOM_GONE: &str = "This room no longer exists.";

pub const FORBIDDEN: &str = "You can no longer edit this room. Ask its owner for access.";

/// Whether a reply is one of the fixed texts that turn down an unsupported request.
///
/// Prefer a message's `decline` field. This is for messages stored without one.
pub fn is_decline(reply: &str) -> bool {
    [ADD_ONLY, FIRST_ADD_ONLY, UNSUPPORTED].contains(&reply)
}
