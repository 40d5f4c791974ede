//! What a request must pass before any service hears of it.

mod rate_limit;
mod sites;

pub use rate_limit::RateLimit;
pub use sites::{Sites, cors, refuse_foreign_sites};
