//! The agent service: analyzes a request, plans, validates and repairs.

pub mod designer;
