//! The rules of a conversation, as plain functions: no clock, socket or SQL.

mod admit;
mod phase;
pub mod reply;
mod settle;
pub mod transcript;

pub use self::{
    admit::{Admitted, Refusal, SessionState, admit},
    phase::phase,
    settle::{Settlement, asked, drawn, planned},
};
