//! Reading YAML within a budget.

use serde::de::DeserializeOwned;
use serde_saphyr::{
    Error, NonFiniteFloatPolicy, Options, UserMessageFormatter, budget::BudgetBreach,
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
        let message = error.render_with_formatter(&UserMessageFormatter);
        let cause = message.split(" at line ").next().unwrap_or_default();
        let limit = limit_passed(&error);
        let line = error.location().map(|location| location.line() as usize);
        ImportError::near(line, limit.as_deref().unwrap_or(cause))
    })
}

/// The parser's own message for a limit is a dump of its counter, which stops at one over the limit.
fn limit_passed(error: &Error) -> Option<String> {
    let Error::Budget { breach, .. } = error else { return None };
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
