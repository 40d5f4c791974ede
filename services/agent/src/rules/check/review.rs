//! Reviews the room as a plan would leave it.

mod stated;

use charrette_diagram::graph::Graph;
use charrette_proto::design::v1::Severity;
use charrette_review::Comparison;
use itertools::Itertools;

use self::stated::is_stated;
use super::{Problem, validation::Validation};

impl Validation<'_> {
    /// Gives the plan the findings that it would add and clear. With the `request` that a model
    /// drafted it from, an added error that the user did not ask for is a problem too.
    pub fn review(&mut self, request: Option<&str>) {
        let after = self.drawing.room();
        let Comparison { mut added, cleared } =
            Comparison::of(self.room.findings(), &charrette_review::findings(&after));

        let errors = added.iter().filter(|finding| finding.severity() == Severity::Error);
        if let (Some(request), errors @ [_, ..]) = (request, &errors.collect_vec()[..]) {
            let graph = Graph::new(&after);
            for error in errors.iter().filter(|error| !is_stated(error, &graph, request)) {
                let nodes = error.ids.iter().filter_map(|id| self.drawing.node(id));
                let names = nodes.map(|node| node.label.clone()).collect();
                let (message, fix) = (error.message.clone(), error.fix.clone());
                self.problems.push(Problem::ReviewError { names, message, fix });
            }
        }

        // A new component has no node until the plan is drawn.
        for id in added.iter_mut().flat_map(|finding| &mut finding.ids) {
            if let Some(index) = self.node_ids.iter().position(|node_id| node_id == id) {
                id.clone_from(&self.plan.components[index].id);
            }
        }
        (self.plan.added_findings, self.plan.cleared_findings) = (added, cleared);
    }
}
