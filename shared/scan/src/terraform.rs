//! Terraform, read from its source alone.
//!
//! The files are parsed into modules, and each root is evaluated as far as it can be without a
//! provider. The catalogue's rules then say which resources are components and which join them.

mod combine;
mod components;
mod evaluate;
mod graph;
mod limits;
mod links;
mod module;
mod names;
mod parse;
mod placeholder;
mod roots;
mod source;
mod spelling;
mod syntax;
#[cfg(test)]
mod tests;
mod value;

use indexmap::IndexSet;

use self::{
    combine::{Drawing, combine},
    graph::Graph,
    limits::{Budget, MAX_DEPLOYMENTS},
    module::Configuration,
    roots::Purpose,
};
use crate::{files::Files, system::System, warning::Warning};

pub fn read(files: &Files) -> System {
    let mut unreadable = Vec::new();
    let configuration = Configuration::load(files, &mut unreadable);
    let mut warnings = IndexSet::from_iter(unreadable);
    let budget = Budget::default();
    let (mut drawings, mut drawn) = (Vec::new(), None);
    for (index, deployment) in roots::deployments(&configuration).enumerate() {
        if drawn.is_some_and(|purpose| purpose != deployment.purpose) {
            let what =
                if deployment.purpose == Purpose::Example { "examples" } else { "unused modules" };
            warnings.insert(Warning::new(format!("Terraform's {what} were left out.")));
            break;
        }
        if index == MAX_DEPLOYMENTS {
            warnings.insert(Warning::partial(format!(
                "Only the first {MAX_DEPLOYMENTS} Terraform roots were read. Scan a folder inside this one."
            )));
            break;
        }
        let evaluated = evaluate::evaluate(&configuration, &deployment, &budget, &mut warnings);
        let system = components::draw(&Graph::new(&evaluated, &budget));
        let folder = deployment.module.folder.as_str();
        if budget.is_spent() {
            // Half of a root would show components with their links missing.
            let root = if folder.is_empty() { "." } else { folder };
            warnings.insert(Warning::partial(format!(
                "The Terraform files expand to too much to read, so the root `{root}` and any after it were left out. Scan a folder inside this one."
            )));
            break;
        }
        if !system.components.is_empty() {
            drawn = Some(deployment.purpose);
            drawings.push(Drawing {
                folder,
                is_example: deployment.purpose == Purpose::Example,
                system,
            });
        }
    }
    System { warnings: warnings.into_iter().collect(), ..combine(drawings) }
}
