//! The starter diagrams.
