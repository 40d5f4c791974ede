//! The designer proposes; these functions decide. They have no clock and no socket.

pub mod check;
pub mod decide;
mod markdown;
pub mod meanwhile;
mod outcomes;
pub mod plan;
pub mod proposal;
pub mod prose;
pub mod replies;
