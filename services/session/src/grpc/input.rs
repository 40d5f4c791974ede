//! The limits on a turn's input.

use charrette_proto::{
    Reason,
    design::v1::Proposal,
    session::v1::{StartTurnRequest, start_turn_request::Input},
};
use charrette_runtime::{
    input::{named_text, text},
    status,
};
use prost::Message;

const MAX_MESSAGE_CHARS: usize = 32_000;
const MAX_ID_CHARS: usize = 200;
/// The canvas's limit, so that it never refuses to draw for this.
const MAX_CLIENT_ID_CHARS: usize = charrette_diagram::limits::MAX_ID_CHARS;
const MAX_TITLE_CHARS: usize = 500;
/// The size of a JSON body, so that gRPC and HTTP take the same proposals.
const MAX_PROPOSAL_BYTES: usize = 2 << 20;

pub fn check(request: &StartTurnRequest) -> tonic::Result<()> {
    text("clientId", &request.client_id, MAX_CLIENT_ID_CHARS)?;
    match &request.input {
        Some(Input::Message(typed)) => {
            named_text("message.text", "the message", &typed.text, MAX_MESSAGE_CHARS)
        }
        Some(Input::Answers(given)) => given.answers.iter().try_for_each(|answer| {
            text("answers.answers.questionId", &answer.question_id, MAX_ID_CHARS)?;
            named_text("answers.answers.answer", "an answer", &answer.answer, MAX_MESSAGE_CHARS)
        }),
        Some(Input::Proposal(proposal)) => check_proposal(proposal),
        Some(Input::Skip(_) | Input::Generate(_) | Input::Discard(_)) | None => Ok(()),
    }
}

/// Only sizes are checked here. The agent cleans the contents, and says what was wrong.
fn check_proposal(proposal: &Proposal) -> tonic::Result<()> {
    let longest_flow = proposal.flows.iter().map(|flow| flow.steps.len()).max().unwrap_or(0);
    for (field, length, limit) in [
        ("proposal.components", proposal.components.len(), 300),
        ("proposal.connections", proposal.connections.len(), 1_200),
        ("proposal.edits", proposal.edits.len(), 1_000),
        ("proposal.groups", proposal.groups.len(), 300),
        ("proposal.flows", proposal.flows.len(), 100),
        ("proposal.flows.steps", longest_flow, 200),
        ("proposal.flows.steps", proposal.flows.iter().map(|flow| flow.steps.len()).sum(), 2_000),
        ("proposal.decisions", proposal.decisions.len(), 100),
        ("proposal.sections", proposal.sections.len(), 100),
        ("proposal.assumptions", proposal.assumptions.len(), 100),
    ] {
        if length > limit {
            let message = format!("{field} has {length} entries: the limit is {limit}");
            return Err(status::invalid_field(Reason::InvalidValue, field, message));
        }
    }
    if proposal.encoded_len() > MAX_PROPOSAL_BYTES {
        let message =
            format!("proposal is too large: the limit is {} MiB", MAX_PROPOSAL_BYTES >> 20);
        return Err(status::invalid_field(Reason::InvalidValue, "proposal", message));
    }
    text("proposal.title", &proposal.title, MAX_TITLE_CHARS)?;
    text("proposal.summary", &proposal.summary, MAX_MESSAGE_CHARS)
}
