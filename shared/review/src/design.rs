//! A room as the rules read it: typed parts, the links between them, and flows that are traced.

mod cycles;
mod flow;
mod kind;
mod link;
mod part;

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use charrette_diagram::document::is_accepted;
use charrette_diagram::graph::{Graph, is_async};
use charrette_diagram::names;
use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::Kind;
use itertools::Itertools;

pub use self::cycles::strongly_connected;
pub use self::flow::{Step, Trace};
pub use self::link::{BrokerUse, Link};
pub use self::part::{Part, is_scanned};
use crate::Error;
use crate::words::{Words, any_of};

/// A part is identified by its index in [`Graph::components`].
#[derive(Debug)]
pub struct Design<'a> {
    pub graph: Graph<'a>,
    pub parts: Vec<Part<'a>>,
    /// Only those between two different components.
    links: Vec<Link<'a>>,
    outgoing: Vec<Vec<usize>>,
    incoming: Vec<Vec<usize>>,
    /// For each part, whether a link joins a group around it. What that link means for it is unknown.
    linked_by_group: Vec<bool>,
    /// For each part, whether it runs while someone waits for an answer.
    answers_requests: Vec<bool>,
    /// The parts with each [`Part::stem`].
    by_stem: HashMap<String, Vec<usize>>,
    has_async_link: bool,
    pub flows: Vec<Trace<'a>>,
    document: OnceCell<Words>,
}

impl<'a> Design<'a> {
    pub fn new(room: &'a Room) -> Self {
        let graph = Graph::new(room);
        let parts = Part::all(&graph);
        let links = link::links(&graph, &parts);
        let (mut outgoing, mut incoming) =
            (vec![Vec::new(); parts.len()], vec![Vec::new(); parts.len()]);
        for (index, link) in links.iter().enumerate() {
            outgoing[link.from].push(index);
            incoming[link.to].push(index);
        }
        let ends: HashSet<_> = room.edges.iter().flat_map(|it| [&it.source, &it.target]).collect();
        let is_linked =
            |part: &Part<'_>| graph.groups_around(part.node).any(|it| ends.contains(&it.id));
        let mut design = Self {
            linked_by_group: parts.iter().map(is_linked).collect(),
            flows: room.flows.iter().map(|flow| Trace::new(flow, &graph, &parts)).collect(),
            by_stem: parts.iter().map(|part| (part.stem.clone(), part.index)).into_group_map(),
            has_async_link: room.edges.iter().any(is_async),
            answers_requests: Vec::new(),
            document: OnceCell::new(),
            graph,
            parts,
            links,
            outgoing,
            incoming,
        };
        design.answers_requests = design.find_request_paths();
        design
    }

    /// What synchronous calls reach from where requests come in.
    fn find_request_paths(&self) -> Vec<bool> {
        let is_entry = |part: &&Part<'_>| match part.kind {
            Kind::Client | Kind::Cdn | Kind::LoadBalancer | Kind::Gateway => true,
            // Its callers are not drawn, and it takes no work from a broker.
            Kind::Service => self.links_to(part).next().is_none() && !self.is_consumer(part),
            _ => false,
        };
        let mut reached = vec![false; self.parts.len()];
        let mut waiting: Vec<_> = self.parts.iter().filter(is_entry).collect();
        while let Some(part) = waiting.pop() {
            if !std::mem::replace(&mut reached[part.index], true) && part.makes_calls() {
                let called = self.calls_from(part).map(|link| self.target(link));
                waiting.extend(called.filter(|it| !matches!(it.kind, Kind::Worker | Kind::Job)));
            }
        }
        reached
    }

    pub fn parts_of(&self, kind: Kind) -> impl Iterator<Item = &Part<'a>> {
        self.parts.iter().filter(move |part| part.kind == kind)
    }

    /// The component with this id, or else the only one with this name.
    pub fn find(&self, text: &str) -> Result<Option<&Part<'a>>, Error> {
        if let Some(part) = self.part(text) {
            return Ok(Some(part));
        }
        let key = names::key(text);
        let named = self.parts.iter().filter(|part| names::key(&part.node.label) == key);
        named.at_most_one().map_err(|_| Error::AmbiguousName(text.to_owned()))
    }

    /// The component with this id.
    pub fn part(&self, id: &str) -> Option<&Part<'a>> {
        self.graph.index_of(id).map(|index| &self.parts[index])
    }

    pub fn source(&self, link: &Link<'_>) -> &Part<'a> {
        &self.parts[link.from]
    }

    pub fn target(&self, link: &Link<'_>) -> &Part<'a> {
        &self.parts[link.to]
    }

    pub fn links_from(&self, part: &Part<'_>) -> impl Iterator<Item = &Link<'a>> + use<'_, 'a> {
        self.outgoing[part.index].iter().map(|&index| &self.links[index])
    }

    pub fn links_to(&self, part: &Part<'_>) -> impl Iterator<Item = &Link<'a>> + use<'_, 'a> {
        self.incoming[part.index].iter().map(|&index| &self.links[index])
    }

    /// The links over which a part waits for an answer.
    pub fn calls_from(&self, part: &Part<'_>) -> impl Iterator<Item = &Link<'a>> + use<'_, 'a> {
        self.links_from(part).filter(|link| link.is_call)
    }

    /// The links over which others wait for a part's answer.
    pub fn calls_to(&self, part: &Part<'_>) -> impl Iterator<Item = &Link<'a>> + use<'_, 'a> {
        self.links_to(part).filter(|link| link.is_call)
    }

    /// The parts that a part calls, each once.
    pub fn callees(&self, part: &Part<'_>) -> impl Iterator<Item = &Part<'a>> + use<'_, 'a> {
        self.calls_from(part).map(|link| self.target(link)).unique()
    }

    /// The parts that call a part, each once.
    pub fn callers(&self, part: &Part<'_>) -> impl Iterator<Item = &Part<'a>> + use<'_, 'a> {
        self.calls_to(part).map(|link| self.source(link)).unique()
    }

    /// The other end of each of a part's links.
    pub fn neighbours(&self, part: &Part<'_>) -> impl Iterator<Item = &Part<'a>> + use<'_, 'a> {
        let targets = self.links_from(part).map(|link| self.target(link));
        targets.chain(self.links_to(part).map(|link| self.source(link)))
    }

    /// The other parts of the same kind whose names differ from a part's only as copies' do.
    pub fn copies(&self, part: &Part<'_>) -> impl Iterator<Item = &Part<'a>> {
        let alike = self.by_stem[&part.stem].iter().map(|&index| &self.parts[index]);
        alike.filter(|other| other.index != part.index && other.kind == part.kind)
    }

    /// Whether something that could take a part's place is drawn.
    pub fn has_standby(&self, part: &Part<'_>) -> bool {
        let is_standby = |link: &Link<'_>| {
            let target = self.target(link);
            target.kind == part.kind
                && (target.is_replica() || link.label.has(any_of!("replicat*, failover")))
        };
        self.copies(part).next().is_some() || self.links_from(part).any(is_standby)
    }

    /// Whether a part takes messages from a broker, whichever way the arrow points.
    fn is_consumer(&self, part: &Part<'_>) -> bool {
        let consumes = |link: &Link<'_>| {
            self.target(link).is_broker() && link.broker_use(part) == BrokerUse::Consumes
        };
        self.links_to(part).any(|link| self.source(link).is_broker())
            || self.links_from(part).any(consumes)
    }

    pub fn is_linked_by_group(&self, part: &Part<'_>) -> bool {
        self.linked_by_group[part.index]
    }

    /// The components that no link reaches, by themselves or by a group.
    pub fn loose_parts(&self) -> impl Iterator<Item = &Part<'a>> {
        let is_loose = |it: &&Part<'_>| {
            self.graph.links_of(it.index).next().is_none() && !self.is_linked_by_group(it)
        };
        self.parts.iter().filter(is_loose)
    }

    /// Whether it is an untyped picture that draws only some links, so a missing one tells nothing:
    /// a fifth of its components have none, or it has far too few to join them.
    pub fn is_sparse(&self) -> bool {
        let (parts, links, loose) =
            (self.parts.len(), self.graph.links().len(), self.loose_parts().count());
        !self.parts.iter().any(Part::is_typed)
            && ((loose > 2 && loose * 5 > parts) || (links + loose + 1) * 4 < parts * 3)
    }

    pub fn answers_requests(&self, part: &Part<'_>) -> bool {
        self.answers_requests[part.index]
    }

    /// Whether it answers requests and takes no work from a broker, so its calls are made for them.
    pub fn only_answers_requests(&self, part: &Part<'_>) -> bool {
        self.answers_requests(part) && !self.is_consumer(part)
    }

    /// Whether a solid arrow from a part says that it waits. In a sketch with no dashed arrow, and
    /// in a scan, every arrow is solid.
    pub fn says_who_waits(&self, part: &Part<'_>) -> bool {
        part.is_typed() || (self.has_async_link && !is_scanned(&part.node.origin))
    }

    /// The words of the sections, the steps, and the decisions that hold, but not of those that
    /// accept a finding: they repeat its fix.
    pub fn document(&self) -> &Words {
        self.document.get_or_init(|| {
            let room = self.graph.room();
            let decisions =
                room.decisions.iter().filter(|it| is_accepted(it) && it.accepts.is_empty());
            let decisions = decisions.flat_map(|it| [&it.title, &it.choice, &it.rationale]);
            let steps = room.flows.iter().flat_map(|flow| &flow.steps).map(|step| &step.text);
            let sections = room.sections.iter().map(|section| &section.text);
            Words::of_prose(decisions.chain(steps).chain(sections).map(String::as_str))
        })
    }
}
