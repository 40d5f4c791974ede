//! Whether the suite is a server or part of one command.

/// Whom the suite runs for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Anyone who connects.
    Server,
    /// One command, which owns the terminal and may run beside a server with the same settings.
    Command,
}
