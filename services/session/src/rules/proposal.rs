//! A proposal as a line of the transcript.

use charrette_proto::design::v1::Proposal;

use super::reply;

/// Its summary or title, and what it holds.
pub fn describe(proposal: &Proposal) -> String {
    let contents = reply::list_counts(&[
        (proposal.components.len(), "component"),
        (proposal.connections.len(), "connection"),
        (proposal.edits.len(), "edit"),
        (proposal.flows.len(), "flow"),
        (proposal.decisions.len(), "decision"),
        (proposal.sections.len(), "section"),
        (proposal.assumptions.len(), "assumption"),
    ]);
    let subject = [proposal.summary.trim(), proposal.title.trim()];
    match (subject.into_iter().find(|text| !text.is_empty()), contents) {
        (Some(subject), Some(contents)) => format!("Proposal: {subject} ({contents})"),
        (Some(subject), None) => format!("Proposal: {subject}"),
        (None, Some(contents)) => format!("Proposal: {contents}."),
        (None, None) => "An empty proposal.".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proposal_reads_as_its_summary_and_its_counts() {
        let mut proposal = Proposal::default();
        assert_eq!(describe(&proposal), "An empty proposal.");
        proposal.components = vec![Default::default(); 2];
        proposal.flows = vec![Default::default()];
        assert_eq!(describe(&proposal), "Proposal: 2 components and 1 flow.");
        proposal.summary = "Check for fraud.".into();
        assert_eq!(describe(&proposal), "Proposal: Check for fraud. (2 components and 1 flow)");
    }
}
