//! Deterministic placement and orthogonal routing for rooms.
