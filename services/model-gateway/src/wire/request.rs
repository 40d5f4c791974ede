//! A request, before it is put in any API's form.

use charrette_proto::model::v1::{ChatMessage, Speaker};
use serde_json::value::RawValue;

use crate::{
    prompt::Prompt,
    style::{Allowance, RequestStyle},
};

/// All that goes into one request's body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request<'a> {
    pub model: &'a str,
    pub instructions: &'a str,
    pub schema: &'a RawValue,
    pub prompt: &'a Prompt,
    pub style: &'a RequestStyle,
    pub allowance: Allowance<'a>,
}

/// The role of a message, given the API's name for the model's side.
pub(super) fn role(message: &ChatMessage, assistant: &'static str) -> &'static str {
    if message.speaker() == Speaker::Assistant { assistant } else { "user" }
}
