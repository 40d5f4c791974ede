//! The rules of a conversation, as plain functions: no clock, socket or SQL.

mod admit;
mod conversation;
pub mod reply;
mod settle;
pub mod transcript;

pub use self::{
    admit::{Admitted, Refusal, Standing, admit},
    conversation::Conversation,
    settle::{Settlement, asked, drawn, planned},
};
