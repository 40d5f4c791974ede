//! Reviews the room as a plan would leave it.

use charrette_designer::text::mentions;
use charrette_diagram::{graph::Graph, names::key, technology};
use charrette_proto::{
    design::v1::{Finding, Severity},
    diagram::v1::Node,
};
use charrette_review::Comparison;
use itertools::Itertools;

use super::{Problem, validation::Validation};

/// Words of a name that do not tell one component from another.
const GENERIC: [&str; 8] = ["service", "server", "the", "and", "for", "our", "new", "main"];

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
                let names = components(error, &graph).map(|node| node.label.clone()).collect();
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

fn components<'a>(finding: &Finding, graph: &Graph<'a>) -> impl Iterator<Item = &'a Node> {
    finding.ids.iter().filter_map(|id| graph.index_of(id)).map(|index| graph.components()[index])
}

/// Whether the user may have asked for what the finding is about: each of its components shares a
/// sentence with another of them, or, where it has only one, with a neighbour or its group.
///
/// It errs towards yes. A flaw that is only reported costs less than a stated link that is lost.
fn is_stated(finding: &Finding, graph: &Graph<'_>, request: &str) -> bool {
    let sentences = request.split(['\n', ';', '?', '!']).flat_map(|it| it.split(". ")).map(key);
    let sentences = sentences.collect_vec();
    let own = components(finding, graph).map(terms).collect_vec();
    let context = match finding.ids.iter().filter_map(|id| graph.index_of(id)).exactly_one() {
        Ok(index) => {
            let groups = graph.groups_around(graph.components()[index]).map(|it| words(&it.label));
            graph.neighbours(index).map(|it| terms(graph.components()[it])).chain(groups).collect()
        }
        Err(_) => Vec::new(),
    };
    let is_in = |terms: &[String], sentence: &str| {
        terms.iter().any(|term| mentions(sentence, term) || mentions(sentence, &format!("{term}s")))
    };
    own.iter().enumerate().all(|(place, terms)| {
        let others = own.iter().enumerate().filter(|(other, _)| *other != place).map(|(_, it)| it);
        let others = others.chain(&context).collect_vec();
        let mut naming = sentences.iter().filter(|sentence| is_in(terms, sentence));
        naming.any(|sentence| others.iter().any(|other| is_in(other, sentence)))
    })
}

/// What a user may have called a component: a word of its name, its technology, or its kind.
fn terms(node: &Node) -> Vec<String> {
    let known = technology::of(node).and_then(charrette_catalogue::technology);
    let spellings = known.into_iter().flat_map(|it| it.spellings());
    let kind = charrette_catalogue::infer_kind(node).map(|kind| kind.kicker.as_str());
    let texts = [node.label.as_str(), &node.technology].into_iter().chain(spellings).chain(kind);
    texts.flat_map(words).collect()
}

/// The telling words of a name, in the singular.
fn words(name: &str) -> Vec<String> {
    let name = key(name);
    let words = name.split(' ').filter(|word| !word.is_empty() && !GENERIC.contains(word));
    words.flat_map(|word| [word, word.trim_end_matches('s')]).dedup().map(str::to_owned).collect()
}
