//! The steps of a turn that call a model.

use serde::Deserialize;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    Analyze,
    Plan,
    Repair,
}
