//! The running system that a repository's deployment files describe.
//!
//! [`scan`] is pure: it reads [`Files`] that are in memory. [`walk`] fills them from a folder.
//! Nothing is run, and no variable's value reaches the result.

mod absent;
mod classify;
mod components;
mod compose;
mod config;
mod context;
mod deployment;
mod dockerfile;
mod dotnet;
mod examples;
mod files;
mod hosts;
mod kubernetes;
mod links;
mod localhost;
mod mentions;
mod names;
mod namesakes;
mod nginx;
mod services;
mod sources;
mod spring;
mod system;
mod terraform;
#[cfg(test)]
mod tests;
mod text;
mod traces;
mod variables;
mod walk;
mod wanted;
mod warning;
mod yaml;

pub use absent::Absent;
pub use files::{File, Files, join, parent};
pub use names::loose as loose_name;
pub use services::{read_compose, read_kubernetes, read_traces};
pub use system::{Component, Link, Place, System};
pub use text::{Undecodable, decode, line_at};
pub use walk::{Folder, WalkError, walk};
pub use warning::Warning;
pub use yaml::cause as yaml_cause;

/// Each reader picks its own files. Where two find one component, the earlier describes it.
const READERS: &[fn(&Files) -> System] = &[services::read, terraform::read];

/// The components that the files deploy, and who calls whom.
///
/// It never fails: a file that cannot be read is a warning, and the rest is drawn.
pub fn scan(files: &Files) -> System {
    let mut system = examples::set_aside(files, |files| {
        let mut system = System::default();
        READERS.iter().for_each(|read| system.merge(read(files)));
        system
    });
    system.explain_emptiness();
    system
}
