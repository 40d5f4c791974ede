//! The rules of a conversation, as plain functions: no clock, socket or SQL.

mod admit;
mod phase;
mod proposal;
pub mod reply;
mod settle;
pub mod transcript;

pub use self::{
    admit::{Admitted, Refusal, SessionState, admit, needs_edits},
    phase::phase,
    settle::{Settlement, asked, discarded, drawn, planned},
};
