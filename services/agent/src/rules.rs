//! The designer proposes; these functions decide. They have no clock and no socket.

pub mod decide;
pub mod graph;
mod outcomes;
pub mod plan;
pub mod prose;
pub mod replies;
