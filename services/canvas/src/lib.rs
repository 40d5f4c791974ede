//! The canvas service: rooms and their ordered log of changes.
