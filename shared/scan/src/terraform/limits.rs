//! What bounds the time, memory and stack that a scan of Terraform takes.

use std::cell::Cell;

/// Blocks, brackets and chained operators in a file, and the levels of a value.
pub const MAX_NESTING: usize = 64;
/// Names and literals, in all files.
pub const MAX_TERMS: usize = 2_000_000;
pub const MAX_NAME_BYTES: usize = 256;
/// Expressions that wait for one another, through locals, variables and outputs.
pub const MAX_EVALUATION_DEPTH: usize = 192;
pub const MAX_MODULE_DEPTH: usize = 16;
/// The instances of a `count` that are looked at. They all have one address.
pub const MAX_COUNT: usize = 256;
/// Of one value, in steps.
pub const MAX_VALUE_SIZE: usize = 100_000;
/// Roots, each counted once for every `.tfvars` file that it is tried with.
pub const MAX_DEPLOYMENTS: usize = 500;
/// A step is one expression, one element of a value, or [`BYTES_PER_STEP`] of text.
pub const MAX_STEPS: usize = 5_000_000;
pub const BYTES_PER_STEP: usize = 16;

/// The steps that a scan has taken.
#[derive(Debug, Default)]
pub struct Budget(Cell<usize>);

impl Budget {
    /// Whether these steps may be taken. Once some are refused, all are.
    pub fn spend(&self, steps: usize) -> bool {
        self.0.set(self.0.get().saturating_add(steps));
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() > MAX_STEPS
    }
}
