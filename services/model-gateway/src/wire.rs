//! The three provider APIs: how each is asked, and how its replies and errors are read.

mod anthropic;
mod api;
pub(crate) mod classify;
mod gemini;
mod openai;
mod reader;
mod reply;
mod request;

pub(crate) use self::{
    api::Api,
    reader::Reader,
    reply::{Reply, Usage},
    request::Request,
};
