//! The checks that a request must pass before any service is called.

mod rate_limit;
mod sites;

pub use rate_limit::RateLimit;
pub use sites::{Sites, cors, refuse_foreign_sites};
