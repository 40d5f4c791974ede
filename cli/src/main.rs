//! The `charrette` command.

fn main() {}
