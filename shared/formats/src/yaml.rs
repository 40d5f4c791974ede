//! Reading YAML within a budget.

use charrette_scan::yaml_cause;
use serde::de::DeserializeOwned;
use serde_saphyr::{
    Error, ExternalMessageSource, NonFiniteFloatPolicy, Options, UserMessageFormatter,
    budget::BudgetBreach, granit_parser::ErrorKind,
};

use crate::ImportError;

/// Enough for every service of a full room to merge several large anchors.
const MAX_REPLAYED_EVENTS: usize = 250_000;
/// How much text aliases may copy.
const MAX_REPLAYED_BYTES: usize = 16 << 20;

/// Every document of a file. Deep nesting and alias bombs are refused.
pub fn documents<T: DeserializeOwned>(text: &str) -> Result<Vec<T>, ImportError> {
    let mut options = Options::default();
    options.strict_booleans = true;
    options.leading_zero_numbers_as_strings = true;
    options.non_finite_float_policy = NonFiniteFloatPolicy::AsString;
    options.with_snippet = false;
    options.alias_limits.max_total_replayed_events = MAX_REPLAYED_EVENTS;
    if let Some(budget) = &mut options.budget {
        // Hundreds of services may well share one anchor.
        budget.enforce_alias_anchor_ratio = false;
        budget.max_total_scalar_bytes = text.len() + MAX_REPLAYED_BYTES;
        // An anchor keeps a copy of the anchors inside it.
        budget.max_recorded_anchor_events = MAX_REPLAYED_EVENTS;
    }
    serde_saphyr::from_str_multiple_with_options(text, options).map_err(|error| {
        let cause = plain_cause(&error).unwrap_or_else(|| {
            let message = error.render_with_formatter(&UserMessageFormatter);
            message.split(" at line ").next().unwrap_or_default().to_owned()
        });
        let line = error.location().map(|location| location.line() as usize);
        ImportError::near(line, cause)
    })
}

fn plain_cause(error: &Error) -> Option<String> {
    match error {
        Error::ExternalMessage { source, .. } => match &**source {
            ExternalMessageSource::Parser(error) => Some(yaml_cause(error.kind())),
            _ => None,
        },
        Error::UnknownAnchor { .. } => Some(yaml_cause(&ErrorKind::UnknownAnchor)),
        Error::DuplicateMappingKey { .. } => Some("duplicate key".into()),
        Error::Unexpected { expected, .. } if expected.contains("scalar") => {
            Some("text was expected; put quotes around a value that starts with a bracket".into())
        }
        Error::Unexpected { .. } => Some("a `key: value` was expected".into()),
        Error::Budget { breach, .. } => limit_passed(breach),
        _ => None,
    }
}

/// The parser's own message for a limit is a dump of its counter, which stops at one over the limit.
fn limit_passed(breach: &BudgetBreach) -> Option<String> {
    let (reached, things) = match *breach {
        BudgetBreach::Nodes { nodes } => (nodes, "keys and values"),
        BudgetBreach::Depth { depth } => (depth, "levels"),
        BudgetBreach::Aliases { aliases } => (aliases, "aliases"),
        BudgetBreach::Anchors { anchors } => (anchors, "anchors"),
        BudgetBreach::MergeKeys { merge_keys } => (merge_keys, "merge keys"),
        BudgetBreach::Documents { documents } => (documents, "documents"),
        _ => return None,
    };
    Some(format!("the YAML is too large: it is over the limit of {} {things}", reached - 1))
}
